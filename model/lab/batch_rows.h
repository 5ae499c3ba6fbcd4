#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// Runs every set of values on the scenario's seeds and branch, and answers in the same shape.
/// A precision belongs to a comparison's differences, and makes the seed count only a ceiling. So
/// with one, this runs no more than the model's default number.
std::vector<std::vector<BatchPtr>> runRows(const Lab& lab, const Model& model,
                                           const Scenario& scenario,
                                           const std::vector<std::vector<KnobValues>>& rows);

} // namespace soundcheck
