#pragma once

#include "model/lab/decisions/scorecard.h"

namespace soundcheck {

// A scorecard in a designer's words.

/// Which candidates meet every goal and what separates them, or with no goals, which differ.
std::string scorecardSentence(const Scorecard& card);

/// The model that most of its figures rest on.
std::string usualModelOf(const Scorecard& card);

/// "Full rules, 24 seeds", and then what rests on any other model.
std::string scorecardBasis(const Scorecard& card);

/// "✓ 3.1" for a goal, and "105 ▲ 24 ✓" or "28% unclear" for a measure. A figure of another model
/// than `usualModel` ends in a dagger.
std::string scoreText(const ScoreRow& row, int preset, const std::string& usualModel);

/// The evidence, with its model and its seeds.
std::string scoreStory(const Score& score);

/// The candidate that is chosen, or else the first that meets every goal and is not rejected.
std::optional<int> favouriteOf(const Scorecard& card, const Decisions& decisions);

} // namespace soundcheck
