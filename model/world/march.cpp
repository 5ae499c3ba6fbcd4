#include "model/world/march.h"

namespace soundcheck {
namespace {

constexpr double reachTolerance = 1e-6;
constexpr double stepTolerance = 1e-9;
constexpr double longestWalk = 1e15; // Steps. Anything slower never arrives.

} // namespace

Walk planWalk(Point from, Point target, double strikingDistance, double stride)
{
    const double away = distance(from, target);
    if (away <= strikingDistance + reachTolerance) {
        return {.from = from, .stride = stride};
    }
    const double metres = away - strikingDistance;
    const double steps = stride > 0 ? std::ceil(metres / stride - stepTolerance) : longestWalk;
    return {.from = from,
            .direction = (target - from) * (1 / away),
            .metres = metres,
            .stride = stride,
            .steps = steps < longestWalk ? static_cast<Step>(steps) : never};
}

bool stallsAfter(const Walk& walk, const Rules& rules, Seed seed, std::uint64_t marcher,
                 std::uint64_t targetArea)
{
    return walk.steps > 0 && Draw(seed, Purpose::Stall)
                                 .of(marcher)
                                 .of(targetArea)
                                 .chance(rules.simulation.stallChance);
}

double marchSpeed(const Rules& rules, double pace)
{
    return rules.creatures.speed * pace * rules.combat.marchMult * rules.world.enemySpeed;
}

double speciesPace(const Rules& rules, int species)
{
    return allSpecies[species].fast ? rules.creatures.fastMult : 1;
}

double reachOf(const Rules& rules, Reach kind, Level level)
{
    const CreatureRules& creatures = rules.creatures;
    const int age = level - Young;
    return creatures.reachRule == ReachRule::Short
               ? creatures.shortReach[age]
               : creatures.reach[static_cast<std::size_t>(kind)][age];
}

} // namespace soundcheck
