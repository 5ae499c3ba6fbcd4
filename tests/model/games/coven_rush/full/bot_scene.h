#pragma once

#include "model/games/coven_rush/full/bots/bot.h"
#include "model/games/coven_rush/full/rules/step.h"
#include "model/knobs/knob.h"

#include <functional>

namespace soundcheck::full {

/// A real map with its legends and berries but no other creature, for a bot to be tried on.
/// Unless the knobs say otherwise the bot is skilled, nothing naps, no legend angers, and the
/// first wave is an hour off.
struct BotScene {
    explicit BotScene(const KnobValues& knobs = {});

    Rules rules;
    Grounds grounds;
    State state;
    Run run;
    BotMemory memory;
    Controls controls;                 ///< Of the last step.
    std::vector<std::string> captions; ///< Each that differs from the one before.

    const Area& area(int index) const { return grounds.forest().area(index); }
    /// The area that is so many places out from home, among those with no legend.
    int plainArea(int places = 0) const;
    /// One of an area's own kind, at an offset from its centre.
    Handle addWild(int areaIndex, Level level, Point offset = {});
    /// A creature on her stack, beside her.
    Handle addCarried(int species, Level level);

    void step();
    void play(double seconds);
    /// Whether it came to hold within the time.
    bool playUntil(const std::function<bool()>& holds, double seconds);
    bool playUntil(Doing::Kind kind, double seconds);
    bool hasSaid(std::string_view words) const;
};

} // namespace soundcheck::full
