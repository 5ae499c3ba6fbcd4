#pragma once

#include "model/knobs/preset.h"

#include <span>

namespace soundcheck {

/// What the presets' imports warned of, each once. A warning that only some have names them.
std::vector<std::string> importWarnings(std::span<const Preset> presets);

} // namespace soundcheck
