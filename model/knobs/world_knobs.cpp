#include "model/knobs/world_knobs.h"

#include "model/base/error.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr std::array planetCounts{1.0, 2.0};
constexpr std::array rarityScales{0.5, 0.6, 0.7, 0.8, 1.0};
constexpr WorldMultipliers challengeFactor{
    .enemyHp = 1.5, .enemyDamage = 1.5, .enemyCount = 1.5, .reward = 2};

} // namespace

std::vector<WorldFactor> worldFactors(const WorldSettings& settings)
{
    const WorldSettings active = settings.enabled ? settings : WorldSettings{};
    const double planet = planetCounts.at(static_cast<std::size_t>(active.planet));
    const double rarity = rarityScales.at(static_cast<std::size_t>(active.rarity));
    return {
        {"Base", active.base},
        {"Planet", {.enemyCount = planet}},
        {"Rarity",
         {.enemyHp = rarity, .enemyDamage = rarity, .enemyCount = rarity, .rarityScale = rarity}},
        {"Challenge", active.challenge ? challengeFactor : WorldMultipliers{}},
    };
}

WorldMultipliers composeWorld(const WorldSettings& settings)
{
    const std::vector<WorldFactor> factors = worldFactors(settings);
    WorldMultipliers product;
    for (const WorldField& field : worldFields) {
        for (const WorldFactor& factor : factors) {
            product.*field.member *= factor.multipliers.*field.member;
        }
        if (field.mustBePositive && product.*field.member <= 0) {
            throw InputError(fmt::format("world.{}: give a value above 0.", field.id));
        }
    }
    return product;
}

} // namespace soundcheck
