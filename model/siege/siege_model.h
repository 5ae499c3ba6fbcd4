#pragma once

#include "model/lab/model.h"

namespace soundcheck {

/// Waves of creatures besiege soundsystems, against a pretend player who grows at a steady rate.
const Model& siegeModel();

} // namespace soundcheck
