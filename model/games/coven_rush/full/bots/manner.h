#pragma once

#include "model/games/coven_rush/rules/bot_rules.h"

namespace soundcheck::full {

/// How a bot that moves plays: what `bot.kind`, `bot.strategy` and `bot.skill` come down to.
struct Manner {
    bool kites = false;
    bool heals = false;
    bool spares = false; ///< She leaves each area the last of its kind.
    bool defends = false;
    BotOptions options;
    BotHands hands{.fireShare = 1};
};

Manner mannerOf(const BotRules& rules);

} // namespace soundcheck::full
