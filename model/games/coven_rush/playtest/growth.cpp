#include "model/games/coven_rush/playtest/growth.h"

#include "model/base/text.h"

#include <boost/math/distributions/gamma.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace soundcheck {
namespace {

/// Creatures join in clumps, so a minute's gains count as one event.
constexpr double clumpSeconds = 60;
/// About one young creature's F: the least that the next gain would have been.
constexpr double leastUnseenGain = 15;
/// Logs round F to a tenth.
constexpr double leastGain = 0.05;
constexpr double tail = 0.025;

std::vector<double> gainsByClump(const std::vector<PlaytestRun::Sample>& samples)
{
    const double span = samples.back().time - samples.front().time;
    std::vector<double> gains(static_cast<std::size_t>(span / clumpSeconds) + 1);
    double wounds = 0;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const PlaytestRun::Sample& before = samples[index - 1];
        const double rise = samples[index].party - before.party;
        const bool sameCreatures = samples[index].counts == before.counts;
        if (rise < 0) {
            // When a creature dies, its wounds go with it.
            wounds = sameCreatures ? wounds - rise : 0;
            continue;
        }
        const double healed = sameCreatures ? std::min(rise, wounds) : 0;
        wounds -= healed;
        gains[static_cast<std::size_t>((before.time - samples.front().time) / clumpSeconds)] +=
            rise - healed;
    }
    return gains;
}

/// Samples that begin late still show what she had gathered from nothing by then. It is taken to
/// have come two creatures at a time.
std::vector<double> gainsBefore(const PlaytestRun::Sample& first)
{
    const double creatures = std::accumulate(first.counts.begin() + Young, first.counts.end(), 0.0);
    const double clumps = std::floor(std::clamp(creatures / 2, 1.0, first.time / clumpSeconds));
    std::vector<double> gains(static_cast<std::size_t>(clumps), first.party / clumps);
    return gains;
}

double gammaQuantile(double mean, double variance, double share)
{
    return boost::math::quantile(
        boost::math::gamma_distribution(mean * mean / variance, variance / mean), share);
}

std::string rungText(const Rung& rung)
{
    return fmt::format("{} ({})", rung.play, roundedNumber(rung.growth));
}

} // namespace

std::optional<Growth> growthOf(const PlaytestRun& run)
{
    if (run.samples.size() < 2) {
        return std::nullopt;
    }
    std::vector<double> gains = gainsByClump(run.samples);
    PlaytestRun::Sample start = run.samples.front();
    if (start.time > clumpSeconds) {
        std::ranges::copy(gainsBefore(std::exchange(start, {})), std::back_inserter(gains));
    }
    const double minutes = (run.samples.back().time - start.time) / 60;
    const double total = std::accumulate(gains.begin(), gains.end(), 0.0);
    const double squares = std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0);
    // Fay and Feuer's interval for a sum of weighted rare events, which holds even when there are
    // none.
    const double unseen = std::max(std::ranges::max(gains), leastUnseenGain);
    const double low = total >= leastGain ? gammaQuantile(total, squares, tail) : 0;
    const double high = gammaQuantile(total + unseen, squares + unseen * unseen, 1 - tail);
    const double net = run.samples.back().party - start.party;
    return Growth{total / minutes, low / minutes, high / minutes, net / minutes, minutes};
}

std::string placeAmong(double growth, const std::vector<Rung>& rungs)
{
    constexpr double closeShare = 0.05;
    for (const Rung& rung : rungs) {
        if (std::abs(growth - rung.growth) <= closeShare * rung.growth) {
            return "level with " + rungText(rung);
        }
    }
    const auto above = std::ranges::upper_bound(rungs, growth, {}, &Rung::growth);
    if (above == rungs.begin()) {
        return "below " + rungText(*above);
    }
    return above == rungs.end()
               ? "above " + rungText(rungs.back())
               : fmt::format("between {} and {}", rungText(*(above - 1)), rungText(*above));
}

std::string placementText(const Growth& growth, const std::vector<Rung>& rungs)
{
    std::vector<std::string> open;
    for (const Rung& rung : rungs) {
        if (rung.growth >= growth.low && rung.growth <= growth.high) {
            open.push_back(rung.play);
        }
    }
    const std::string place = placeAmong(growth.mean, rungs);
    return open.empty() ? place + ", and clearly unlike any of them"
                        : fmt::format("{}; the interval takes in {}", place, listInWords(open));
}

} // namespace soundcheck
