#pragma once

#include "model/games/coven_rush/full/bots/bot.h"
#include "model/games/coven_rush/full/bots/manner.h"

namespace soundcheck::full {

/// A bot's hands for one step: how she travels, shoots, backs off and handles sigils.
struct Pilot {
    Pilot(const Run& pilotRun, BotMemory& pilotMemory);

    const Run& run;
    const State& state;
    const Witch& witch;
    const BotRules& rules;
    BotMemory& memory;
    const Manner manner;
    Controls controls;

    /// A moment on her clock.
    Tick after(double seconds) const { return state.now + ticks(seconds); }

    /// Flies or walks. True once she is on the ground within the tolerance.
    bool travel(Point goal, double tolerance);
    void walk(Point goal);
    /// Rises, and stays up.
    void stayAloft();

    /// Backs away from the nearest attacker if it is too close, and returns it if she does.
    Handle kite();
    /// The nearest creature within a distance that would attack her.
    Handle threatWithin(double metres) const;

    /// Aims, and fires if it is in range.
    void aimAt(const Creature& target);
    /// Does whatever comes next in leashing a creature: reaching it, inviting it, or its rune.
    void win(Handle handle);
    /// Whether she has spent too long on it, or been driven off too often.
    bool despairsOf(Handle handle) const;
    /// Goes to something that can be picked up, and picks it up.
    void collect(Point place, double reach);

    /// Goes to clear ground near a place, and there puts down a carried creature's sigil, or a
    /// relic if it is given nobody. True at the step in which she presses the button.
    bool putDown(Handle handle, Point place);

private:
    /// The goal, or a point inland while the coast lies between her and it.
    Point roundTheCoast(Point goal);
    void shoot(const Creature& target);
    /// Whether she may press a button now. A person needs a moment between presses.
    bool press();
    bool isClear(Point place, double margin) const;
    Point clearGroundNear(Point place) const;
};

/// Whether only its rune stands between it and her stack.
bool awaitsPickup(const Run& run, const Creature& one);
/// Where in a legend's circle she leaves what she has brought.
Point clearingOf(const Lair& lair);

} // namespace soundcheck::full
