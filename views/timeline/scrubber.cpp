#include "views/timeline/scrubber.h"

#include "model/base/text.h"
#include "views/map/drawing.h"
#include "views/map/map_colours.h"
#include "views/map/overlay_painter.h"
#include "views/timeline/playback_clock.h"
#include "views/timeline/run_events.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace soundcheck {
namespace {

constexpr double sideMargin = 6;
constexpr double bookmarkBand = 6;
constexpr double rulerBand = 12;
constexpr double snapPixels = 3;
constexpr double keyStepSeconds = 10;
constexpr double pageSeconds = 300;

bool isMarked(EventKind kind)
{
    return kind == EventKind::Wave || kind == EventKind::Fall || kind == EventKind::NoReturn ||
           kind == EventKind::Branch || kind == EventKind::End;
}

void paintFall(QPainter& painter, const QRectF& lane, double x, const Theme& theme)
{
    painter.fillRect(QRectF(std::round(x) - 0.75, lane.top() - 1.5, 1.5, lane.height() + 3),
                     theme.enemy);
}

/// A diamond for the point of no return, and a ring for a branch.
void paintMilestone(QPainter& painter, QPointF centre, EventKind kind, const Theme& theme)
{
    constexpr double size = 5.5;
    if (kind == EventKind::NoReturn) {
        painter.setPen(QPen(theme.card, 1));
        painter.setBrush(theme.text);
        painter.drawPolygon(
            QPolygonF{{0, -size}, {size, 0}, {0, size}, {-size, 0}}.translated(centre));
    } else {
        painter.setPen(QPen(theme.accent, 2));
        painter.setBrush(theme.card);
        painter.drawEllipse(centre, size - 1.5, size - 1.5);
    }
}

} // namespace

Scrubber::Scrubber(PlaybackClock* clock, QWidget* parent) : QWidget(parent), m_clock(clock)
{
    setObjectName("scrubber");
    setAccessibleName("Time in the run");
    setAccessibleDescription("The arrow keys move ten seconds, and the page keys five minutes.");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(clock, &PlaybackClock::timeChanged, this, qOverload<>(&QWidget::update));
}

void Scrubber::setRuns(std::vector<ShownRun> runs)
{
    m_runs = std::move(runs);
    update();
}

void Scrubber::setBookmarks(std::vector<Bookmark> bookmarks)
{
    m_bookmarks = std::move(bookmarks);
    update();
}

double Scrubber::xOf(double seconds) const
{
    const double share = m_clock->duration() > 0 ? seconds / m_clock->duration() : 0;
    return sideMargin + share * (width() - 2 * sideMargin);
}

double Scrubber::timeAt(double x) const
{
    return std::clamp((x - sideMargin) / (width() - 2 * sideMargin), 0.0, 1.0) *
           m_clock->duration();
}

QRectF Scrubber::laneOf(int run) const
{
    const double pitch = (height() - bookmarkBand - rulerBand) / static_cast<double>(m_runs.size());
    const double thickness = std::clamp(std::round(pitch * 0.55), 3.0, 9.0);
    const double top = std::round(bookmarkBand + pitch * (run + 0.5) - thickness / 2);
    return {sideMargin, top, xOf(m_runs[run].replay->duration()) - sideMargin, thickness};
}

Scrubber::Spot Scrubber::spotAt(QPointF pointer) const
{
    Spot spot{timeAt(pointer.x()), QString::fromStdString(clockTime(timeAt(pointer.x())))};
    double nearest = snapPixels;
    const auto offer = [&](double time, const auto& describe) {
        if (const double gap = std::abs(xOf(time) - pointer.x()); gap < nearest) {
            nearest = gap;
            spot = {time, describe()};
        }
    };
    for (const Bookmark& bookmark : m_bookmarks) {
        offer(bookmark.time, [&] {
            return QString::fromStdString(clockTime(bookmark.time, 1) +
                                          ", bookmark: " + bookmark.note);
        });
    }
    for (int run = 0; run < std::ssize(m_runs); ++run) {
        const QRectF lane = laneOf(run);
        if (std::abs(pointer.y() - lane.center().y()) > lane.height()) {
            continue;
        }
        for (const Event& event : m_runs[run].replay->events()) {
            if (isMarked(event.kind)) {
                offer(event.time, [&] { return eventLine(m_runs[run].run.name, event); });
            }
        }
    }
    return spot;
}

