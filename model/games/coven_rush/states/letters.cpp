#include "model/games/coven_rush/states/letters.h"

#include "model/base/portable_math.h"

#include <algorithm>
#include <numeric>

// The weights given to the buffs are the game's own estimates, not measurements.
namespace soundcheck {
namespace {

double fanWidth(const Buffs& buffs)
{
    return portable::pow(3.0, buffs.fan);
}

double lettersPerSecond(const LetterRules& letters)
{
    const Buffs& buffs = letters.buffs;
    const int volleys = letters.burst + buffs.flutter;
    const double perBurst =
        volleys * letters.multiShot * fanWidth(buffs) + 0.3 * buffs.rearGuard + 2.4 * buffs.howl;
    const double burstTime =
        (volleys - 1) * letters.burstGap + letters.cooldown * portable::pow(0.5, buffs.quickFire);
    const double repeats = portable::pow(2.0, buffs.echo) * (1 + 0.2 * buffs.windUp);
    return perBurst / burstTime * repeats + buffs.orbit + 0.3 * buffs.cache;
}

double shareLanding(const LetterRules& letters)
{
    const Buffs& buffs = letters.buffs;
    const double help =
        0.25 * buffs.charm + 0.1 * buffs.bigHeart + 0.05 * (buffs.strike + buffs.longThread);
    return std::min(letters.bestAccuracy, letters.accuracy + help);
}

double crowdBonus(const Buffs& buffs)
{
    return (1 + 0.6 * buffs.pierce) * (1 + 0.7 * buffs.skimming) * (1 + 1.5 * buffs.spawn) *
           (1 + 0.3 * buffs.spiral) * (1 + 0.2 * buffs.lanterns);
}

double animalsReached(const LetterRules& letters)
{
    const Buffs& buffs = letters.buffs;
    const int strays = buffs.rearGuard + buffs.spiral + buffs.lanterns + buffs.orbit;
    return letters.cover * fanWidth(buffs) + 12 * buffs.howl + buffs.pierce + buffs.skimming +
           2 * buffs.spawn + 0.5 * strays;
}

} // namespace

Throughput throughputOf(const LetterRules& letters)
{
    return {lettersPerSecond(letters), shareLanding(letters), crowdBonus(letters.buffs),
            animalsReached(letters)};
}

double hitsPerSecond(const LetterRules& letters, double skill, int animals)
{
    const Throughput stream = throughputOf(letters);
    double rate = stream.lettersPerSecond * std::min(1.0, stream.shareLanding * skill);
    if (animals > 1) {
        rate *= stream.crowdBonus;
    }
    if (letters.hitGap > 0) {
        const int targets =
            letters.maxTargets > 0 ? std::min(animals, letters.maxTargets) : animals;
        rate = std::min(rate, std::min<double>(targets, stream.animalsReached) / letters.hitGap);
    }
    return letters.maxRate > 0 ? std::min(rate, letters.maxRate) : rate;
}

double fillTime(const LetterRules& letters, double skill, std::span<const int> needs)
{
    if (needs.empty()) {
        return 0;
    }
    const int total = std::accumulate(needs.begin(), needs.end(), 0);
    const double rate = hitsPerSecond(letters, skill, static_cast<int>(needs.size()));
    return std::max(total / rate, (std::ranges::max(needs) - 1) * letters.hitGap);
}

TravelRules buffedTravel(TravelRules travel, const LetterRules& letters)
{
    if (letters.on) {
        const double landing = portable::pow(0.5, letters.buffs.burrow);
        travel.treetopSpeed *= portable::pow(1.3, letters.buffs.wings);
        travel.descendTime *= landing;
        travel.riseTime *= landing;
    }
    return travel;
}

double approachFactor(const LetterRules& letters)
{
    if (!letters.on) {
        return 1;
    }
    return (letters.buffs.scamper > 0 ? 0.75 : 1) * (letters.buffs.dash > 0 ? 0.85 : 1);
}

} // namespace soundcheck
