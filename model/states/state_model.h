#pragma once

#include "model/lab/model.h"

namespace soundcheck {

/// The creature-state model, in which the witch wins creatures over: `--model states`.
const Model& stateModel();

} // namespace soundcheck
