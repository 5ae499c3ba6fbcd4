#pragma once

#include "model/api/model.h"

namespace soundcheck {

/// Waves of creatures besiege soundsystems, against a pretend player who grows at a steady rate.
std::unique_ptr<const Model> makeSiegeModel(const Game& game);

} // namespace soundcheck
