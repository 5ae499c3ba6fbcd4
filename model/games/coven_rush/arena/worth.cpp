#include "model/games/coven_rush/arena/worth.h"

#include "model/base/text.h"
#include "model/games/coven_rush/full/bouts/setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck::arena {
namespace {

/// Nothing where the witch or the time cap has a hand in the result, which the law leaves out.
std::string worthText(const Fights& fights)
{
    const ArenaSetup& setup = fights.setup();
    if (!partyFights(setup) || hasWitch(setup) ||
        2 * fights.count(0, Result::Stalemate) > fights.comparison.seedCount()) {
        return {};
    }
    const Prediction& prediction = fights.predictions.front();
    const Summary& played = fights.summary(0, Margin);
    if (std::isnan(played.low) || prediction.party <= 0 || prediction.enemies <= 0) {
        return {};
    }
    const char* worth = "about";
    if (played.high < prediction.margin()) {
        worth = "less than";
    } else if (played.low > prediction.margin()) {
        worth = "more than";
    }
    return fmt::format("Against {}, a party of {} is worth {} its F {}: it fights like F {}",
                       sideText(setup.enemies), sideText(setup.party), worth,
                       std::round(prediction.party),
                       std::round(foughtLike(prediction.enemies, played.mean)));
}

} // namespace

double foughtLike(double enemies, double margin)
{
    return std::sqrt(std::max(0.0, enemies * enemies + margin * std::abs(margin)));
}

Finding leadingFinding(const Fights& fights)
{
    const int last = fights.presetCount() - 1;
    Finding difference = findingFor(fights, last);
    if (last > 0 && fights.outcome(last).differences.front().verdict != Verdict::Identical) {
        return difference;
    }
    Finding finding = findingFor(fights, 0);
    if (const std::string worth = worthText(fights); !worth.empty()) {
        finding.detail = finding.headlineText() + " · " + finding.detail;
        finding.headline = {{worth}};
    }
    if (last > 0) {
        finding.notes = {difference.headlineText() + ". " + join(difference.notes, " ")};
    }
    return finding;
}

} // namespace soundcheck::arena
