#pragma once

#include "model/knobs/preset.h"
#include "model/knobs/registry.h"

namespace soundcheck {

/// The presets built into the program: the rule versions, oldest first, then the candidates.
const std::vector<Preset>& bundledPresets();
/// The rule versions alone.
std::vector<Preset> ruleVersions();

/// A bundled preset by name, a sheet's column, or else a file with its chain of `extends` resolved.
/// Throws an InputError that names the file and the place in it.
Preset loadPreset(const std::string& nameOrPath, const Registry& registry);
/// As loadPreset(), but a sheet gives all of its columns.
std::vector<Preset> loadPresets(const std::string& nameOrPath, const Registry& registry);

/// Writes only what differs from the preset that it extends. Returns the preset as saved.
Preset savePreset(Preset preset, const std::string& path, const Registry& registry);

} // namespace soundcheck
