#include "views/verdict/interval_plot.h"

#include "model/base/text.h"
#include "views/help/glossary.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QPainter>

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr int plotWidth = 230;
constexpr int leastRowHeight = 14;
constexpr int labelWidth = 46;
constexpr int figureWidth = 66;
constexpr int gap = 8;
constexpr double rowHeight = 16;
constexpr double staleOpacity = 0.4;

/// The range that holds zero and every interval.
std::pair<double, double> rangeOf(const std::vector<FindingRow>& rows)
{
    double least = 0;
    double most = 0;
    for (const FindingRow& row : rows) {
        least = std::fmin(least, std::fmin(row.difference.low, row.difference.mean));
        most = std::fmax(most, std::fmax(row.difference.high, row.difference.mean));
    }
    return least == most ? std::pair(-1.0, 1.0) : std::pair(least, most);
}

} // namespace

IntervalPlot::IntervalPlot(QWidget* parent) : QWidget(parent)
{
    setObjectName("intervalPlot");
    setFixedWidth(plotWidth);
    setFont(smallFont());
    setAccessibleName(tr("Differences with their 95% intervals"));
}

void IntervalPlot::setRows(std::vector<FindingRow> rows, int colour, bool stale, bool isForecast)
{
    m_rows = std::move(rows);
    m_colour = colour;
    m_stale = stale;
    m_isForecast = isForecast;
    std::string tip = "Differences from the baseline. One is real if its 95% interval is clear of "
                      "the upright line.";
    for (const FindingRow& row : m_rows) {
        tip += fmt::format("\n{}: {} ({}), {}", row.label, row.text, intervalText(row.difference),
                           verdictText(row.difference));
    }
    setToolTip(plainToolTip(QString::fromStdString(tip)) +
               termsToolTip(m_rows.size() > 1 ? "interval, skill gap" : "interval", this));
    setAccessibleDescription(QString::fromStdString(tip));
    setMinimumHeight(static_cast<int>(m_rows.size()) * leastRowHeight);
    setVisible(!m_rows.empty());
    update();
}

void IntervalPlot::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(m_stale ? staleOpacity : 1);

    const auto count = static_cast<double>(m_rows.size());
    const double step = std::min(rowHeight, height() / count);
    const QRectF plot(labelWidth + gap, (height() - step * count) / 2,
                      width() - labelWidth - figureWidth - 2 * gap, step * count);
    const auto [least, most] = rangeOf(m_rows);
    const auto xOf = [&](double value) {
        return plot.left() + plot.width() * (value - least) / (most - least);
    };
    painter.setPen(QPen(theme.mutedText, 1));
    painter.drawLine(QLineF(xOf(0), plot.top(), xOf(0), plot.bottom()));

    double top = plot.top();
    for (const auto& [label, difference, text] : m_rows) {
        const double middle = top + step / 2;
        painter.setPen(theme.mutedText);
        painter.drawText(QRectF(0, top, labelWidth, step),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         QString::fromStdString(label));
        painter.setPen(theme.text);
        painter.drawText(QRectF(width() - figureWidth, top, figureWidth, step),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         QString::fromStdString(text));

        const bool real = isClear(difference);
        const QColor colour = real ? theme.colour(m_colour) : theme.mutedText;
        painter.setPen(m_isForecast ? QPen(colour, 1.5, Qt::DotLine)
                                    : QPen(colour, 2.5, Qt::SolidLine, Qt::RoundCap));
        if (!std::isnan(difference.low)) {
            painter.drawLine(QLineF(xOf(difference.low), middle, xOf(difference.high), middle));
        }
        if (!std::isnan(difference.mean)) {
            painter.setPen(QPen(colour, 1.5));
            painter.setBrush(real && !m_isForecast ? colour : theme.card);
            painter.drawEllipse(QPointF(xOf(difference.mean), middle), 3.2, 3.2);
        }
        top += step;
    }
}

} // namespace soundcheck
