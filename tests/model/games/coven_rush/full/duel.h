#pragma once

#include "tests/model/games/coven_rush/full/rules_stage.h"

namespace soundcheck::full {

constexpr double aStep = 0.02;

/// One wild creature and one guard, with no witch.
struct Duel : RulesStage {
    Duel(const char* attackerSpecies, Level level, const char* victimSpecies, double apart,
         const KnobValues& knobs = {})
        : RulesStage(knobs),
          attacker(wild(attackerSpecies, level, {apart, 0})),
          victim(pinned(guard(victimSpecies, Adult, {})))
    {
        dismissWitch();
    }

    void forbidMove() { (*this)[attacker].moveReadyAt = farOff; }
    double apart() { return distance((*this)[attacker].position, (*this)[victim].position); }
    double untilPhase(Phase phase, double limit = 10)
    {
        return until([&] { return (*this)[attacker].phase == phase; }, limit);
    }
    /// The damage of the first whole attack.
    double firstBlow()
    {
        until([&] { return damageTo(victim) > 0; }, 10);
        play(1);
        return damageTo(victim);
    }

    Handle attacker;
    Handle victim;
};

} // namespace soundcheck::full
