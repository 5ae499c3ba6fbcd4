#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// Why the figures may not be the ones to act on: they are unfinished, or `today`'s model has
/// another revision. Empty if they are sound.
std::vector<std::string> doubtsAbout(const Comparison& comparison, const ModelDescription& today);

/// What a reader must know to weigh the figures: warnings, caps, the intervals and the model.
std::vector<std::string> caveatsOf(const Comparison& comparison, const ModelDescription& today);

} // namespace soundcheck
