#include "model/games/coven_rush/siege/logistics.h"

namespace soundcheck::siege {
namespace {

/// Landing, sweeping the area on foot, placing a sigil and rising.
double secondsPerStop(const Rules& rules, double areaWidth)
{
    const LogisticsRules& logistics = rules.siege.logistics;
    return logistics.stopTime + logistics.sweep * areaWidth / rules.travel.groundSpeed +
           logistics.sigilTime + rules.travel.landingTime();
}

double secondsPerVisit(const Rules& rules, double areaWidth, double treetopSpeed)
{
    return areaWidth / treetopSpeed + secondsPerStop(rules, areaWidth);
}

double secondsPerVisit(const Rules& rules)
{
    return secondsPerVisit(rules, rules.map.areaWidth(), rules.travel.treetopSpeed);
}

} // namespace

double visitsPerWave(const Rules& rules)
{
    return rules.waves.interval / secondsPerVisit(rules);
}

double logisticsGrowthFactor(const Rules& rules)
{
    const LogisticsRules& logistics = rules.siege.logistics;
    return secondsPerVisit(rules, logistics.referenceWidth, logistics.referenceSpeed) /
           secondsPerVisit(rules);
}

double secondsToReach(const Rules& rules, double metres)
{
    return std::max(metres / rules.travel.treetopSpeed +
                        secondsPerStop(rules, rules.map.areaWidth()),
                    metres / rules.travel.posseSpeed());
}

std::optional<PosseArrival> posseArrival(const Context& context, const State& state,
                                         std::size_t soundsystem)
{
    const Soundsystem& target = state.soundsystems[soundsystem];
    const Soundsystem& previous = state.soundsystems[soundsystem - 1];
    const Step firstBlow = state.firstBlowOn(target);
    if (firstBlow == never) {
        return std::nullopt;
    }
    const double arrival =
        context.secondsAt(previous.wokeAt) +
        distance(previous.position, target.position) / context.rules.travel.posseSpeed();
    return PosseArrival{.inTime = arrival <= context.secondsAt(firstBlow),
                        .saving = !target.hasFallenBy(state.now) ||
                                  arrival <= context.secondsAt(target.fallsAt)};
}

} // namespace soundcheck::siege
