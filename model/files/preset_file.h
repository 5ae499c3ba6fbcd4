#pragma once

#include "model/files/sheets/preset_sheet.h"
#include "model/knobs/preset.h"
#include "model/knobs/registry.h"

namespace soundcheck {

/// The presets built into the program: the rule versions, oldest first, then the candidates.
const std::vector<Preset>& bundledPresets();
/// In any letter case. Null if there is none.
const Preset* findBundledPreset(std::string_view name);
/// The rule versions alone.
std::vector<Preset> ruleVersions();

/// A bundled preset by name, a sheet's column, or else a file with its chain of `extends` resolved.
/// Throws an InputError that names the file and the place in it.
Preset loadPreset(const std::string& nameOrPath, const Registry& registry,
                  const SheetListener& tell = {});
/// As loadPreset(), but a sheet gives all of its columns.
std::vector<Preset> loadPresets(const std::string& nameOrPath, const Registry& registry,
                                const SheetListener& tell = {});

/// The preset that the file at `path` would give if it held these bytes.
Preset presetOfBytes(const std::string& bytes, const std::string& path, const Registry& registry);

/// Writes what differs from the preset that it extends, and returns the preset as the file now
/// gives it. In a file that holds a preset already, only the values that differ are changed. Throws
/// FileChanged if that is the preset's own file, and no longer has its `fileDigest`.
Preset savePreset(const Preset& preset, const std::string& path, const Registry& registry);

} // namespace soundcheck
