#pragma once

#include "model/game/controls.h"
#include "model/game/run.h"

namespace soundcheck::game {

/// What a bot is up to, as a plain value that is cheap to compare at every step.
struct Doing {
    enum class Kind : unsigned char { Waiting, Hovering, KnockedOut };

    Kind kind = Kind::Waiting;

    bool operator==(const Doing&) const = default;
};

/// All that a bot remembers from one step to the next.
struct BotMemory {
    Doing doing;
};

/// The controls of `bot.kind` for this step. It uses no clock but the game's, and no randomness.
Controls decide(const Run& run, BotMemory& memory);

/// "hovering"
std::string captionOf(const Doing& doing);
/// The broad ways in which her time can go, and the one that a doing counts toward.
std::vector<std::string> pursuitNames();
int pursuitOf(const Doing& doing);

} // namespace soundcheck::game
