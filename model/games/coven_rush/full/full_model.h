#pragma once

#include "model/api/model.h"

namespace soundcheck {

/// The full rules, body by body, played by a bot.
std::unique_ptr<const Model> makeFullModel(const Game& game);

} // namespace soundcheck
