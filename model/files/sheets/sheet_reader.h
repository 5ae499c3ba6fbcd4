#pragma once

#include "model/base/error.h"
#include "model/knobs/preset.h"
#include "model/knobs/registry.h"

#include <functional>
#include <optional>

// A spreadsheet with a knob in each row and a preset in each column, or the other way round.
namespace soundcheck {

/// A cell such as "+10%".
struct RelativeCell {
    double percent = 0;
    std::string place; ///< "cell C7".
};

/// What a sheet says about one preset.
struct SheetColumn {
    std::string name;  ///< Empty if the sheet has no header.
    int offset = 0;    ///< With no header, how many columns it stands right of the first.
    KnobValues values; ///< Checked. An empty cell gives none.
    std::string extends;
    std::string notes;
    std::map<std::string, RelativeCell> changes; ///< By knob id. None of them is in `values`.

    /// Its values, with those that its changes give from `base`. An InputError names the cell.
    KnobValues valuesOver(const KnobValues& base, const Registry& registry) const;
};

struct SheetContents {
    std::vector<SheetColumn> columns;
    /// Sentences that name every row, column and worksheet that was skipped.
    std::vector<std::string> account;
};

/// No cell names a knob, so the file may be no sheet of presets at all.
class NoKnobs : public InputError {
public:
    NoKnobs();
};

/// Several worksheets of a workbook have knobs, and none was chosen.
class SeveralWorksheets : public InputError {
public:
    explicit SeveralWorksheets(std::vector<std::string> names, const std::string& path = "FILE");

    std::vector<std::string> names;
};

/// Reads the bytes of a CSV, TSV or .xlsx file. Throws an InputError that names the cell.
SheetContents readSheet(std::string_view bytes, const Registry& registry,
                        std::optional<std::size_t> worksheet = {});

/// Reads what a spreadsheet puts on the clipboard, in a locale with this decimal mark. Cells that
/// name no knob are values for `rows`, from the first down. Throws as readSheet() does.
SheetContents readPastedCells(std::string_view text, const Registry& registry,
                              const std::vector<const Knob*>& rows, char decimalMark);

/// The first few names, in quotes, for a message.
std::string quotedList(std::vector<std::string> names);

} // namespace soundcheck
