#include "views/charts/chart_view.h"

#include "views/help/glossary.h"

#include <QApplication>
#include <QMouseEvent>
#include <QToolButton>
#include <QToolTip>

// How a ChartView answers the mouse and the keyboard.
namespace soundcheck {
namespace {

constexpr double zoomPerNotch = 0.8;
constexpr double keyPanPixels = 40;
constexpr double thinnestBox = 8;
constexpr int longestTipLine = 90;

/// The first line is its heading. A tip is HTML, so every line is escaped.
QString tipText(QStringList lines, bool beforeProse = false)
{
    const bool wraps = beforeProse || std::ranges::any_of(lines, [](auto& line) {
                           return line.size() > longestTipLine;
                       });
    for (QString& line : lines) {
        line = line.toHtmlEscaped();
    }
    lines.first() = "<b>" + lines.first() + "</b>";
    return (wraps ? "<p>" : "<p style='white-space:pre'>") + lines.join("<br>") + "</p>";
}

QPoint arrowDirection(int key)
{
    return {(key == Qt::Key_Right) - (key == Qt::Key_Left),
            (key == Qt::Key_Down) - (key == Qt::Key_Up)};
}

} // namespace

void ChartView::mousePressEvent(QMouseEvent* event)
{
    const bool middle = event->button() == Qt::MiddleButton;
    if ((middle || event->button() == Qt::LeftButton) &&
        chartLayout().canvas().contains(event->pos())) {
        const bool pans = middle || event->modifiers().testFlag(Qt::ShiftModifier);
        m_drag = Drag{event->position(), event->position(), pans};
        drawAt(event->position());
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF at = event->position();
    if (!m_drag) {
        hover(pickAt(m_chart, chartLayout(), at), at);
        return;
    }
    m_drag->moved |= (at - m_drag->start).manhattanLength() >= QApplication::startDragDistance();
    if (m_drag->pans) {
        panBy(m_drag->now - at);
    }
    // A quick stroke passes through every place on its way.
    const QLineF stroke(std::exchange(m_drag->now, at), at);
    const int places = 1 + static_cast<int>(std::abs(stroke.dx()) / thinnestBox);
    for (int place = 1; place <= places; ++place) {
        drawAt(stroke.pointAt(1.0 * place / places));
    }
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || drag->pans) {
        return;
    }
    update();
    if (m_dragging == Dragging::Draws) {
        emit drawingFinished();
        return;
    }
    const QRectF box = QRectF(drag->start, event->position()).normalized();
    if (drag->moved && m_dragging == Dragging::Brushes &&
        !event->modifiers().testFlag(Qt::ControlModifier)) {
        emit brushed(chartLayout().toData(box.topLeft()).x(),
                     chartLayout().toData(box.topRight()).x());
        return;
    }
    if (drag->moved) {
        zoomToBox(box);
        return;
    }
    // Both are read first, since a receiver may replace the chart.
    const auto pick = pickAt(m_chart, chartLayout(), drag->start);
    const Range range = chartLayout().view.x;
    const double x = std::clamp(chartLayout().toData(drag->start).x(), range.low, range.high);
    if (pick) {
        activate(*pick);
    }
    emit xClicked(x);
}

void ChartView::mouseDoubleClickEvent(QMouseEvent*)
{
    resetZoom();
}

void ChartView::wheelEvent(QWheelEvent* event)
{
    if (m_chart.strip || !chartLayout().canvas().contains(event->position().toPoint())) {
        event->ignore();
        return;
    }
    zoomAbout(event->position(), std::pow(zoomPerNotch, event->angleDelta().y() / 120.0));
}

void ChartView::keyPressEvent(QKeyEvent* event)
{
    if (const auto action = actionFor(*event)) {
        action();
    } else {
        QWidget::keyPressEvent(event);
    }
}

/// Empty for a key that is not the chart's, which is left to the window's shortcuts.
std::function<void()> ChartView::actionFor(const QKeyEvent& event)
{
    if (event.matches(QKeySequence::Copy)) {
        return [this] { copyChart(m_chart, exportOptions()); };
    }
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return {};
    }
    if (const QPoint arrow = arrowDirection(event.key()); !arrow.isNull()) {
        if (event.modifiers().testFlag(Qt::ShiftModifier)) {
            return [this, arrow] { panBy(arrow * keyPanPixels); };
        }
        if (m_dragging == Dragging::Draws && arrow.y() != 0 && m_hovered) {
            return [this, arrow, pick = *m_hovered] {
                emit nudged(m_chart.series[pick.series].points[pick.point].x, -arrow.y());
                walkTo(pick);
            };
        }
        return [this, arrow] {
            const std::optional<Pick> from = m_hovered ? m_hovered : m_highlighted;
            walkTo(arrow.x() != 0 ? nextPoint(m_chart, from, arrow.x())
                                  : nextSeries(m_chart, from, arrow.y()));
        };
    }
    switch (event.key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return [this] { zoomByKey(0.5); };
    case Qt::Key_Minus:
        return [this] { zoomByKey(2); };
    case Qt::Key_0:
        return [this] { resetZoom(); };
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return [this] { clickHovered(); };
    default:
        return {};
    }
}

