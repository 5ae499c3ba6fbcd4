#include "views/tables/named_scatter.h"

#include "views/charts/chart_style.h"
#include "views/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t mostNamedPoints = 60;
constexpr double widestName = 140;

/// To the right of the point, to its left, above it and below it.
std::array<QRectF, 4> placesBeside(QPointF point, QSizeF size)
{
    constexpr double gap = markerSize / 2 + 3;
    const QRectF centred(point - QPointF(size.width(), size.height()) / 2, size);
    const double across = size.width() / 2 + gap;
    const double down = size.height() / 2 + gap;
    return {centred.translated(across, 0), centred.translated(-across, 0),
            centred.translated(0, -down), centred.translated(0, down)};
}

} // namespace

std::vector<NamedScatter::Label> NamedScatter::labels() const
{
    const ChartLayout& layout = chartLayout();
    const QRectF room = layout.canvas();
    const QFontMetricsF metrics(layout.font);
    const int last = static_cast<int>(chart().series.size()) - 1;
    std::vector<Pick> named;
    std::vector<QRectF> taken;
    for (int series = last; series >= 0; --series) {
        const std::size_t count = chart().series[series].points.size();
        for (std::size_t point = 0; point < count && (series == last || count <= mostNamedPoints);
             ++point) {
            const Pick pick{series, static_cast<int>(point)};
            if (const QPointF place = pixelOf(chart(), layout, pick);
                room.contains(place) && named.size() < 2 * mostNamedPoints) {
                named.push_back(pick);
                taken.emplace_back(place - QPointF(markerSize, markerSize) / 2,
                                   QSizeF(markerSize, markerSize));
            }
        }
    }
    std::vector<Label> labels;
    for (const Pick pick : named) {
        const std::string& note = chart().series[pick.series].points[pick.point].note;
        const QString text =
            metrics.elidedText(QString::fromStdString(note), Qt::ElideRight, widestName);
        for (const QRectF& box :
             placesBeside(pixelOf(chart(), layout, pick), metrics.size(Qt::TextSingleLine, text))) {
            const auto isInTheWay = [&](const QRectF& other) { return other.intersects(box); };
            if (room.contains(box) && std::ranges::none_of(taken, isInTheWay)) {
                taken.push_back(box);
                labels.push_back({text, box, pick.series});
                break;
            }
        }
    }
    return labels;
}

void NamedScatter::paintEvent(QPaintEvent* event)
{
    ChartView::paintEvent(event);
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setFont(chartLayout().font);
    for (const Label& label : labels()) {
        painter.fillRect(label.box, theme.card); // Or a line of the grid would strike it through.
        painter.setPen(label.series + 1 == std::ssize(chart().series) ? theme.text
                                                                      : theme.mutedText);
        painter.drawText(label.box, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip,
                         label.text);
    }
}

} // namespace soundcheck
