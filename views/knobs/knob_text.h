#pragma once

#include "model/knobs/knob.h"

#include <QLocale>
#include <QString>

// Knob values as the window shows and reads them, in the user's locale.
namespace soundcheck {

/// With every digit and no unit: "0.35", "0,35", "on".
QString shownValue(const KnobValue& value, const QLocale& locale);
/// "300 s", "× 1,5".
QString shownWithUnit(const Knob& knob, const KnobValue& value, const QLocale& locale);

/// Reads typed text, with or without the knob's unit. The decimal mark is the locale's or a point.
/// Throws an InputError for a bad value, and for a mark that might be grouping thousands.
KnobValue typedValue(const Knob& knob, const QString& text, const QLocale& locale);

/// A tooltip: the knob's help, id, default, range and role.
QString helpFor(const Knob& knob, const QLocale& locale);

/// How each word of a search is found in a knob's id, label, category or help, the best first.
enum class Match { Exact, WordsOfName, StartsInName, StartsElsewhere, InsideWords, None };

Match matchOf(const Knob& knob, const QString& search);
/// The knobs that match, the best first.
std::vector<const Knob*> searchKnobs(const std::vector<const Knob*>& knobs, const QString& search);

} // namespace soundcheck
