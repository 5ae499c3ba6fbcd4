#pragma once

#include "model/lab/model.h"

namespace soundcheck {

/// The full rules, body by body, played by a bot.
const Model& gameModel();

} // namespace soundcheck
