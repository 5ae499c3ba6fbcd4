#pragma once

#include "model/knobs/knob.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace soundcheck {

/// The difficulty layer as the engines see it: composed once, then only read.
struct WorldMultipliers {
    double enemyHp = 1;
    double enemyDamage = 1;
    double enemySpeed = 1;
    double enemyCount = 1;
    double reward = 1;
    double rarityScale = 1;

    bool operator==(const WorldMultipliers&) const = default;
};

enum class Planet { Standard, Voidstar };
enum class Rarity { Common, Uncommon, Rare, Epic, Legendary };

/// The `world.*` knobs.
struct WorldSettings {
    bool enabled = false;
    WorldMultipliers base;
    Planet planet = Planet::Standard;
    Rarity rarity = Rarity::Legendary;
    bool challenge = false;
};

struct WorldField {
    std::string_view id; ///< Its name in JSON.
    std::string_view label;
    double WorldMultipliers::* member;
    bool mustBePositive;
};

constexpr std::array<WorldField, 6> worldFields{{
    {"enemyHpMult", "Health", &WorldMultipliers::enemyHp, true},
    {"enemyDamageMult", "Damage", &WorldMultipliers::enemyDamage, false},
    {"enemySpeedMult", "Speed", &WorldMultipliers::enemySpeed, false},
    {"enemyCountMult", "Count", &WorldMultipliers::enemyCount, true},
    {"rewardMult", "Reward", &WorldMultipliers::reward, true},
    {"rarityScale", "Contact", &WorldMultipliers::rarityScale, false},
}};

/// One of base, planet, rarity and challenge.
struct WorldFactor {
    std::string name;
    WorldMultipliers multipliers;
};

/// The `world.*` knobs, which any game may take in. They are yet to be told which models read them.
std::vector<Knob> worldKnobs();
/// Those among checked values. Never throws.
WorldSettings worldSettingsOf(const KnobValues& values);

/// The four factors, in order. They are all ones while the layer is off.
std::vector<WorldFactor> worldFactors(const WorldSettings& settings);
/// Their product. Throws an InputError unless health, count and reward are above 0.
WorldMultipliers composeWorld(const WorldSettings& settings);

} // namespace soundcheck
