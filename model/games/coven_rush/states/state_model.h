#pragma once

#include "model/api/model.h"

namespace soundcheck {

/// The creature-state model, in which the witch wins creatures over: `--model states`.
std::unique_ptr<const Model> makeStateModel(const Game& game);

} // namespace soundcheck
