#pragma once

#include "model/api/game.h"
#include "model/files/disk/file_io.h"
#include "model/files/sheets/sheet_reader.h"

namespace soundcheck {

/// For the clipboard: the knobs of `rows`, and all others that a preset holds off their defaults.
std::string copiedCells(const std::vector<Preset>& presets, const Registry& registry,
                        const std::vector<const Knob*>& rows, char decimalMark);

/// A new preset from a column: its values over the preset that it extends, or else over `base`.
Preset presetFrom(const SheetColumn& column, const Game& game, const Preset& base = {});

/// Takes each sentence of a sheet's account, with the path of its file.
using SheetListener = std::function<void(const std::string& path, const std::string& sentence)>;

/// Whether a PRESET is a sheet: FILE, FILE:COLUMN, FILE:WORKSHEET or FILE:WORKSHEET:COLUMN.
bool namesSheet(const std::string& name, const FileReader& read = readFile);
/// Every preset of the sheet, or the one of its COLUMN. An InputError names the file.
std::vector<Preset> loadSheet(const std::string& name, const Game& game,
                              const SheetListener& tell = {}, const FileReader& read = readFile);
/// As loadSheet(), but a FILE with several presets is refused, with their names.
Preset loadSheetColumn(const std::string& name, const Game& game, const SheetListener& tell = {},
                       const FileReader& read = readFile);

} // namespace soundcheck
