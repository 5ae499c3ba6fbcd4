#include "model/games/coven_rush/siege/state.h"

#include <boost/container/small_vector.hpp>

namespace soundcheck::siege {
namespace {

/// One pack's blows on a soundsystem.
struct Striker {
    Step from;
    Millionths blow; ///< A step.
};

/// The step by which their blows add up to `health`.
Step fallOf(Millionths health, std::span<const Striker> strikers)
{
    Step fall = never;
    for (const Striker& striker : strikers) {
        fall = std::min(fall, striker.from + stepsToCover(health, striker.blow));
    }
    // That is when the deadliest pack would do it alone. Damage only speeds up as packs arrive, so
    // Newton's method walks back from there to the exact step, and never past it.
    for (Step spare = 1; spare > 0 && fall != never; fall -= spare) {
        Millionths dealt = 0;
        Millionths inLastStep = 0;
        for (const Striker& striker : strikers) {
            const Step steps = std::max<Step>(0, fall - striker.from);
            dealt += steps * striker.blow;
            inLastStep += std::min<Step>(steps, 1) * striker.blow;
        }
        spare = (dealt - health) / inLastStep;
    }
    return fall;
}

} // namespace

Millionths Soundsystem::healthAt(Step now) const
{
    if (hasFallenBy(now)) {
        return 0;
    }
    Millionths dealt = 0;
    for (const Pack& pack : besiegers) {
        const Step steps = now - std::max(pack.firstBlow(), settledAt);
        dealt += std::max<Step>(0, steps) * pack.blow * pack.count;
    }
    return std::max<Millionths>(0, health - dealt);
}

Step Soundsystem::firstBlowBefore(Step now) const
{
    if (struckAt != never) {
        return struckAt;
    }
    Step first = never;
    for (const Pack& pack : besiegers) {
        if (pack.blow > 0) {
            first = std::min(first, std::max(pack.firstBlow(), settledAt));
        }
    }
    return first < now ? first : never;
}

int Soundsystem::besiegerCount() const
{
    int count = 0;
    for (const Pack& pack : besiegers) {
        count += pack.count;
    }
    return count;
}

void Soundsystem::settle(Step now)
{
    if (now != settledAt) {
        struckAt = firstBlowBefore(now);
        health = healthAt(now);
        settledAt = now;
    }
}

void Soundsystem::forecast()
{
    constexpr std::size_t usualPacks = 128;
    boost::container::small_vector<Striker, usualPacks> strikers(besiegers.size(),
                                                                 boost::container::default_init);
    std::size_t striking = 0;
    Millionths value = 0;
    for (const Pack& pack : besiegers) {
        value += pack.value * pack.count;
        // The row of one that will not strike is written over by the next.
        const Step from = std::max(pack.firstBlow(), settledAt);
        strikers[striking] = {from, pack.blow * pack.count};
        striking += from < never ? 1 : 0;
    }
    siegeValue = value;
    fallsAt = fallOf(health, {strikers.data(), striking});
}

void Soundsystem::admit(std::size_t firstNew, Step now, const Context& context)
{
    const Seed seed = context.seed;
    const std::uint64_t key = context.forest.area(area).key();
    // In two passes, so that the processor can work on several packs' square roots at once.
    const std::span<Pack> arrivals = std::span(besiegers).subspan(firstNew);
    for (Pack& pack : arrivals) {
        pack.walk = planWalk(pack.positionAt(now), position, pack.reach + radius, pack.walk.stride);
    }
    for (Pack& pack : arrivals) {
        pack.walkStart = now;
        pack.stalls = stallsAfter(pack.walk, context.rules, seed, pack.id, key);
        pack.heldAfter.reset();
        pack.hurt = 0;
        pack.nextGuardCheck = now;
    }
}

Tally State::tally() const
{
    Tally result{.player = player.value, .standing = static_cast<int>(standing.size())};
    for (const int index : standing) {
        const Soundsystem& soundsystem = soundsystems[index];
        result.biggestSiege = std::max(result.biggestSiege, soundsystem.siegeValue);
        result.allSieges += soundsystem.siegeValue;
        result.sieges += soundsystem.besiegers.empty() ? 0 : 1;
    }
    return result;
}

} // namespace soundcheck::siege
