#pragma once

#include "model/games/coven_rush/full/state/state.h"

namespace soundcheck::full {

/// Her letters and movement, with her buffs applied.
struct Kit {
    double burst = 0;
    double cooldown = 0;
    double letterSpeed = 0;
    double range = 0;
    double radius = 0;
    double blinkDistance = 0;
    double blinkGone = 0;
    double groundSpeed = 0;
    double groundAcceleration = 0;
    double turnRate = 0;
    double treetopSpeed = 0;
    double riseTime = 0;
    double descendTime = 0;

    // How many she has of each behaviour.
    int fan = 0;
    int rearGuard = 0;
    int howl = 0;
    int windUp = 0;
    int echo = 0;
    int charm = 0;
    int pierce = 0;
    int skimming = 0;
    int spawn = 0;
    int spiral = 0;
    int slipPast = 0;
    int lanterns = 0;
    int cache = 0;
    int orbit = 0;
    int spareBlinks = 0;
    int momentum = 0;
    int frenzy = 0;
    int decoy = 0;
    int steady = 0;
};

Kit kitOf(const Rules& rules, const std::vector<Buff>& buffs);

/// The buff that a species' legend gives: "Quick fire".
std::string_view buffName(int species);
/// What it does, in a few words.
std::string_view buffEffect(int species);

} // namespace soundcheck::full