void Scrubber::paintEvent(QPaintEvent* /*event*/)
{
    if (m_runs.empty()) {
        return;
    }
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRuler(painter);
    for (int run = 0; run < std::ssize(m_runs); ++run) {
        paintLane(painter, run);
    }
    paintBookmarks(painter);
    if (m_hovered) {
        paintCursor(painter, *m_hovered, QPen(theme.mutedText, 1));
    }
    paintCursor(painter, m_clock->time(), QPen(hasFocus() ? theme.accent : theme.text, 2));
}

void Scrubber::paintLane(QPainter& painter, int run) const
{
    constexpr double leastWaveGap = 3;
    const Theme& theme = Theme::current();
    const QRectF lane = laneOf(run);
    const QColor colour = theme.colour(m_runs[run].run.colour);
    const double corner = lane.height() / 2;
    QRectF played = lane;
    played.setRight(std::min(lane.right(), xOf(m_clock->time())));
    painter.setPen(Qt::NoPen);
    painter.setBrush(mixed(theme.card, colour, 0.27));
    painter.drawRoundedRect(lane, corner, corner);
    painter.setBrush(mixed(theme.card, colour, 0.5));
    painter.drawRoundedRect(played, corner, corner);

    const std::vector<Event>& events = m_runs[run].replay->events();
    double lastWaveX = 0;
    for (const Event& event : events) {
        const double x = xOf(event.time);
        if (event.kind == EventKind::Wave && x - lastWaveX >= leastWaveGap) {
            painter.fillRect(QRectF(std::round(x), lane.top(), 1, lane.height()), theme.card);
            lastWaveX = x;
        }
    }
    for (const Event& event : events) {
        if (event.kind == EventKind::Fall) {
            paintFall(painter, lane, xOf(event.time), theme);
        }
    }
    for (const Event& event : events) {
        if (event.kind == EventKind::NoReturn || event.kind == EventKind::Branch) {
            paintMilestone(painter, {xOf(event.time), lane.center().y()}, event.kind, theme);
        }
    }
}

void Scrubber::paintRuler(QPainter& painter) const
{
    constexpr double pixelsPerLabel = 100;
    const double minutes = m_clock->duration() / 60;
    const double step = roundStepWithin(std::max(1.0, minutes * pixelsPerLabel / width()));
    for (int tick = 0; tick * step <= minutes; ++tick) {
        const double x = xOf(tick * step * 60);
        const QRectF box(tick == 0 ? x : x - 15, height() - rulerBand, 30, rulerBand);
        if (box.right() - 6 <= width()) {
            drawLabel(painter, box, tick == 0 ? "0 min" : QString::number(tick * step), mapFont(10),
                      Theme::current().mutedText, tick == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
        }
    }
}

void Scrubber::paintBookmarks(QPainter& painter) const
{
    static const QPolygonF ribbon{{-3.5, 0}, {3.5, 0}, {3.5, 9}, {0, 6}, {-3.5, 9}};
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().accent);
    for (const Bookmark& bookmark : m_bookmarks) {
        painter.drawPolygon(ribbon.translated(xOf(bookmark.time), 0));
    }
}

void Scrubber::paintCursor(QPainter& painter, double seconds, const QPen& pen) const
{
    const double x = std::round(xOf(seconds));
    painter.setPen(pen);
    painter.drawLine(QLineF(x, 3, x, height() - rulerBand));
}

void Scrubber::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_clock->setTime(spotAt(event->position()).time);
    }
}

void Scrubber::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton)) {
        m_hovered.reset();
        QToolTip::hideText();
        m_clock->setTime(timeAt(event->position().x()));
    } else if (!m_runs.empty()) {
        const Spot spot = spotAt(event->position());
        m_hovered = spot.time;
        QToolTip::showText(event->globalPosition().toPoint(),
                           "<nobr>" + spot.text.toHtmlEscaped() + "</nobr>", this);
    }
    update();
}

void Scrubber::leaveEvent(QEvent* /*event*/)
{
    m_hovered.reset();
    update();
}

void Scrubber::keyPressEvent(QKeyEvent* event)
{
    const std::map<int, double> moves{
        {Qt::Key_Left, -keyStepSeconds},      {Qt::Key_Right, keyStepSeconds},
        {Qt::Key_PageUp, -pageSeconds},       {Qt::Key_PageDown, pageSeconds},
        {Qt::Key_Home, -m_clock->duration()}, {Qt::Key_End, m_clock->duration()},
    };
    if (const auto move = moves.find(event->key()); move != moves.end()) {
        m_clock->setTime(std::min(m_clock->time() + move->second, m_clock->duration()));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace soundcheck
