#pragma once

#include "model/api/run_result.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

/// Colours other than the palette's slots, which count from 0.
constexpr int neutralColour = -1;
constexpr int enemyColour = -2;
constexpr int friendlyColour = -3;

struct Axis {
    std::string name;
    std::string unit;
    /// If there are any, position i on the axis is category i.
    std::vector<std::string> categories;
    std::optional<double> min;
    std::optional<double> max;
    /// The few values that were tried along a numeric axis, rising. Its ticks stand at them.
    std::vector<double> rungs;

    /// "Run length (minutes)", but "Waves survived": a name that begins with its unit stands alone.
    std::string title() const;
};

struct ChartPoint {
    double x = 0;
    double y = 0;         ///< `missing` leaves a gap.
    double low = missing; ///< With `high`, a band round a line or a whisker on a bar or marker.
    double high = missing;
    std::string note;      ///< Added to its hover text.
    std::int64_t tag = -1; ///< What a click on it means to the chart's owner, such as a run.
    bool atLeast = false;  ///< The cap cut it short. It is drawn as an arrowhead.
    double start = 0;      ///< Where its bar begins, in a stacked chart.
};

enum class Mark {
    Line,
    Steps,
    Dots,    ///< A cloud of small points.
    Markers, ///< A few large hollow points.
    Bars,
};

enum class Dash { Solid, Dashed, Dotted, DashDot };

struct ChartSeries {
    std::string name;
    Mark mark = Mark::Line;
    int colour = neutralColour;
    Dash dash = Dash::Solid;
    bool faint = false; ///< Thin and pale: context rather than subject.
    bool inLegend = true;
    std::vector<ChartPoint> points;
};

/// A value for each pair of categories on the two axes.
struct HeatMap {
    Axis value;
    std::vector<std::vector<double>> rows; ///< By y, then by x.
    /// If set, the colours run both ways from this value, as for an error or a difference.
    std::optional<double> centre;
    std::vector<std::vector<std::string>> notes; ///< If any, added to each cell's hover text.
};

/// A stretch of the x axis that is shaded and named.
struct ChartZone {
    double from = 0;
    double to = 0;
    std::string label;
    int colour = neutralColour;
};

/// A low chart in a stack that shares one x axis. Its title stands to its left.
struct StackPlace {
    bool isTop = false;    ///< It carries the legend and the zones' names.
    bool isBottom = false; ///< It carries the axis.
};

/// A chart as data. The window and every report draw the same one.
/// Categories or rungs along x go to Qt Charts; heat maps and everything else to QCustomPlot.
struct Chart {
    std::string title;
    Axis x;
    Axis y;
    std::vector<ChartSeries> series;
    std::optional<HeatMap> heatMap;
    /// If there are any, the legend shows these instead of the series: a key to colours and dashes.
    std::vector<ChartSeries> legend;

    /// Its sideways bars lie end to end, each from its point's `start`.
    bool stacked = false;
    std::vector<ChartZone> zones;
    std::optional<StackPlace> strip;

    /// With categories down y alone, x is the value: bars and whiskers lie on their side.
    bool sideways() const { return x.categories.empty() && !y.categories.empty(); }
};

} // namespace soundcheck
