#pragma once

#include "model/api/game.h"

namespace soundcheck {

/// The game with the designer's measures after its models' own metrics, so that whatever takes a
/// metric takes a measure. A model that cannot work one out goes without it. The measures replace
/// any that the game had.
const Game& measuredGame(const Game& game, const std::vector<OwnMeasure>& measures);

/// Throws an InputError, which names the measure, unless each has a name of its own and some model
/// can work it out.
void checkMeasures(const Game& game, const std::vector<OwnMeasure>& measures);

/// Reads "NAME=FORMULA".
OwnMeasure parseMeasure(std::string_view text);

/// `measures`, with those of `more` that it lacks. Throws an InputError if the two give one name
/// different formulas.
std::vector<OwnMeasure> joinedMeasures(std::vector<OwnMeasure> measures,
                                       const std::vector<OwnMeasure>& more);

} // namespace soundcheck
