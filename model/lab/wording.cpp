#include "model/lab/wording.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace soundcheck {
namespace {

/// In seconds. Nothing if the headline is no length of time, or if some run's is not known.
std::optional<double> longestRun(const ModelDescription& model,
                                 const std::vector<std::vector<BatchPtr>>& batches)
{
    const MetricInfo& headline = model.metrics.front();
    if (headline.kind != MetricKind::Duration || !headline.censored) {
        return std::nullopt;
    }
    std::optional<double> longest;
    for (const BatchPtr& batch : std::views::join(batches)) {
        for (const double minutes : batch->column(0)) {
            if (std::isnan(minutes)) {
                return std::nullopt;
            }
            longest = std::max(longest.value_or(0), minutes * 60);
        }
    }
    return longest;
}

/// Each has a place for the size of the change.
struct Verbs {
    const char* higher;
    const char* lower;
    const char* identical;
};

std::string capText(const Difference& difference)
{
    return difference.withinCap ? " within the cap" : "";
}

std::string inWords(const Difference& difference, const std::string& unit, const Verbs& verbs)
{
    if (difference.allCapped) {
        return "reaches the cap in every run either way, which hides any difference";
    }
    if (difference.verdict == Verdict::Identical) {
        return verbs.identical;
    }
    if (std::isnan(difference.mean)) {
        return "cannot be compared";
    }
    if (std::isnan(difference.low)) {
        return fmt::format("differs by {}, on too few seeds for a verdict",
                           changeText(difference, unit));
    }
    if (!isClear(difference)) {
        return fmt::format("shows no clear difference{} ({})", capText(difference),
                           withUnit(intervalText(difference.low, difference.high), unit));
    }
    const auto [least, most] = std::minmax({std::abs(difference.low), std::abs(difference.high)});
    const char* verb = difference.verdict == Verdict::Higher ? verbs.higher : verbs.lower;
    return fmt::format(
        "{}{} ({})",
        fmt::format(fmt::runtime(verb), withUnit(roundedNumber(std::abs(difference.mean)), unit)),
        capText(difference), intervalText(least, most));
}

} // namespace

std::string changeText(const Difference& difference, const std::string& unit)
{
    if (difference.allCapped) {
        return "hidden by the cap";
    }
    if (difference.verdict == Verdict::Identical) {
        return "no change at all";
    }
    if (std::isnan(difference.mean)) {
        return "–";
    }
    const std::string change = withUnit(signedNumber(difference.mean), unit) + capText(difference);
    return std::isnan(difference.low)
               ? change
               : fmt::format("{} ({})", change, intervalText(difference.low, difference.high));
}

std::string changeInWords(const Difference& difference, const std::string& unit)
{
    return inWords(difference, unit, {"rises by {}", "falls by {}", "is the same on every seed"});
}

std::string lastsInWords(const Difference& difference, const std::string& unit)
{
    return inWords(difference, unit,
                   {"lasts {} longer", "lasts {} less", "lasts exactly as long on every seed"});
}

std::string withUnit(const std::string& figure, const std::string& unit)
{
    return unit.empty() ? figure : figure + " " + unit;
}

Summary asShown(Summary summary, const Batch& batch, const ModelDescription& model, int metric)
{
    // A headline that is no length is a score, such as an arena's lead, and may take either sign.
    const bool isScore = metric == 0 && !model.metrics.front().censored;
    const auto isNegative = [](double value) { return value < 0; };
    if (summary.low < 0 && !isScore && std::ranges::none_of(batch.column(metric), isNegative)) {
        summary.low = 0;
    }
    return summary;
}

std::string unreadWarning(const ModelDescription& model, const std::string& id)
{
    return fmt::format("The {} does not read {}, so it changes nothing here.", model.name, id);
}

std::vector<std::string> lateChangeWarnings(const ModelDescription& model,
                                            const std::vector<KnobChange>& branch,
                                            const std::vector<std::vector<BatchPtr>>& batches)
{
    std::vector<std::string> warnings;
    const std::optional<double> end = branch.empty() ? std::nullopt : longestRun(model, batches);
    for (const KnobChange& change : branch) {
        if (end && change.time >= *end) {
            warnings.push_back(fmt::format("Every run had ended by {}, so the change of {} at {} "
                                           "does nothing. Make it sooner.",
                                           clockTime(*end), change.id, clockTime(change.time)));
        }
    }
    return warnings;
}

} // namespace soundcheck
