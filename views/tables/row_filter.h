#pragma once

#include <QLocale>
#include <QStringList>

#include <functional>
#include <vector>

namespace soundcheck {

/// Which rows of a table to list. Its text has terms between commas: parts of names, of which a
/// row needs one, and bounds such as "speed > 15", of which it needs all.
class RowFilter {
public:
    RowFilter() = default;
    /// A bound names one of `columns` by its start. Throws an InputError if it names none.
    RowFilter(const QString& text, const QStringList& columns, const QLocale& locale);

    /// `numberIn` gives the row's number in a column, or `missing`.
    bool passes(const QString& name, const std::function<double(int column)>& numberIn) const;

private:
    struct Bound {
        int column = 0;
        QString signs; ///< Each of <, = and > that it allows.
        double number = 0;
    };

    QStringList m_names;
    std::vector<Bound> m_bounds;
};

} // namespace soundcheck
