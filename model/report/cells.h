#pragma once

#include "model/base/random.h"
#include "model/base/text.h"
#include "model/knobs/knob.h"
#include "model/lab/wording.h"
#include "model/report/document/report.h"

// Cells that show a number to people and keep all its digits for a spreadsheet.
namespace soundcheck {

inline Cell toned(Cell cell, Tone tone)
{
    cell.tone = tone;
    return cell;
}

inline Cell figureCell(double value)
{
    return {roundedNumber(value), value};
}

inline Cell signedCell(double value)
{
    return {signedNumber(value), value};
}

inline Cell changeCell(const Difference& difference, const std::string& unit = {})
{
    return {changeText(difference, unit), difference.allCapped ? missing : difference.mean};
}

/// A spreadsheet keeps 15 digits, so a longer seed is text.
inline Cell seedCell(Seed seed)
{
    const std::string digits = std::to_string(seed);
    return digits.size() > 15 ? Cell(digits) : Cell(digits, static_cast<double>(seed));
}

/// As it would be typed, and a number where it is one.
inline Cell typedCell(const KnobValue& value)
{
    const auto* number = std::get_if<double>(&value);
    return {valueText(value), number ? *number : missing};
}

} // namespace soundcheck
