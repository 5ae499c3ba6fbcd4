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

/// Words end at anything but a letter, and at a capital as in "perWave".
bool partsWords(const QString& text, qsizetype at)
{
    return at == 0 || at == text.size() || !text[at - 1].isLetter() || !text[at].isLetter() ||
           (text[at - 1].isLower() && text[at].isUpper());
}

/// As if the text were a knob's name.
Match matchIn(const QString& text, const QString& word)
{
    Match best = Match::None;
    for (qsizetype at = -1; (at = text.indexOf(word, at + 1, Qt::CaseInsensitive)) >= 0;) {
        const Match start =
            partsWords(text, at + word.size()) ? Match::WordsOfName : Match::StartsInName;
        best = std::min(best, partsWords(text, at) ? start : Match::InsideWords);
    }
    return best;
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

Match matchOf(const Knob& knob, const QString& search)
{
    const QString id = QString::fromStdString(knob.id);
    const QString label = QString::fromStdString(knob.label);
    if (id.compare(search.trimmed(), Qt::CaseInsensitive) == 0 ||
        label.compare(search.trimmed(), Qt::CaseInsensitive) == 0) {
        return Match::Exact;
    }
    const QString rest = QString::fromStdString(knob.category + " " + knob.help);
    Match worst = Match::WordsOfName;
    for (const QString& word : search.split(' ', Qt::SkipEmptyParts)) {
        worst = std::max(worst, std::min(matchIn(id + " " + label, word),
                                         std::max(matchIn(rest, word), Match::StartsElsewhere)));
    }
    return worst;
}

std::vector<const Knob*> searchKnobs(const std::vector<const Knob*>& knobs, const QString& search)
{
    std::map<Match, std::vector<const Knob*>> byMatch;
    for (const Knob* knob : knobs) {
        byMatch[matchOf(*knob, search)].push_back(knob);
    }
    byMatch.erase(Match::None);
    std::vector<const Knob*> ranked;
    for (const auto& [match, alike] : byMatch) {
        ranked.insert(ranked.end(), alike.begin(), alike.end());
    }
    return ranked;
}

} // namespace soundcheck
