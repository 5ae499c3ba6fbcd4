#include "model/siege/state.h"

namespace soundcheck::siege {
namespace {

struct Pounding {
    Millionths dealt = 0;    ///< Since the soundsystem was settled,
    Millionths lastStep = 0; ///< and in the last of those steps.
};

Pounding poundingBy(const Soundsystem& soundsystem, Step now)
{
    Pounding total;
    for (const Pack& pack : soundsystem.besiegers) {
        const Step steps = now - std::max(pack.firstBlow(), soundsystem.settledAt);
        if (steps > 0) {
            total.dealt += steps * pack.blow * pack.count;
            total.lastStep += pack.blow * pack.count;
        }
    }
    return total;
}

} // namespace

Millionths Soundsystem::healthAt(Step now) const
{
    if (health == 0) {
        return 0;
    }
    return std::max<Millionths>(0, health - poundingBy(*this, now).dealt);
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
    siegeValue = 0;
    fallsAt = never;
    for (const Pack& pack : besiegers) {
        siegeValue += pack.value * pack.count;
        const Step from = std::max(pack.firstBlow(), settledAt);
        if (from < fallsAt) {
            fallsAt = std::min(fallsAt, from + stepsToCover(health, pack.blow * pack.count));
        }
    }
    // That is when the deadliest pack would fell it alone. Damage only speeds up as packs arrive,
    // so Newton's method walks back from there to the exact step, and never past it.
    for (Step spare = 1; spare > 0 && fallsAt != never; fallsAt -= spare) {
        const Pounding pounding = poundingBy(*this, fallsAt);
        spare = (pounding.dealt - health) / pounding.lastStep;
    }
}

void Soundsystem::admit(Pack pack, Step now, const Rules& rules, Seed seed, const Forest& forest)
{
    pack.walk = planWalk(pack.positionAt(now), position, pack.reach + radius, pack.walk.stride);
    pack.walkStart = now;
    pack.stalls = stallsAfter(pack.walk, rules, seed, pack.id, forest.area(area).key());
    pack.heldAfter.reset();
    pack.hurt = 0;
    pack.nextGuardCheck = now;
    besiegers.push_back(pack);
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
