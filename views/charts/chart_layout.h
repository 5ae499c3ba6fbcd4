#pragma once

#include "views/charts/chart_legend.h"
#include "views/charts/chart_scale.h"

namespace soundcheck {

/// Where everything of one chart goes, in pixels. It points into that chart.
///
/// The libraries draw the data, and the frame round it is laid out here for both. So the two look
/// alike, fit a small pane, and never see a user's text, which Qt Charts would read as HTML.
struct ChartLayout {
    QFont font;
    QFont titleFont;
    QRectF area;
    QRectF title;
    QString titleText; ///< Shortened to fit. A strip's may have two lines.
    ChartLegend legend;
    QRectF plot;
    Viewport view;
    bool yDownwards = false;  ///< Categories read from the top.
    std::vector<Tick> xTicks; ///< A label may have two lines.
    std::vector<Tick> yTicks;
    double xSlant = 0;     ///< Degrees.
    bool xUpright = false; ///< On end, so that every column of a crowded heat map has its name.
    QString xTitle;
    QString yTitle;

    QPointF toPixel(double x, double y) const;
    QPointF toData(QPointF pixel) const;
    /// The middle of a point's mark, or the end of its bar.
    QPointF placeOf(const Chart& chart, const ChartSeries& series, const ChartPoint& point) const;

    /// The plot with a rim, so that a mark on its edge is drawn whole,
    QRect canvas() const;
    /// and the values at that rectangle's edges.
    Viewport canvasView() const;
};

struct LayoutOptions {
    std::optional<Viewport> zoom;
    double cornerWidth = 0;   ///< Kept clear at the top right, for buttons.
    bool namesPresets = true; ///< Whether the legend says whose each of the palette's colours is.
    QString afterTitle;       ///< Kept even if the title is shortened.
};

ChartLayout layOut(const Chart& chart, const QRect& area, const QFont& font,
                   const LayoutOptions& options = {});

constexpr double labelHeight = 14;
constexpr double labelGap = 6;
/// What the ends of a stack of strips need besides a plot.
constexpr int stripHeaderHeight = 16;
constexpr int stripAxisHeight = 16;

} // namespace soundcheck
