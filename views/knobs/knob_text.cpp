#include "views/knobs/knob_text.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

QString withLocalMark(QString number, const QLocale& locale)
{
    return number.replace('.', locale.decimalPoint());
}

QString withoutUnit(const Knob& knob, const QString& text)
{
    static const QRegularExpression timesSign(QStringLiteral("^[×xX*]|[×xX]$"));
    const QString unit = QString::fromStdString(knob.unit);
    QString number = text.trimmed();
    if (knob.unit == "×") {
        number.remove(timesSign);
    } else if (number.endsWith(unit, Qt::CaseInsensitive)) {
        number.chop(unit.size());
    }
    return number.trimmed();
}

/// Where a point groups thousands, 1.500 has two readings.
void refuseGroupingPoint(const Knob& knob, const QString& number, const QLocale& locale)
{
    static const QRegularExpression grouped(QStringLiteral("^[-+−]?[1-9][0-9]{0,2}\\.[0-9]{3}$"));
    if (locale.groupSeparator() == "." && grouped.match(number).hasMatch()) {
        throw InputError(fmt::format("{}: {} can be read in two ways. Write {} or {}.", knob.id,
                                     inQuotes(number.toStdString()),
                                     QString(number).remove('.').toStdString(),
                                     withLocalMark(number, locale).toStdString()));
    }
}

QString rangeText(const Knob& knob, const QLocale& locale)
{
    if (knob.control == Control::Dropdown) {
        return QString::fromStdString("Options: " + join(knob.options, ", "));
    }
    if (knob.control != Control::Slider) {
        return {};
    }
    const QString limits =
        shownValue(knob.lowLimit, locale) + " to " + shownValue(knob.highLimit, locale);
    if (knob.min == knob.max || (knob.min == knob.lowLimit && knob.max == knob.highLimit)) {
        return "Range: " + limits;
    }
    return QString("Range: %1 to %2, or type %3")
        .arg(shownValue(knob.min, locale), shownValue(knob.max, locale), limits);
}

QString roleText(const Knob& knob)
{
    constexpr std::array roles{"A game rule", "Part of how the player plays",
                               "An assumption of the model", "Display only: it changes no result"};
    return QString(roles.at(static_cast<std::size_t>(knob.role))) +
           (knob.midRun ? ", which a branch may change" : "");
}

} // namespace

QString shownValue(const KnobValue& value, const QLocale& locale)
{
    return shownWithUnit({}, value, locale);
}

QString shownWithUnit(const Knob& knob, const KnobValue& value, const QLocale& locale)
{
    QString text = QString::fromStdString(valueWithUnit(knob, value));
    if (std::holds_alternative<double>(value)) {
        const QString number = QString::fromStdString(valueText(value));
        text.replace(number, withLocalMark(number, locale));
    }
    return text;
}

KnobValue typedValue(const Knob& knob, const QString& text, const QLocale& locale)
{
    if (knob.control != Control::Slider) {
        return checkedValue(knob, text.toStdString());
    }
    const QString number = withoutUnit(knob, text);
    refuseGroupingPoint(knob, number, locale);
    const auto parsed =
        parseNumber(QString(number).replace(locale.decimalPoint(), ".").toStdString());
    return parsed ? checkedValue(knob, *parsed) : checkedValue(knob, number.toStdString());
}

QString helpFor(const Knob& knob, const QLocale& locale)
{
    QStringList facts{"Id: " + QString::fromStdString(knob.id),
                      "Default: " + shownWithUnit(knob, knob.defaultValue, locale),
                      rangeText(knob, locale), roleText(knob)};
    facts.removeAll(QString());
    return QString("<p><b>%1</b><br>%2</p><p>%3</p>")
        .arg(QString::fromStdString(knob.label).toHtmlEscaped(),
             QString::fromStdString(knob.help).toHtmlEscaped(),
             facts.join('\n').toHtmlEscaped().replace('\n', "<br>"));
}

bool matchesSearch(const Knob& knob, const QString& search)
{
    const QString text =
        QString::fromStdString(join({knob.id, knob.label, knob.category, knob.help}, " "));
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
    });
}

} // namespace soundcheck
