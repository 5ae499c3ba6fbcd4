#pragma once

#include "model/knobs/knob.h"

#include <QLocale>
#include <QString>

namespace soundcheck {

/// What is done to each of the selected cells.
struct CellEdit {
    enum class Kind { Set, Add, Percent };

    Kind kind = Kind::Set;
    QString text; ///< The value or the amount, as it was typed.

    /// Reads what is typed into a number's cell: "12", "+5", "+=5", "-=5", "+10%" or "-10%".
    static CellEdit typed(const QString& text);

    /// The knob's checked value after the edit. Throws an InputError that names the knob.
    KnobValue appliedTo(const Knob& knob, const KnobValue& now, const QLocale& locale) const;
};

} // namespace soundcheck
