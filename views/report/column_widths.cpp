#include "views/report/column_widths.h"

#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"

#include <QFontMetricsF>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t cellsMeasured = 24;
/// In ems. A longer word is broken rather than crowd out the other columns.
constexpr double longestWord = 15;
/// In ems. A cell this short, such as "47.1 to 49.3", stays on one line, and a longer one is
/// never squeezed narrower.
constexpr double shortCell = 7.5;
/// Headers are a little bolder, and widths are rounded.
constexpr double headerAllowance = 1.05;

std::vector<std::string_view> longestCells(const Table& table, std::size_t column)
{
    std::vector<std::string_view> texts;
    texts.reserve(table.rows.size());
    for (const auto& row : table.rows) {
        texts.emplace_back(cellAt(row, column).text);
    }
    std::ranges::sort(texts, [](std::string_view a, std::string_view b) {
        return a.size() != b.size() ? a.size() > b.size() : a < b;
    });
    texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
    texts.resize(std::min(texts.size(), cellsMeasured));
    return texts;
}

ColumnNeed textNeed(std::string_view raw, const QFontMetricsF& metrics, double unbroken)
{
    const QString text = QString::fromStdString(oneLine(raw));
    ColumnNeed need{unbroken, metrics.horizontalAdvance(text)};
    if (need.most <= unbroken) {
        return {need.most, need.most};
    }
    for (const QString& word : text.split(' ')) {
        need.least = std::max(need.least, metrics.horizontalAdvance(word));
    }
    return need;
}

} // namespace

std::vector<ColumnNeed> columnNeeds(const Table& table, const QFont& font, double padding)
{
    const QFontMetricsF metrics(font);
    const double em = metrics.horizontalAdvance('M') * 1.1;
    std::vector<ColumnNeed> needs;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const ColumnNeed header = textNeed(table.columns[column], metrics, 0);
        ColumnNeed need{header.least * headerAllowance, header.most * headerAllowance};
        for (const std::string_view text : longestCells(table, column)) {
            const ColumnNeed cell = textNeed(text, metrics, shortCell * em);
            need = {std::max(need.least, cell.least), std::max(need.most, cell.most)};
        }
        needs.push_back({std::ceil(std::min(need.least, longestWord * em) + padding),
                         std::ceil(need.most + padding)});
    }
    return needs;
}

double leastWidth(std::span<const ColumnNeed> needs)
{
    return std::accumulate(needs.begin(), needs.end(), 0.0,
                           [](double sum, const ColumnNeed& need) { return sum + need.least; });
}

std::vector<double> shareWidth(std::span<const ColumnNeed> needs, double width)
{
    std::vector<double> widths(needs.size());
    std::vector<std::size_t> order(needs.size());
    std::iota(order.begin(), order.end(), 0);
    const auto wish = [&](std::size_t column) { return needs[column].most - needs[column].least; };
    std::ranges::stable_sort(order, {}, wish);

    // Modest wishes are met in full, so that only columns of prose wrap.
    double spare = std::max(0.0, width - leastWidth(needs));
    auto waiting = static_cast<double>(needs.size());
    for (const std::size_t column : order) {
        const double given = std::min(wish(column), spare / waiting--);
        widths[column] = needs[column].least + given;
        spare -= given;
    }
    for (double& column : widths) {
        column += spare / static_cast<double>(widths.size());
    }
    return widths;
}

} // namespace soundcheck
