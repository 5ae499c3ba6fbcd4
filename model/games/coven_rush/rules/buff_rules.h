#pragma once

#include "model/games/coven_rush/rules/species.h"

// The numbers of the legends' buffs. Each field is filled by one row of knobs/buff_knobs.cpp.
namespace soundcheck {

/// What one copy of a species' buff gives.
struct BuffAmounts {
    std::array<double, 2> changes{}; ///< In the order of its BuffKind's.
    int gives{};                     ///< Of its behaviour,
    int most{};                      ///< up to this many.
};

constexpr std::size_t kitNumberCount = 13;

struct BuffRules {
    std::array<BuffAmounts, allSpecies.size()> bySpecies;
    /// How far buffs may take each of kitNumbers.
    std::array<double, kitNumberCount> limits{};

    int fanLetters{};
    double fanSpread{};
    double rearGuardGap{};
    int howlEvery{};
    int howlLetters{};
    double echoDelay{};
    double windUpAfter{};
    double windUpTime{};
    double windUpLeast{};
    int windUpLetters{};
    double windUpSpread{};
    double charmTurning{};
    double charmCone{};
    double charmReach{};
    double skimmingReach{};
    int spawnLetters{};
    double spawnSpread{};
    double spawnReach{};
    double spawnSize{};
    double spiralTurn{};
    double spiralCatch{};
    double lanternEvery{};
    double lanternLife{};
    double lanternRadius{};
    double cacheEvery{};
    int cacheLetters{};
    double waitingLife{};
    double waitingReach{};
    int orbitLetters{};
    double orbitRadius{};
    double orbitTurning{};
    double orbitReach{};
    double orbitReturn{};
    double momentumTime{};
    double momentumSpeed{};
};

} // namespace soundcheck
