#pragma once

#include "views/charts/chart_scale.h"
#include "views/theme/theme.h"

#include <QByteArray>
#include <QSize>

#include <array>
#include <functional>

namespace soundcheck {

enum class ChartFormat { Png, Svg, Pdf, Csv };

struct ChartFormatInfo {
    ChartFormat format;
    const char* name;
    const char* extension;
    const char* mimeType;
};

/// In the order of ChartFormat.
constexpr std::array<ChartFormatInfo, 4> chartFormats{{
    {ChartFormat::Png, "PNG", "png", "image/png"},
    {ChartFormat::Svg, "SVG", "svg", "image/svg+xml"},
    {ChartFormat::Pdf, "PDF", "pdf", "application/pdf"},
    {ChartFormat::Csv, "CSV", "csv", "text/csv"},
}};

struct ChartExport {
    ChartFormat format = ChartFormat::Png;
    QSize size{900, 450}; ///< In pixels at 96 to the inch.
    int density = 1;      ///< A PNG has this many pixels to each of those, both ways.
    bool dark = false;
    std::optional<Viewport> zoom; ///< A CSV file holds all the data whatever this is.
};

/// Draws the chart afresh, which only the GUI thread may do. What is left, the slow filling and
/// packing of a bitmap, is returned as work for any thread. It gives the bytes of the file.
std::function<QByteArray()> beginChartExport(const Chart& chart, const ChartExport& options);
/// Both steps at once.
QByteArray exportChart(const Chart& chart, const ChartExport& options);
/// Puts it on the clipboard under its own type, and as an image or as text where it is one.
void copyChart(const Chart& chart, const ChartExport& options);

} // namespace soundcheck
