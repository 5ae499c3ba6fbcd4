#pragma once

#include "model/api/game.h"
#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_sheet.h"

namespace soundcheck {

/// For filling in a game: adds the preset that a file's text holds. It may extend an earlier one.
void addBundledPreset(Game& game, const std::string& text);

/// A bundled preset by name, a sheet's column, or else a file with its chain of `extends` resolved.
/// Throws an InputError that names the file and the place in it.
Preset loadPreset(const std::string& nameOrPath, const Game& game, const SheetListener& tell = {},
                  const FileReader& read = readFile);

/// The preset that the file at `path` would give if it held these bytes.
Preset presetOfBytes(const std::string& bytes, const std::string& path, const Game& game);

/// Writes what differs from the preset that it extends, and returns the preset as the file now
/// gives it. In a file that holds a preset already, only the values that differ are changed. Throws
/// FileChanged if that is the preset's own file, and no longer has its `fileDigest`.
Preset savePreset(const Preset& preset, const std::string& path, const Game& game);

} // namespace soundcheck
