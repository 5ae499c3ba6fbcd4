#include "model/games/coven_rush/world/march.h"

namespace soundcheck {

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
