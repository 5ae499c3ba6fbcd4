#include "views/tables/row_filter.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// The shortest that begins so, which finds "slow" before "slowed speed".
int columnBeginning(const QString& start, const QStringList& columns)
{
    int best = -1;
    for (int column = 0; column < columns.size(); ++column) {
        if (columns[column].startsWith(start, Qt::CaseInsensitive) &&
            (best < 0 || columns[column].size() < columns[best].size())) {
            best = column;
        }
    }
    if (best < 0) {
        throw InputError(fmt::format("No column begins with {}. Filter by a heading, as in {} > 1.",
                                     inQuotes(start.toStdString()),
                                     columns.value(0).toStdString()));
    }
    return best;
}

} // namespace

RowFilter::RowFilter(const QString& text, const QStringList& columns, const QLocale& locale)
{
    // A comma between digits is a decimal mark.
    static const QRegularExpression comma(R"((?<!\d),|,(?!\d))");
    static const QRegularExpression bound(R"(^([^<=>]+?)\s*([<>]=?|=)\s*(.*?)%?$)");
    for (const QString& part : text.split(comma)) {
        const QString term = part.trimmed();
        const QRegularExpressionMatch match = bound.match(term);
        if (!match.hasMatch()) {
            m_names << term;
            continue;
        }
        const int column = columnBeginning(match.captured(1), columns);
        const std::string digits =
            match.captured(3).replace(locale.decimalPoint(), ".").toStdString();
        if (const std::optional<double> number = parseNumber(digits)) {
            m_bounds.push_back({column, match.captured(2), *number});
        } else if (!digits.empty() && digits != "-") {
            throw InputError(
                fmt::format("{} is not a number. End the bound with one.", inQuotes(digits)));
        }
    }
    m_names.removeAll(QString());
}

bool RowFilter::passes(const QString& name, const std::function<double(int)>& numberIn) const
{
    const auto isInName = [&](const QString& part) {
        return name.contains(part, Qt::CaseInsensitive);
    };
    const auto holds = [&](const Bound& bound) {
        const double number = numberIn(bound.column);
        return (number < bound.number && bound.signs.contains('<')) ||
               (number == bound.number && bound.signs.contains('=')) ||
               (number > bound.number && bound.signs.contains('>'));
    };
    return (m_names.isEmpty() || std::ranges::any_of(m_names, isInName)) &&
           std::ranges::all_of(m_bounds, holds);
}

} // namespace soundcheck
