#include "views/tables/cell_edit.h"

#include "model/knobs/knob_settings.h"
#include "views/knobs/knob_text.h"

#include <limits>

namespace soundcheck {

CellEdit CellEdit::typed(const QString& text)
{
    const QString typing = text.trimmed().replace(u'−', u'-');
    const bool isSigned = typing.startsWith('+') || typing.startsWith('-');
    if (!isSigned) {
        return {Kind::Set, text};
    }
    const bool hasEquals = typing.mid(1).startsWith('=');
    const QString amount = typing.front() + typing.mid(hasEquals ? 2 : 1).trimmed();
    if (typing.endsWith('%')) {
        return {Kind::Percent, amount};
    }
    return {hasEquals || typing.startsWith('+') ? Kind::Add : Kind::Set, amount};
}

KnobValue CellEdit::appliedTo(const Knob& knob, const KnobValue& now, const QLocale& locale) const
{
    if (kind == Kind::Set) {
        return typedValue(knob, text, locale);
    }
    const Knob anyNumber{.id = knob.id,
                         .defaultValue = 10.0,
                         .lowLimit = std::numeric_limits<double>::lowest(),
                         .highLimit = std::numeric_limits<double>::max(),
                         .unit = kind == Kind::Percent ? "%" : knob.unit};
    const double amount = std::get<double>(typedValue(anyNumber, text, locale));
    return kind == Kind::Percent ? changedByPercent(knob, now, amount)
                                 : changedByAmount(knob, now, amount);
}

} // namespace soundcheck
