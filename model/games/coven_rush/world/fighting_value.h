#pragma once

#include "model/games/coven_rush/rules/rules.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {

/// F, by Lanchester's square law. A side is worth the sum of its fighters.
inline double fightingValue(double hp, double dps)
{
    return std::sqrt(hp * dps);
}

/// What the stronger side has left after a fight to the end.
inline double valueLeft(double winner, double loser)
{
    return std::sqrt(std::max(0.0, winner * winner - loser * loser));
}

struct Body {
    double hp = 0;
    double dps = 0;

    double value() const { return fightingValue(hp, dps); }
};

/// A creature on the player's side. Strength never applies to a legend.
inline Body friendlyBody(const Rules& rules, int species, Level level)
{
    const double strength = level == Legend ? 1 : rules.creatures.strength[species];
    return {rules.creatures.hp[level] * strength, rules.creatures.dps[level] * strength};
}

/// A wild or enraged creature, which the world knobs scale.
inline Body enemyBody(const Rules& rules, int species, Level level)
{
    const Body body = friendlyBody(rules, species, level);
    return {body.hp * rules.world.enemyHp, body.dps * rules.world.enemyDamage};
}

/// The berries that take a baby or a young creature to the next level.
inline int berryCost(const Rules& rules, int species, Level level)
{
    constexpr double dearest = 1e9;
    const BerryRules& berries = rules.berries;
    if (berries.cost == BerryCost::Fixed) {
        return berries.fixedCost[level];
    }
    const double gain = friendlyBody(rules, species, static_cast<Level>(level + 1)).value() -
                        friendlyBody(rules, species, level).value();
    return static_cast<int>(std::clamp(std::round(gain / berries.valuePerBerry), 1.0, dearest));
}

} // namespace soundcheck
