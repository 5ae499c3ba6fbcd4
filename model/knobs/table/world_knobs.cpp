#include "model/knobs/table/table.h"

namespace soundcheck {

void addWorldKnobs(KnobTable& table)
{
    constexpr Span positive{0.1, 3, 0.05, 0.01, 10};
    constexpr Span mayBeZero{0, 3, 0.05, 0, 10};

    table.category("World difficulty", ApplyGroup::WorldKnobs);
    table.toggle("world.enabled", "Use world difficulty", false, FIELD(worldSettings.enabled))
        .basic()
        .bundle("world difficulty")
        .help("Multiplies the rules by base × planet × rarity × challenge. The base halves the "
              "enemy's health and cuts its damage by a quarter, so this alone makes the game "
              "easier. While it is off, the "
              "other world knobs do nothing.");
    table
        .dropdown("world.planet", "Planet", "standard", {"standard", "voidstar"},
                  FIELD(worldSettings.planet))
        .basic()
        .bundle("world difficulty")
        .help("Voidstar doubles the number of enemies.");
    table
        .dropdown("world.rarity", "Rarity", "legendary",
                  {"common", "uncommon", "rare", "epic", "legendary"}, FIELD(worldSettings.rarity))
        .basic()
        .bundle("world difficulty")
        .help("Scales enemy count, health and damage, from a half for common to the whole for "
              "legendary.");
    table.toggle("world.challenge", "Challenge", false, FIELD(worldSettings.challenge))
        .basic()
        .bundle("world difficulty")
        .help("Half as much again of enemy count, health and damage, for twice the reward.");
    table
        .slider("world.enemyHpMult", "Base enemy health", 0.5, positive,
                FIELD(worldSettings.base.enemyHp))
        .unit("×")
        .bundle("world difficulty")
        .help("Multiplies the health of wild and enraged creatures.");
    table
        .slider("world.enemyDamageMult", "Base enemy damage", 0.75, mayBeZero,
                FIELD(worldSettings.base.enemyDamage))
        .unit("×")
        .bundle("world difficulty")
        .help("Multiplies the damage of wild and enraged creatures.");
    table
        .slider("world.enemySpeedMult", "Base enemy speed", 1, mayBeZero,
                FIELD(worldSettings.base.enemySpeed))
        .unit("×")
        .bundle("world difficulty")
        .help("Multiplies the speed of wild and enraged creatures.");
    table
        .slider("world.enemyCountMult", "Base enemy count", 1, positive,
                FIELD(worldSettings.base.enemyCount))
        .unit("×")
        .bundle("world difficulty")
        .help("Multiplies how many creatures an area starts with and gains.");
    table.slider("world.rewardMult", "Base reward", 1, positive, FIELD(worldSettings.base.reward))
        .unit("×")
        .bundle("world difficulty")
        .help("Multiplies the pretend player's growth and the worth of a berry.");
}

} // namespace soundcheck
