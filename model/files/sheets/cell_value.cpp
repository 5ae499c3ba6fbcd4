#include "model/files/sheets/cell_value.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/sheets/units.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t longestNumber = 400;
/// Read as thousands, a number may be this many times the top of its slider.
constexpr double farthestLikely = 10;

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

struct Quantity {
    std::string digits;
    std::string unit;
};

/// Parts a cell such as "1,200 s" or "× 1.5". Nothing if it does not begin with a number.
std::optional<Quantity> quantityIn(std::string_view cell)
{
    static const QRegularExpression form(
        QStringLiteral("^([×x]?)\\s*([-+−]?[.,]?[0-9](?:[0-9.,'’\\s]*[0-9])?\\.?"
                       "(?:e[-+]?[0-9]+)?)\\s*(.*)$"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    if (cell.size() > longestNumber) {
        return std::nullopt;
    }
    const QRegularExpressionMatch match = form.match(QString::fromUtf8(QByteArrayView(cell)));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return Quantity{match.captured(2).toStdString(),
                    (match.captured(1) + match.captured(3)).toStdString()};
}

/// A share or a multiplier, of which 50% can only be 0.5.
bool isRatio(const Knob& knob)
{
    return knob.unit == "×" ||
           (knob.unit.empty() && !knob.whole && knob.min >= -1 && knob.max <= 1);
}

bool isPerCent(std::string_view unit)
{
    return conversion(unit, "%").has_value();
}

/// What a number in this unit is multiplied by. Nothing if it cannot be a value of the knob.
std::optional<double> scaleFor(const Knob& knob, std::string_view unit)
{
    if (unit.empty()) {
        return 1;
    }
    return isPerCent(unit) && isRatio(knob) ? 0.01 : conversion(unit, knob.unit);
}

/// For a cell such as 3,625, whose one mark is followed by three digits. The two readings are in
/// the knob's unit. Nothing if it could be either.
std::optional<bool> isDecimalMark(char mark, const Knob& knob, double asDecimal, double asThousands,
                                  const DecimalMarks& marks)
{
    const bool seen = mark == '.' ? marks.point : marks.comma;
    const bool otherSeen = mark == '.' ? marks.comma : marks.point;
    const auto onSlider = [&](double value) { return value >= knob.min && value <= knob.max; };
    if (seen) {
        return otherSeen ? std::nullopt : std::optional(true);
    }
    if (mark == marks.usual && !otherSeen) {
        const bool onlyDecimal = onSlider(asDecimal) && !onSlider(asThousands);
        const bool onlyThousands = onSlider(asThousands) && !onSlider(asDecimal);
        return onlyDecimal || (marks.usualIsSure && !onlyThousands) ? std::optional(true)
                                                                    : std::nullopt;
    }
    const double reach = farthestLikely * std::max(std::abs(knob.min), std::abs(knob.max));
    const bool groups = otherSeen || marks.usualIsSure || !onSlider(asDecimal);
    return groups && std::abs(asThousands) <= reach ? std::optional(false) : std::nullopt;
}

std::optional<double> typedNumber(const Knob& knob, std::string_view digits, double scale,
                                  const DecimalMarks& marks)
{
    const std::optional<double> withPoint = readWith('.', digits);
    const std::optional<double> withComma = readWith(',', digits);
    if (!withPoint || !withComma || withPoint == withComma) {
        return withPoint ? withPoint : withComma;
    }
    const char mark = digits.find(',') == std::string_view::npos ? '.' : ',';
    const double asDecimal = mark == '.' ? *withPoint : *withComma;
    const double asThousands = mark == '.' ? *withComma : *withPoint;
    if (const auto decimal =
            isDecimalMark(mark, knob, asDecimal * scale, asThousands * scale, marks)) {
        return *decimal ? asDecimal : asThousands;
    }
    throw InputError(fmt::format("{0}: {1} could be {2} or {3}. Write {3} for the thousands, or "
                                 "{4}0 for the decimal.",
                                 knob.id, inQuotes(digits), exactNumber(asDecimal),
                                 exactNumber(asThousands), digits));
}

/// For "150%" of a health or "× 2", which may say how a value changes but not what it is.
[[noreturn]] void refuseFactor(const Knob& knob, const Quantity& given, double number,
                               const CellContext& context)
{
    const bool perCent = isPerCent(given.unit);
    const double percent = perCent ? number : number * 100;
    const double base = context.baseline.value_or(std::get<double>(knob.defaultValue));
    throw InputError(fmt::format("{}: {} does not say of what. Write the value itself: from {}, "
                                 "that is {}. A change has a sign, as in +10% or -10%.",
                                 knob.id,
                                 inQuotes(perCent ? given.digits + "%" : "× " + given.digits),
                                 exactNumber(base), spreadsheetNumber(base * percent / 100)));
}

bool isFactor(const Knob& knob, const Quantity& given)
{
    return (isPerCent(given.unit) || conversion(given.unit, "×")) && !scaleFor(knob, given.unit);
}

/// Whether a per cent below 0 could be one of the knob's own values.
bool mayBeNegativePercent(const Knob& knob)
{
    return isPerCent(knob.unit) ? knob.lowLimit < 0 : isRatio(knob) && knob.min < 0;
}

KnobValue numberValue(const Knob& knob, const SheetCell& cell, const CellContext& context)
{
    std::optional<Quantity> given = quantityIn(cell.text);
    if (!given) {
        return checkedValue(knob, cell.text);
    }
    const bool stored = cell.kind == CellKind::Number;
    const bool unitIsTyped = !stored && !given->unit.empty();
    if (given->unit.empty()) {
        given->unit = context.unit;
    }
    const std::optional<double> scale = scaleFor(knob, given->unit);
    const std::optional<double> number =
        stored ? parseNumber(given->digits)
               : typedNumber(knob, given->digits, scale.value_or(1), context.marks);
    if (number && isFactor(knob, *given)) {
        refuseFactor(knob, *given, *number, context);
    }
    if (number && given->digits.starts_with('+') && knob.lowLimit >= 0) {
        const double base = context.baseline.value_or(std::get<double>(knob.defaultValue));
        throw InputError(fmt::format("{}: {} may be a value or a change. Leave out the plus sign, "
                                     "or write the sum: from {}, that is {}.",
                                     knob.id, inQuotes(cell.text), exactNumber(base),
                                     spreadsheetNumber(base + *number * scale.value_or(1))));
    }
    if (!number || (!scale && unitIsTyped && !isKnownUnit(given->unit))) {
        return checkedValue(knob, cell.text);
    }
    checkUnit(knob, given->unit);
    // Rounding keeps 7.3% at 0.073.
    return checkedValue(knob, scale.value_or(1) == 1
                                  ? KnobValue(*number)
                                  : KnobValue(spreadsheetNumber(*number * *scale)));
}

} // namespace

void DecimalMarks::learnFrom(const SheetCell& cell)
{
    if (cell.kind == CellKind::Text && cell.text.find_first_of(".,") != std::string::npos) {
        const bool withPoint = readWith('.', cell.text).has_value();
        const bool withComma = readWith(',', cell.text).has_value();
        point = point || (withPoint && !withComma);
        comma = comma || (withComma && !withPoint);
    }
}

void checkUnit(const Knob& knob, std::string_view unit)
{
    // A knob with no unit takes any word for one, such as "hit points". Whether a number in per
    // cent will do is for its own cell to say.
    if (!scaleFor(knob, unit) && !knob.unit.empty() && !isPerCent(unit)) {
        throw InputError(fmt::format("{0} is measured in {1}, which {2} does not convert to. Give "
                                     "it in {1}.",
                                     knob.id, knob.unit, inQuotes(unit)));
    }
}

bool standsForNumber(const SheetCell& cell)
{
    // Formulas, a spreadsheet's errors, and what people put for a number that is not settled.
    static const QRegularExpression standIn(
        "^(=.*|#[A-Z/0]+[!?]?|Err:[0-9]+|default|same|unchanged|as is|current|tbd|n/?a|nan|null|"
        "inf(inity)?|∞|\\?+)$",
        QRegularExpression::CaseInsensitiveOption);
    if (const std::optional<Quantity> quantity = quantityIn(cell.text)) {
        return cell.kind == CellKind::Number || isKnownUnit(quantity->unit) ||
               quantity->unit.find(' ') == std::string::npos;
    }
    return standIn.match(QString::fromStdString(cell.text)).hasMatch();
}

std::optional<double> cellChange(const Knob& knob, const SheetCell& cell,
                                 const CellContext& context)
{
    const std::optional<Quantity> given = quantityIn(cell.text);
    if (knob.control != Control::Slider || !given || cell.kind == CellKind::Date ||
        !isPerCent(given->unit.empty() ? context.unit : given->unit)) {
        return std::nullopt;
    }
    const Knob percent{.id = knob.id, .min = -100, .max = 100};
    const bool isPlus = given->digits.starts_with('+');
    if (!isPlus && !given->digits.starts_with('-') && !given->digits.starts_with("−")) {
        return std::nullopt;
    }
    // A knob that is itself in per cent takes a row's unit, or a workbook's, as its own.
    const bool isTyped = cell.kind == CellKind::Text && !given->unit.empty();
    if (!isTyped && (isPerCent(knob.unit) || (!isPlus && mayBeNegativePercent(knob)))) {
        return std::nullopt;
    }
    const std::optional<double> number =
        cell.kind == CellKind::Number ? parseNumber(given->digits)
                                      : typedNumber(percent, given->digits, 1, context.marks);
    if (number && !isPlus && mayBeNegativePercent(knob)) {
        throw InputError(fmt::format("{}: {} may be a value or a change. For the value write {}, "
                                     "and for a change write what it comes to.",
                                     knob.id, inQuotes(cell.text),
                                     spreadsheetNumber(*number * scaleFor(knob, "%").value_or(1))));
    }
    return number;
}

KnobValue cellValue(const Knob& knob, const SheetCell& cell, const CellContext& context)
{
    const auto isDefault = [](std::string_view word) { return equalIgnoringCase(word, "default"); };
    if (isDefault(cell.text) && std::ranges::none_of(knob.options, isDefault)) {
        return knob.defaultValue;
    }
    if (cell.text.starts_with('=')) {
        throw InputError(fmt::format("{}: {} is a formula, and its value is not in the file. Open "
                                     "the file in a spreadsheet and save it as .xlsx, or write the "
                                     "value itself.",
                                     knob.id, inQuotes(cell.text)));
    }
    if (cell.kind == CellKind::Date) {
        throw InputError(fmt::format("{}: the spreadsheet took this for a date or a time. Format "
                                     "the cell as a number, and type the value again.",
                                     knob.id));
    }
    return knob.control == Control::Slider ? numberValue(knob, cell, context)
                                           : checkedValue(knob, cell.text);
}

} // namespace soundcheck
