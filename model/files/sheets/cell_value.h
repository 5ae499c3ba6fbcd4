#pragma once

#include "model/knobs/knob.h"

namespace soundcheck {

/// What is known about the way in which a sheet writes its decimals.
struct DecimalMarks {
    bool point = false; ///< Some cell can only be read with a decimal point,
    bool comma = false; ///< or with a decimal comma.
    char usual = '.';   ///< The mark that such a sheet usually has.
    bool usualIsSure = false;

    /// Takes a cell as evidence.
    void learnFrom(std::string_view cell);
};

/// A cell as the knob's checked value. A number may have either decimal mark, grouped thousands, a
/// per cent sign or the knob's unit. Throws an InputError, also if it could be read in two ways.
KnobValue cellValue(const Knob& knob, std::string_view cell, const DecimalMarks& marks);

} // namespace soundcheck
