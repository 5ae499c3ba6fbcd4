#include "model/lab/watching/seed_story.h"

#include "model/api/replay.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// "the worst of 200 seeds", "in the best 39% of 200 seeds".
std::string placeAmong(const std::vector<double>& values, double own, Better better)
{
    auto below = std::ranges::count_if(values, [own](double value) { return value < own; });
    auto above = std::ranges::count_if(values, [own](double value) { return value > own; });
    if (better == Better::Lower) {
        std::swap(below, above);
    }
    const std::string seeds = counted(std::ssize(values), "seed");
    if (below == 0 || above == 0) {
        const char* place = below == above ? "the same as all"
                            : below == 0   ? "the worst"
                                           : "the best";
        return fmt::format("{} of {}", place, seeds);
    }
    const double percent =
        static_cast<double>(100 * (std::min(below, above) + 1)) / std::ssize(values);
    return fmt::format("in the {} {}% of {}", below < above ? "worst" : "best", std::ceil(percent),
                       seeds);
}

} // namespace

std::string standingText(const Comparison& comparison, int player, int preset, double headline)
{
    const MetricInfo& metric = comparison.headlineInfo();
    if (std::isnan(headline) || metric.kind == MetricKind::Category) {
        return {};
    }
    const std::vector<Outcome>& outcomes = comparison.outcomes[player];
    const std::string& unit = metric.unit;
    const std::string own = roundedNumber(headline) + (unit.empty() ? "" : " " + unit);
    const double typical = outcomes.front().summaries[comparison.headline].median;
    if (comparison.seedCount() == 1 || std::isnan(typical)) {
        return own + ".";
    }
    const std::string place =
        placeAmong(outcomes[preset].batch->column(comparison.headline), headline, metric.better);
    if (preset == 0) {
        return fmt::format("{}, {}. The typical run: {}.", own, place, roundedNumber(typical));
    }
    return fmt::format("{}, {}, and {} the typical run of {} ({}).", own, place,
                       headline >= typical ? "no less than" : "short of",
                       comparison.presets.front().name, roundedNumber(typical));
}

} // namespace soundcheck
