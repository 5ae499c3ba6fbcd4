#include "views/knobs/response_strip.h"

#include "model/base/text.h"
#include "model/report/chart_parts.h"
#include "views/charts/chart_style.h"
#include "views/charts/chart_view.h"
#include "views/knobs/knob_row.h"
#include "views/knobs/knob_slider.h"
#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QLayout>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int plotTop = 4;
constexpr int plotHeight = 50;
constexpr int captionHeight = 19;
constexpr double dotRadius = 2.5;

} // namespace

ResponseStrip::ResponseStrip(KnobRow* row, SliderResponse response) : QWidget(row), m_row(row)
{
    setObjectName(row->objectName() + ":response");
    setAccessibleName(tr("What %1 would do").arg(QString::fromStdString(row->knob().label)));
    setFixedHeight(plotTop + plotHeight + captionHeight);
    setFont(smallFont());
    setMouseTracking(true);
    setResponse(std::move(response));
    row->layout()->addWidget(this);
    row->slider()->installEventFilter(this);
}

void ResponseStrip::setResponse(SliderResponse response)
{
    m_response = std::move(response);
    m_low = m_high = missing;
    for (const std::vector<Summary>& curve : m_response.curves) {
        for (const Summary& summary : curve) {
            m_low = std::fmin(m_low, summary.mean);
            m_high = std::fmax(m_high, summary.mean);
        }
    }
    const QString what = tr("%1 along this slider, on %2%3")
                             .arg(QString::fromStdString(axisFor(m_response.metric).title()),
                                  QString::fromStdString(counted(m_response.seeds, "seed")),
                                  m_response.final ? QString() : tr(" so far"));
    setToolTip(plainToolTip(what));
    setAccessibleDescription(
        QStringList{what, readingAt(0), readingAt(m_response.positions.size() - 1)}.join(". "));
    setStale(false);
}

void ResponseStrip::setStale(bool stale)
{
    m_stale = stale;
    update();
}

bool ResponseStrip::eventFilter(QObject* watched, QEvent* event)
{
    // The handle may have moved, and the mark follows it.
    if (event->type() == QEvent::Paint) {
        update();
    }
    return QWidget::eventFilter(watched, event);
}

void ResponseStrip::mouseMoveEvent(QMouseEvent* event)
{
    m_pointerX = event->position().x();
    update();
}

void ResponseStrip::leaveEvent(QEvent* /*event*/)
{
    m_pointerX.reset();
    update();
}

QPointF ResponseStrip::placeOf(std::size_t position, double value) const
{
    const double share = m_high > m_low ? (value - m_low) / (m_high - m_low) : 0.5;
    return {m_row->slider()->xOf(m_response.positions[position]),
            plotTop + plotHeight * (1 - std::clamp(share, 0.0, 1.0))};
}

std::size_t ResponseStrip::nearestTo(double x) const
{
    const std::vector<double>& positions = m_response.positions;
    const auto distance = [&](double number) { return std::abs(m_row->slider()->xOf(number) - x); };
    return std::ranges::min_element(positions, {}, distance) - positions.begin();
}

QString ResponseStrip::readingAt(std::size_t position) const
{
    QStringList parts;
    for (std::size_t player = 0; player < m_response.players.size(); ++player) {
        const Summary& summary = m_response.curves[player][position];
        const std::string name =
            m_response.players.size() > 1 ? m_response.players[player].id + " " : "";
        parts << QString::fromStdString(name) + (summary.atLeast ? "≥" : "") +
                     QString::fromStdString(roundedNumber(pointFor(0, summary).y));
    }
    // A rough curve must not pass for the mean, and there is room for only one of the two.
    const std::string basis = m_response.final ? unitOf(m_response.metric)
                                               : "(" + counted(m_response.seeds, "seed") + ")";
    return tr("At %1: %2 %3")
        .arg(shownValue(m_response.positions[position], locale()), parts.join(", "),
             QString::fromStdString(basis));
}

void ResponseStrip::paintCurve(QPainter& painter, std::size_t player, const QColor& colour) const
{
    const std::vector<Summary>& curve = m_response.curves[player];
    QColor pale = colour;
    pale.setAlphaF(0.22F);
    QPen pen = linePen({.dash = playerDash(player, m_response.curves.size())}, Theme::current());
    pen.setColor(colour);
    pen.setWidthF(1.4);
    // A value that cannot be played leaves a gap.
    for (std::size_t first = 0; first < curve.size(); ++first) {
        QPolygonF line;
        QPolygonF band;
        for (; first < curve.size() && curve[first].count > 0; ++first) {
            const Summary& summary = curve[first];
            line << placeOf(first, summary.mean);
            band.prepend(placeOf(first, std::fmin(summary.low, summary.mean)));
            band.append(placeOf(first, std::fmax(summary.high, summary.mean)));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(pale);
        painter.drawPolygon(band);
        painter.setPen(pen);
        painter.drawPolyline(line);
    }
}

void ResponseStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    const QColor colour = theme.colour(m_row->state().colour);
    const double handle = m_row->slider()->xOf(std::get<double>(m_row->state().value));
    const std::size_t read = nearestTo(m_pointerX.value_or(handle));
    const QRectF plot(
        QPointF(placeOf(0, 0).x(), plotTop),
        QPointF(placeOf(m_response.positions.size() - 1, 0).x(), plotTop + plotHeight));

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(m_stale ? ChartView::staleOpacity : 1);
    painter.fillRect(plot.adjusted(0, -2, 0, 2), theme.field);
    painter.setPen(QPen(theme.border, 1));
    painter.drawLine(QPointF(handle, 0), QPointF(handle, plot.bottom() + 2));
    for (std::size_t player = 0; player < m_response.curves.size(); ++player) {
        paintCurve(painter, player, colour);
        if (const Summary& summary = m_response.curves[player][read]; summary.count > 0) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme.text);
            painter.drawEllipse(placeOf(read, summary.mean), dotRadius, dotRadius);
        }
    }
    painter.setPen(theme.mutedText);
    const QRectF caption(plot.left(), plot.bottom() + 3, plot.width(), captionHeight - 3);
    const QString text = m_low == m_high && m_response.final && !m_pointerX
                             ? tr("Flat all along. %1").arg(readingAt(read))
                             : readingAt(read);
    const QString scale =
        m_high > m_low
            ? QString::fromStdString(roundedNumber(m_low) + " to " + roundedNumber(m_high))
            : "";
    constexpr int apart = 10;
    const int room = qRound(caption.width());
    if (fontMetrics().horizontalAdvance(text + scale) + apart <= room) {
        painter.drawText(caption, Qt::AlignRight | Qt::AlignVCenter, scale);
    }
    painter.drawText(caption, Qt::AlignLeft | Qt::AlignVCenter,
                     fontMetrics().elidedText(text, Qt::ElideRight, room));
}

} // namespace soundcheck
