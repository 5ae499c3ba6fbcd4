#include "model/games/coven_rush/full/bots/manner.h"

#include <array>
#include <cmath>

namespace soundcheck::full {
namespace {

constexpr int unlimited = 9999;

/// By BotStrategy.
constexpr std::array<BotOptions, 7> strategies{{
    {.guards = 3, .keep = 2},
    {.keep = unlimited},
    {.keep = unlimited, .feed = true},
    {.keep = unlimited, .questMax = unlimited},
    {.guards = 6},
    {.guards = 3, .keep = 2, .feed = true, .questMax = 3},
    {.guards = 3,
     .keep = 2,
     .feed = true,
     .questMax = 3,
     .relicMax = 2,
     .relicPolicy = RelicPolicy::Front},
}};

// The skills from which the dial's player has each of the skilled bot's habits.
constexpr double healsFrom = 0.25;
constexpr double sparesFrom = 0.5;
constexpr double defendsFrom = 0.75;

Manner skilled(const BotRules& rules)
{
    return {.kites = true,
            .heals = true,
            .spares = true,
            .defends = true,
            .options = rules.strategy == BotStrategy::Custom
                           ? rules.custom
                           : strategies[static_cast<int>(rules.strategy)]};
}

/// Exactly the novice at 0, and exactly the skilled bot at 1.
Manner dialled(const BotRules& rules)
{
    const double skill = rules.skill;
    Manner manner = skill >= defendsFrom ? skilled(rules) : Manner{};
    manner.kites = skill > 0;
    manner.heals = skill >= healsFrom;
    manner.spares = skill >= sparesFrom;
    manner.hands = {.reaction = rules.novice.reaction * (1 - skill),
                    .aimError = rules.novice.aimError * (1 - skill),
                    .fireShare = std::lerp(rules.novice.fireShare, 1.0, skill)};
    return manner;
}

} // namespace

Manner mannerOf(const BotRules& rules)
{
    switch (rules.kind) {
    case BotKind::Novice:
        return {.hands = rules.novice};
    case BotKind::Skilled:
    case BotKind::Top:
        return skilled(rules);
    case BotKind::Dial:
        return dialled(rules);
    case BotKind::Opening:
        return {.kites = true, .spares = rules.recruiting == Recruiting::Careful};
    case BotKind::Idle:
    case BotKind::Hover:
    case BotKind::Crude:
        break;
    }
    return {};
}

} // namespace soundcheck::full
