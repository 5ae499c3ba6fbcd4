#include "model/games/coven_rush/siege/state.h"

#include <boost/container/small_vector.hpp>

namespace soundcheck::siege {
namespace {

/// All bits or none. Which packs are striking is a coin toss, so a mask is far cheaper than a
/// branch.
constexpr std::int64_t maskIf(bool holds)
{
    return -static_cast<std::int64_t>(holds);
}

/// One pack's blows on a soundsystem.
struct Striker {
    Step from;
    Millionths blow; ///< A step.
};

/// A step by which one of them alone would have dealt `health`, or `never`. It need not be the
/// first, so it is worked out in doubles, which divide far faster.
Step fallToOneOf(Millionths health, std::span<const Striker> strikers)
{
    constexpr Step forRounding = 2;
    double soonest = never;
    for (const Striker& striker : strikers) {
        soonest =
            std::min(soonest, static_cast<double>(striker.from) +
                                  static_cast<double>(health) / static_cast<double>(striker.blow));
    }
    return std::min(never, static_cast<Step>(soonest) + forRounding);
}

/// The step by which their blows add up to `health`, which is above 0.
Step fallOf(Millionths health, std::span<const Striker> strikers)
{
    // Damage only speeds up as packs arrive, so Newton's method walks back to the exact step, and
    // never past it. It is there once it has walked back past no pack's arrival.
    Step fall = fallToOneOf(health, strikers);
    for (Step lastArrival = fall; fall <= lastArrival && fall != never;) {
        Millionths dealt = 0;
        Millionths inLastStep = 0;
        lastArrival = 0;
        for (const Striker& striker : strikers) {
            const Step hasArrived = maskIf(fall > striker.from);
            dealt += (fall - striker.from) * (striker.blow & hasArrived);
            inLastStep += striker.blow & hasArrived;
            lastArrival = std::max(lastArrival, striker.from & hasArrived);
        }
        fall -= (dealt - health) / inLastStep;
    }
    return fall;
}

} // namespace

Soundsystem::Soundsystem(const Forest& forest, int inArea, int byWave, Step now,
                         const CombatRules& combat)
    : area(inArea),
      wave(byWave),
      areaKey(forest.area(area).key()),
      position(forest.area(area).spot),
      radius(area == forest.home() ? combat.homeRadius : combat.soundsystemRadius),
      wokeAt(now),
      fullHealth(
          toMillionths(area == forest.home() ? combat.homeHealth : combat.soundsystemHealth)),
      health(fullHealth),
      settledAt(now)
{
    constexpr std::size_t usualPacks = 64;
    besiegers.reserve(usualPacks);
}

int State::countAt(const Soundsystem& soundsystem) const
{
    int count = 0;
    for (const Pack& pack : packsAt(soundsystem)) {
        count += pack.count;
    }
    return count;
}

Millionths State::healthOf(const Soundsystem& soundsystem) const
{
    if (soundsystem.hasFallenBy(now)) {
        return 0;
    }
    const Step unsettled = now - soundsystem.settledAt;
    Millionths dealt = 0;
    for (const Pack& pack : packsAt(soundsystem)) {
        const Step steps = std::min(now - pack.firstBlow, unsettled) & maskIf(pack.firstBlow < now);
        dealt += steps * pack.blow * pack.count;
    }
    return std::max<Millionths>(0, soundsystem.health - dealt);
}

Step State::firstBlowOn(const Soundsystem& soundsystem) const
{
    if (soundsystem.struckAt != never) {
        return soundsystem.struckAt;
    }
    Step first = never;
    for (const Pack& pack : packsAt(soundsystem)) {
        if (pack.blow > 0) {
            first = std::min(first, pack.firstBlow);
        }
    }
    first = std::max(first, soundsystem.settledAt);
    return first < now ? first : never;
}

void State::settle(Soundsystem& soundsystem) const
{
    if (now != soundsystem.settledAt) {
        soundsystem.struckAt = firstBlowOn(soundsystem);
        soundsystem.health = healthOf(soundsystem);
        soundsystem.settledAt = now;
    }
}

void State::forecast(Soundsystem& soundsystem) const
{
    constexpr std::size_t usualPacks = 128;
    boost::container::small_vector<Striker, usualPacks> strikers(soundsystem.besiegers.size(),
                                                                 boost::container::default_init);
    Striker* next = strikers.data();
    Millionths value = 0;
    const Step soonest = soundsystem.settledAt;
    for (const Pack& pack : packsAt(soundsystem)) {
        value += pack.value * pack.count;
        // The row of one that will not strike is written over by the next.
        *next = {std::max(pack.firstBlow, soonest), pack.blow * pack.count};
        next += pack.firstBlow < never ? 1 : 0;
    }
    soundsystem.siegeValue = value;
    soundsystem.fallsAt = fallOf(soundsystem.health, {strikers.data(), next});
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
