#include "model/lab/wording.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <ranges>
#include <utility>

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

/// The same change, as if it were a rise.
Difference asRise(Difference change)
{
    if (change.mean < 0) {
        change.mean = -change.mean;
        change.low = -std::exchange(change.high, -change.low);
        std::swap(change.atLeast, change.atMost);
    }
    change.atMost = false; // capText() says that.
    return change;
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
        const bool isOpen = difference.atLeast || difference.atMost;
        return fmt::format("shows no clear difference{} ({})", capText(difference),
                           withUnit(intervalText(difference), isOpen                     ? ""
                                                              : difference.toPercent > 0 ? "points"
                                                                                         : unit));
    }
    const char* verb = difference.verdict == Verdict::Higher ? verbs.higher : verbs.lower;
    return fmt::format("{}{} ({})", fmt::format(fmt::runtime(verb), sizeOfChange(difference, unit)),
                       capText(difference), intervalOfSize(difference));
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
    const bool isBound = difference.atLeast || difference.atMost;
    const std::string change = meanText(difference, unit) + (isBound ? "" : capText(difference));
    return std::isnan(difference.low) ? change
                                      : fmt::format("{} ({})", change, intervalText(difference));
}

std::string sizeOfChange(const Difference& difference, const std::string& unit)
{
    std::string text = meanText(asRise(difference), unit);
    if (const std::size_t plus = text.find('+');
        plus != std::string::npos && difference.mean != 0) {
        text.erase(plus, 1);
    }
    return text;
}

std::string intervalOfSize(const Difference& difference)
{
    return intervalText(asRise(difference));
}

std::string capText(const Difference& difference)
{
    return difference.withinCap && !asRise(difference).atLeast ? " within the cap" : "";
}

std::string pairedSeeds(const ModelDescription& model, int seeds)
{
    return model.deterministic ? counted(seeds, "paired seed") : counted(seeds, "run") + " each";
}

std::string inSentence(const std::string& label)
{
    const bool isWord = label.size() > 1 && std::islower(static_cast<unsigned char>(label[1])) != 0;
    return isWord ? lowerCase(label.substr(0, 1)) + label.substr(1) : label;
}

std::string modelTitle(const ModelDescription& model)
{
    constexpr std::string_view noun = " model";
    std::string title = capitalised(model.name);
    if (title.ends_with(noun)) {
        title.resize(title.size() - noun.size());
        std::ranges::replace(title, '-', ' ');
    }
    return title;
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
