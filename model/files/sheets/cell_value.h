#pragma once

#include "model/files/sheets/cells.h"
#include "model/knobs/knob.h"

#include <optional>

namespace soundcheck {

/// What is known about the way in which a sheet writes its decimals.
struct DecimalMarks {
    bool point = false; ///< Some cell can only be read with a decimal point,
    bool comma = false; ///< or with a decimal comma.
    char usual = '.';   ///< The mark that such a sheet usually has.
    bool usualIsSure = false;

    /// Takes a cell as evidence.
    void learnFrom(const SheetCell& cell);
};

/// What the rest of a sheet says about a cell.
struct CellContext {
    DecimalMarks marks;
    std::string unit;               ///< Of its row. One in the cell itself comes first.
    std::optional<double> baseline; ///< The first preset's value, if this is a later one's.
};

/// Throws an InputError if a number in this unit cannot be one of the knob's.
void checkUnit(const Knob& knob, std::string_view unit);

/// Whether it was meant for a number, rightly written or not: "7 min" or "=B2*2", but not "1st of
/// the waves".
bool standsForNumber(const SheetCell& cell);

/// 10 for a cell that changes a number by "+10%", and nothing for any other. Throws an InputError
/// for a "-10%" that may as well be the knob's value.
std::optional<double> cellChange(const Knob& knob, const SheetCell& cell,
                                 const CellContext& context);

/// A cell as the knob's checked value. A number may have either decimal mark, grouped thousands and
/// a unit. Throws an InputError, also if it could be read in two ways.
KnobValue cellValue(const Knob& knob, const SheetCell& cell, const CellContext& context);

} // namespace soundcheck
