#include "model/report/chart_table.h"

#include "model/base/text.h"
#include "model/report/cells.h"
#include "model/report/chart_events.h"
#include "model/report/waterfall.h"

#include <algorithm>

namespace soundcheck {
namespace {

Cell positionCell(const Axis& axis, double value)
{
    return axis.categories.empty() ? figureCell(value) : Cell(positionText(axis, value));
}

std::string heading(const Axis& axis, const char* otherwise)
{
    return axis.title().empty() ? otherwise : axis.title();
}

Table heatTable(const Chart& chart)
{
    const HeatMap& map = *chart.heatMap;
    Table table{chart.title,
                {heading(chart.x, "x"), heading(chart.y, "y"), heading(map.value, "Value")}};
    for (int row = 0; row < std::ssize(map.rows); ++row) {
        for (int column = 0; column < std::ssize(map.rows[row]); ++column) {
            table.rows.push_back({positionCell(chart.x, column), positionCell(chart.y, row),
                                  figureCell(map.rows[row][column])});
        }
    }
    return table;
}

} // namespace

Table chartTable(const Chart& chart)
{
    if (chart.heatMap) {
        return heatTable(chart);
    }
    Table table{chart.title,
                {"Series", heading(chart.x, "x"), heading(chart.y, "y"), "Low", "High",
                 "Lower bound", "Note"}};
    for (const ChartSeries& series : chart.series) {
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const ChartPoint point = ownPart(series, index);
            table.rows.push_back({series.name, positionCell(chart.x, point.x),
                                  point.tag == eventTag ? Cell() : positionCell(chart.y, point.y),
                                  figureCell(point.low), figureCell(point.high),
                                  point.atLeast ? "yes" : "no", point.note});
        }
    }
    return table;
}

std::string positionText(const Axis& axis, double value)
{
    if (axis.categories.empty() || !std::isfinite(value)) {
        return roundedNumber(value);
    }
    const double last = static_cast<double>(axis.categories.size()) - 1;
    return axis.categories[static_cast<std::size_t>(std::clamp(std::round(value), 0.0, last))];
}

} // namespace soundcheck
