#pragma once

#include "model/knobs/preset.h"
#include "model/knobs/registry.h"

#include <optional>

// A spreadsheet with a knob in each row and a preset in each column.
namespace soundcheck {

/// What a sheet says about one preset.
struct SheetColumn {
    std::string name;  ///< Empty if the sheet has no header.
    int offset = 0;    ///< With no header, how many columns it stands right of the first.
    KnobValues values; ///< Checked. An empty cell gives none.
    std::string extends;
    std::string notes;
};

/// Reads the bytes of a CSV or TSV file. Throws an InputError that names the cell.
std::vector<SheetColumn> readSheet(std::string_view bytes, const Registry& registry);

/// Reads what a spreadsheet puts on the clipboard, in a locale with this decimal mark. Cells that
/// name no knob are values for `rows`, from the first down. Throws as readSheet() does.
std::vector<SheetColumn> readPastedCells(std::string_view text, const Registry& registry,
                                         const std::vector<const Knob*>& rows, char decimalMark);

/// For the clipboard: the knobs of `rows`, and all others that a preset holds off their defaults.
std::string copiedCells(const std::vector<Preset>& presets, const Registry& registry,
                        const std::vector<const Knob*>& rows, char decimalMark);

/// A new preset from a column: its values over the preset that it extends, or else over `base`.
Preset presetFrom(const SheetColumn& column, const Registry& registry, const Preset& base = {});

/// Whether a PRESET is a sheet, as FILE or FILE:COLUMN.
bool namesSheet(const std::string& name);
/// Every preset of FILE, or the one of FILE:COLUMN. An InputError names the file.
std::vector<Preset> loadSheet(const std::string& name, const Registry& registry);
/// As loadSheet(), but a FILE with several presets is refused, with their names.
Preset loadSheetColumn(const std::string& name, const Registry& registry);

} // namespace soundcheck
