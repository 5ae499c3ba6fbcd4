#include "model/lab/watching/fall_map.h"

#include "model/lab/statistics.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace soundcheck {
namespace {

/// Rows of hexagons lie this many widths apart, and every other one is shifted by half a width.
constexpr double rowPitch = std::numbers::sqrt3 / 2;

struct CellKey {
    long row = 0;
    long column = 0;

    auto operator<=>(const CellKey&) const = default;
};

double shiftOf(long row)
{
    return row % 2 == 0 ? 0 : 0.5;
}

Point centreOf(CellKey cell)
{
    return {static_cast<double>(cell.column) + shiftOf(cell.row),
            static_cast<double>(cell.row) * rowPitch};
}

/// The cell with the nearest centre to a place that is measured in widths.
CellKey cellAt(Point place)
{
    const auto nearestIn = [&](long row) {
        return CellKey{row, std::lround(place.x - shiftOf(row))};
    };
    const long rowAbove = std::lround(std::floor(place.z / rowPitch));
    const CellKey above = nearestIn(rowAbove);
    const CellKey below = nearestIn(rowAbove + 1);
    return distance(place, centreOf(above)) <= distance(place, centreOf(below)) ? above : below;
}

} // namespace

FallMap fallMapOf(const Batch& batch, double cellWidth)
{
    std::map<CellKey, std::vector<double>> minutesByCell;
    for (const RunDetail& run : batch.details) {
        for (const Fall& fall : run.falls) {
            minutesByCell[cellAt(fall.position * (1 / cellWidth))].push_back(fall.minute);
        }
    }
    const auto runs = std::ssize(batch.details);
    const auto failed = std::ranges::count_if(
        batch.failures, [runs](const RunFailure& failure) { return failure.run < runs; });
    FallMap map{.cellWidth = cellWidth, .runs = static_cast<int>(runs - failed)};
    for (const auto& [cell, minutes] : minutesByCell) {
        map.cells.push_back({.centre = centreOf(cell) * cellWidth,
                             .count = static_cast<int>(minutes.size()),
                             .medianMinute = quantile(minutes, 0.5)});
    }
    return map;
}

} // namespace soundcheck
