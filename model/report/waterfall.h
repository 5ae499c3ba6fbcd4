#pragma once

#include "model/report/document/chart.h"

// A waterfall is a series of sideways bars whose dash is Dotted, for the lines that join them. Each
// point holds the running total, and its bar begins where the one before ended. The last is the
// sum, and begins at 0.
namespace soundcheck {

inline ChartSeries waterfallSeries(std::string name, int colourOfSum)
{
    return {std::move(name), Mark::Bars, colourOfSum, Dash::Dotted};
}

inline bool isWaterfall(const ChartSeries& series)
{
    return series.mark == Mark::Bars && series.dash == Dash::Dotted;
}

/// Where the bar of any series begins.
inline double barStart(const ChartSeries& series, std::size_t point)
{
    const bool floats = isWaterfall(series) && point > 0 && point + 1 < series.points.size();
    return floats ? series.points[point - 1].x : series.points[point].start;
}

/// A point as it is read out: for a waterfall, its own step rather than the running total.
inline ChartPoint ownPart(const ChartSeries& series, std::size_t point)
{
    ChartPoint part = series.points[point];
    for (double* value : {&part.x, &part.low, &part.high}) {
        *value -= barStart(series, point);
    }
    return part;
}

} // namespace soundcheck
