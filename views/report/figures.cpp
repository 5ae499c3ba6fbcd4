#include "views/report/figures.h"

#include "views/charts/chart_layout.h"
#include "views/charts/chart_painter.h"
#include "views/map/map_picture.h"

#include <QPainter>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int plotHeight = 280;
constexpr int keyRowHeight = 18;
constexpr int legendEntryWidth = 150;
constexpr int mostLegendRows = 10;
constexpr int categoryHeight = 26;
constexpr int fewHeatRows = 12;
constexpr int tightRowHeight = 19;
constexpr int tallestChart = 760;
/// Room for 32 named rows, on the same page as the findings.
constexpr int tallestHeatMap = 620;
constexpr int narrowestDesk = 480;
/// Height to width. Two such pictures fit on a page with their captions.
constexpr double tallestMapShape = 0.63;

} // namespace

int chartHeight(const Chart& chart, int width)
{
    constexpr int stripHeight = 64;
    if (chart.strip) {
        return stripHeight + (chart.strip->isTop ? stripHeaderHeight : 0) +
               (chart.strip->isBottom ? stripAxisHeight : 0);
    }
    const auto entries = chart.legend.empty()
                             ? std::ranges::count_if(chart.series, &ChartSeries::inLegend)
                             : std::ssize(chart.legend);
    const int perRow = std::max(1, width / legendEntryWidth);
    const int legendRows = std::min<int>((entries + perRow - 1) / perRow, mostLegendRows);
    const int rows = static_cast<int>(chart.y.categories.size());
    // So that the names of a large heat map's columns are on the screen with its cells.
    const int rowHeight = chart.heatMap && rows > fewHeatRows ? tightRowHeight : categoryHeight;
    const int rowsHeight = rowHeight * rows + 3 * categoryHeight;
    return std::min(std::max(plotHeight, rowsHeight) + legendRows * keyRowHeight,
                    chart.heatMap ? tallestHeatMap : tallestChart);
}

int mapHeight(const MapPicture& picture, int width)
{
    const int height = mapPictureHeight(picture, width, picture.framing);
    return width < narrowestDesk ? height : std::min(height, qRound(tallestMapShape * width));
}

bool isFigure(const Block& block)
{
    return std::holds_alternative<Chart>(block) || std::holds_alternative<MapPicture>(block);
}

std::vector<const Block*> figuresOf(const Report& report)
{
    std::vector<const Block*> figures;
    for (const Section& section : report.sections) {
        for (const Block& block : section.blocks) {
            if (isFigure(block)) {
                figures.push_back(&block);
            }
        }
    }
    return figures;
}

std::string figureTitle(const Block& figure)
{
    const auto* chart = std::get_if<Chart>(&figure);
    return chart ? chart->title : std::get<MapPicture>(figure).caption;
}

int figureHeight(const Block& figure, int width)
{
    const auto* chart = std::get_if<Chart>(&figure);
    return chart ? chartHeight(*chart, width) : mapHeight(std::get<MapPicture>(figure), width);
}

void paintFigure(QPainter& painter, const QRect& area, const Block& figure, const Theme& theme)
{
    painter.save();
    painter.setFont(reportFont(13));
    painter.setRenderHint(QPainter::Antialiasing);
    if (const auto* chart = std::get_if<Chart>(&figure)) {
        paintChart(painter, area, *chart, theme);
    } else {
        const auto& picture = std::get<MapPicture>(figure);
        paintMapPicture(painter, area, picture, theme, picture.framing);
    }
    painter.restore();
}

QFont reportFont(int pixels, QFont::Weight weight)
{
    QFont font(QStringList{"Inter", "DejaVu Sans"});
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Inter swaps in special hyphens, colons and brackets, which a PDF reader cannot copy as text.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

} // namespace soundcheck
