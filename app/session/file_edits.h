#pragma once

#include "model/files/presets/preset_sheet.h"
#include "model/files/workspace/workspace.h"

// Changes to a Setup that come from the designer's own files. Each may throw an InputError.
namespace soundcheck {

/// Adds the preset and, if it is to be the baseline, a copy of it to edit.
void addImported(Setup& setup, const Preset& preset, bool asBaseline);

/// Whether the window can take all of a sheet's presets beside its own.
bool hasRoomFor(const Setup& setup, const std::vector<Preset>& sheet);

/// Adds a sheet's presets. If they are to `replace` the window's own, or those are only the opening
/// example, the first becomes the baseline. Returns the names of any that found no room.
std::vector<std::string> addSheet(Setup& setup, const std::vector<Preset>& sheet, bool replace);

/// A column with a preset's name changes that preset, and one with another name adds a preset that
/// starts from the baseline. Those with no name change the presets from `firstPreset` on.
void pasteColumns(Setup& setup, const std::vector<SheetColumn>& columns, int firstPreset);

} // namespace soundcheck
