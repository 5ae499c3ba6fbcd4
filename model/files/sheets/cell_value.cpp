#include "model/files/sheets/cell_value.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr std::size_t longestNumber = 400;

char otherMark(char mark)
{
    return mark == '.' ? ',' : '.';
}

/// The number, if it can be one with this decimal mark. Thousands come in threes.
std::optional<double> readWith(char mark, std::string_view cell)
{
    static const QRegularExpression grouped(QStringLiteral(
        "^[-+−]?[1-9][0-9]{0,2}([,'’ \u00A0\u202F])[0-9]{3}(\\1[0-9]{3})*(\\.[0-9]*)?$"));
    if (cell.size() > longestNumber) {
        return std::nullopt;
    }
    std::string text(cell);
    if (mark == ',') {
        for (char& letter : text) {
            letter = letter == '.' || letter == ',' ? otherMark(letter) : letter;
        }
    }
    if (const auto plain = parseNumber(text)) {
        return plain;
    }
    const QString digits = QString::fromStdString(text);
    const QRegularExpressionMatch match = grouped.match(digits);
    return match.hasMatch() ? parseNumber(QString(digits).remove(match.captured(1)).toStdString())
                            : std::nullopt;
}

std::string_view withoutUnit(std::string_view cell, std::string_view unit)
{
    for (const std::string_view sign : {unit, std::string_view(unit == "×" ? "x" : "")}) {
        if (cell.size() > sign.size() &&
            equalIgnoringCase(cell.substr(cell.size() - sign.size()), sign)) {
            cell.remove_suffix(sign.size());
        } else if (unit == "×" && cell.starts_with(sign)) {
            cell.remove_prefix(sign.size());
        }
    }
    return trimmed(cell);
}

/// For a cell such as 3,625, whose one mark is followed by three digits.
bool isDecimalMark(char mark, const Knob& knob, double asDecimal, double asThousands,
                   const DecimalMarks& marks)
{
    const bool seen = mark == '.' ? marks.point : marks.comma;
    const bool otherSeen = mark == '.' ? marks.comma : marks.point;
    if (seen || otherSeen) {
        return !otherSeen;
    }
    const auto isUseful = [&](double value) { return value >= knob.min && value <= knob.max; };
    return mark == marks.usual &&
           (marks.usualIsSure || (isUseful(asDecimal) && !isUseful(asThousands)));
}

std::optional<double> numberOf(const Knob& knob, std::string_view cell, const DecimalMarks& marks)
{
    const std::optional<double> withPoint = readWith('.', cell);
    const std::optional<double> withComma = readWith(',', cell);
    if (!withPoint || !withComma || withPoint == withComma) {
        return withPoint ? withPoint : withComma;
    }
    const char mark = cell.find(',') == std::string_view::npos ? '.' : ',';
    const double asDecimal = mark == '.' ? *withPoint : *withComma;
    const double asThousands = mark == '.' ? *withComma : *withPoint;
    if (isDecimalMark(mark, knob, asDecimal, asThousands, marks)) {
        return asDecimal;
    }
    throw InputError(fmt::format("{0}: {1} could be {2} or {3}. Write {3} for the thousands, or "
                                 "{4}0 for the decimal.",
                                 knob.id, inQuotes(cell), exactNumber(asDecimal),
                                 exactNumber(asThousands), cell));
}

} // namespace

void DecimalMarks::learnFrom(std::string_view cell)
{
    if (cell.find_first_of(".,") != std::string_view::npos) {
        const bool withPoint = readWith('.', cell).has_value();
        const bool withComma = readWith(',', cell).has_value();
        point = point || (withPoint && !withComma);
        comma = comma || (withComma && !withPoint);
    }
}

KnobValue cellValue(const Knob& knob, std::string_view cell, const DecimalMarks& marks)
{
    if (knob.control != Control::Slider) {
        return checkedValue(knob, std::string(cell));
    }
    const std::string_view digits = withoutUnit(cell, knob.unit);
    const bool perCent = digits.ends_with('%');
    const std::optional<double> number =
        numberOf(knob, perCent ? withoutUnit(digits, "%") : digits, marks);
    if (!number) {
        return checkedValue(knob, std::string(cell));
    }
    // Moving the point in the text keeps 7.3% at 0.073, which a division would not.
    return checkedValue(knob, perCent ? KnobValue(fmt::format("{:.12f}e-2", *number)) : *number);
}

} // namespace soundcheck
