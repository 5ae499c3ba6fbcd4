#pragma once

#include "model/games/coven_rush/rules/state_rules.h"

#include <span>

namespace soundcheck {

/// A closed-form estimate of how fast her letters fill creatures, buffs included.
struct Throughput {
    double lettersPerSecond = 0;
    double shareLanding = 0; ///< At skill 1.
    double crowdBonus = 1;   ///< The hits that a landing letter makes in a crowd.
    double animalsReached = 0;
};

Throughput throughputOf(const LetterRules& letters);

double hitsPerSecond(const LetterRules& letters, double skill, int animals);

/// Seconds to fill a crowd, given the hits that each of its animals needs.
double fillTime(const LetterRules& letters, double skill, std::span<const int> needs);

/// Her travel with the buffs that she holds. They count only while she invites by letter.
TravelRules buffedTravel(TravelRules travel, const LetterRules& letters);
/// What those buffs multiply her approach by.
double approachFactor(const LetterRules& letters);

} // namespace soundcheck
