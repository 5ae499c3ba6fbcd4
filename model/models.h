#pragma once

#include "model/lab/model.h"

namespace soundcheck {

/// The default, the siege model, is first.
const std::vector<const Model*>& builtinModels();
std::vector<ModelDescription> builtinDescriptions();
/// Ignores letter case. Throws an InputError that lists the choices.
const Model& builtinModel(std::string_view id);

} // namespace soundcheck