void ChartView::setZoom(const Viewport& view)
{
    hover(std::nullopt, {});
    // A strip's axis is shared with the others of its stack.
    if (view == wholeView(m_chart) || m_chart.strip) {
        resetZoom();
        return;
    }
    m_zoom = view;
    m_resetButton->show();
    invalidate();
}

void ChartView::zoomAbout(QPointF pixel, double factor)
{
    const Viewport whole = wholeView(m_chart);
    const Viewport view = chartLayout().view;
    const QPointF about = chartLayout().toData(pixel);
    // Rows of categories stay put: it is the values along them that need room.
    setZoom({zoomed(view.x, about.x(), factor, whole.x),
             zoomed(view.y, about.y(), m_chart.sideways() && factor < 1 ? 1 : factor, whole.y)});
}

void ChartView::zoomByKey(double factor)
{
    const std::optional<Pick> pick = m_hovered;
    zoomAbout(pick ? pixelOf(m_chart, chartLayout(), *pick) : chartLayout().plot.center(), factor);
    walkTo(pick);
}

/// A box that is thin one way zooms only the other way.
void ChartView::zoomToBox(const QRectF& box)
{
    const ChartLayout& layout = chartLayout();
    const Viewport whole = wholeView(m_chart);
    const QPointF from = layout.toData(box.topLeft());
    const QPointF to = layout.toData(box.bottomRight());
    const auto between = [](double a, double b, Range limits) {
        return zoomed({std::min(a, b), std::max(a, b)}, (a + b) / 2, 1, limits);
    };
    setZoom({box.width() < thinnestBox ? layout.view.x : between(from.x(), to.x(), whole.x),
             box.height() < thinnestBox ? layout.view.y : between(from.y(), to.y(), whole.y)});
}

void ChartView::panBy(QPointF pixels)
{
    const ChartLayout& layout = chartLayout();
    const Viewport whole = wholeView(m_chart);
    const QPointF by = layout.toData(pixels) - layout.toData({});
    setZoom({panned(layout.view.x, by.x(), whole.x), panned(layout.view.y, by.y(), whole.y)});
}

void ChartView::drawAt(QPointF pixel)
{
    if (m_dragging == Dragging::Draws && m_drag && !m_drag->pans) {
        const Viewport view = chartLayout().view;
        const QPointF at = chartLayout().toData(pixel);
        emit drawn(at.x(), std::clamp(at.y(), view.y.low, view.y.high));
    }
}

void ChartView::hover(std::optional<Pick> pick, QPointF pixel)
{
    if (std::exchange(m_hovered, pick) == pick) {
        return;
    }
    const bool tagged =
        pick && !m_chart.heatMap && m_chart.series[pick->series].points[pick->point].tag >= 0;
    setCursor(tagged ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (pick) {
        QToolTip::showText(mapToGlobal(pixel.toPoint()), tipText(describe(m_chart, *pick)), this);
    } else {
        QToolTip::hideText();
    }
    update();
}

/// Hovers a point from the keyboard, bringing it into view.
void ChartView::walkTo(std::optional<Pick> pick)
{
    if (!pick) {
        return;
    }
    const QPointF at = pixelOf(m_chart, chartLayout(), *pick);
    if (!QRectF(chartLayout().canvas()).contains(at)) {
        panBy(at - chartLayout().plot.center());
    }
    hover(pick, pixelOf(m_chart, chartLayout(), *pick));
}

void ChartView::clickHovered()
{
    if (const std::optional<Pick> pick = m_hovered) {
        const double x = chartLayout().toData(pixelOf(m_chart, chartLayout(), *pick)).x();
        activate(*pick);
        emit xClicked(x);
    }
}

void ChartView::activate(Pick pick)
{
    emit pointClicked(pick.series, m_chart.heatMap
                                       ? pick.point
                                       : m_chart.series[pick.series].points[pick.point].tag);
}

/// The title and the legend, or an axis' name, in full, since a small chart shortens them, and the
/// meaning of their terms. The plot has tips of its own for the mouse.
void ChartView::explainLabels(const QHelpEvent& event)
{
    const QRect canvas = chartLayout().canvas();
    const bool byKeyboard = hasFocus() && !underMouse();
    QStringList lines;
    if (event.pos().y() < canvas.top() || byKeyboard) {
        lines << QString::fromStdString(m_chart.title);
        for (const ChartSeries* series : legendEntries(m_chart)) {
            lines << QString::fromStdString(series->name);
        }
    } else if (!canvas.contains(event.pos())) {
        const Axis& axis = event.pos().x() < canvas.left() ? m_chart.y : m_chart.x;
        lines << QString::fromStdString(axis.title());
    }
    if (!lines.join(QString()).isEmpty()) {
        const QString terms = termsToolTip(lines.join('\n'), this);
        QToolTip::showText(event.globalPos(), tipText(lines, !terms.isEmpty()) + terms, this);
    }
}

} // namespace soundcheck
