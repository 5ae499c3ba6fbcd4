#include "views/timeline/scrubber.h"

#include "model/base/text.h"
#include "views/map/drawing.h"
#include "views/map/overlay_painter.h"
#include "views/timeline/activity_lane.h"
#include "views/timeline/playback_clock.h"
#include "views/timeline/run_events.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <map>
#include <utility>

namespace soundcheck {
namespace {

constexpr double sideMargin = 6;
constexpr double bookmarkBand = 6;
constexpr double rulerBand = 12;
constexpr double activityBand = 6;
constexpr double snapPixels = 3;
constexpr double keyStepSeconds = 10;
constexpr double pageSeconds = 300;

bool isMarked(EventRole role)
{
    return role == EventRole::Round || role == EventRole::Loss || role == EventRole::Turning ||
           role == EventRole::Branch || role == EventRole::End;
}

QString stintLine(const std::string& run, const Stint& stint)
{
    return QString::fromStdString(clockTime(stint.from) + " to " + clockTime(stint.to) + ", " +
                                  run + ": " + stint.caption);
}

void paintFall(QPainter& painter, const QRectF& lane, double x, const Theme& theme)
{
    painter.fillRect(QRectF(std::round(x) - 0.75, lane.top() - 1.5, 1.5, lane.height() + 3),
                     theme.enemy);
}

/// A diamond for the point of no return, and a ring for a branch.
void paintMilestone(QPainter& painter, QPointF centre, EventRole role, const Theme& theme)
{
    constexpr double size = 5.5;
    if (role == EventRole::Turning) {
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
    setAccessibleDescription(
        "The arrow keys move ten seconds, or one with Shift, and the page keys five minutes.");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    // At low speeds the cursor stays on one pixel for hundreds of frames.
    connect(clock, &PlaybackClock::timeChanged, this,
            [this, shown = clock->time()](double seconds) mutable {
                if (qRound(xOf(std::exchange(shown, seconds))) != qRound(xOf(seconds))) {
                    update();
                }
            });
}

void Scrubber::setRuns(std::vector<ShownRun> runs)
{
    m_runs = std::move(runs);
    m_timesheets.clear();
    for (const ShownRun& shown : m_runs) {
        m_timesheets.push_back(shown.replay->timesheet());
    }
    m_pursuitsByPixel.assign(m_runs.size(), {});
    updateGeometry();
    update();
}

bool Scrubber::hasActivities() const
{
    return std::ranges::any_of(m_timesheets,
                               [](const Timesheet& sheet) { return !sheet.stints.empty(); });
}

QSize Scrubber::minimumSizeHint() const
{
    constexpr int pitchWithActivities = 16;
    const double lanes = hasActivities() ? pitchWithActivities * std::ssize(m_runs) : 0;
    return {140, std::max(46, qRound(bookmarkBand + lanes + rulerBand))};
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
    const double below = hasActivities() ? activityBand : 0;
    const double thickness = std::clamp(std::round((pitch - below) * 0.55), 3.0, 9.0);
    const double top = std::round(bookmarkBand + pitch * (run + 0.5) - (thickness + below) / 2);
    return {sideMargin, top, xOf(m_runs[run].replay->duration()) - sideMargin, thickness};
}

QRectF Scrubber::activityLaneOf(int run) const
{
    const QRectF lane = laneOf(run);
    return {lane.left(), lane.bottom() + 2, lane.width(), activityBand - 1};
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
        const Stint* stint = stintAt(m_timesheets[run], timeAt(pointer.x()));
        if (stint && activityLaneOf(run).adjusted(0, -1, 0, 2).contains(pointer)) {
            return {timeAt(pointer.x()), stintLine(m_runs[run].run.name, *stint)};
        }
        if (std::abs(pointer.y() - lane.center().y()) > lane.height()) {
            continue;
        }
        for (const Event& event : m_runs[run].replay->events()) {
            if (isMarked(event.kind.role)) {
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
        paintActivities(painter, run);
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
    played.setRight(std::min(lane.right(), std::round(xOf(m_clock->time()))));
    painter.setPen(Qt::NoPen);
    painter.setBrush(mixed(theme.card, colour, 0.27));
    painter.drawRoundedRect(lane, corner, corner);
    painter.setBrush(mixed(theme.card, colour, 0.5));
    painter.drawRoundedRect(played, corner, corner);

    const std::vector<Event>& events = m_runs[run].replay->events();
    double lastWaveX = 0;
    for (const Event& event : events) {
        const double x = xOf(event.time);
        if (event.kind.role == EventRole::Round && x - lastWaveX >= leastWaveGap) {
            painter.fillRect(QRectF(std::round(x), lane.top(), 1, lane.height()), theme.card);
            lastWaveX = x;
        }
    }
    for (const Event& event : events) {
        if (event.kind.role == EventRole::Loss) {
            paintFall(painter, lane, xOf(event.time), theme);
        }
    }
    for (const Event& event : events) {
        if (event.kind.role == EventRole::Turning || event.kind.role == EventRole::Branch) {
            paintMilestone(painter, {xOf(event.time), lane.center().y()}, event.kind.role, theme);
        }
    }
}

void Scrubber::paintActivities(QPainter& painter, int run)
{
    const QRectF lane = activityLaneOf(run);
    const int pixels = std::max(0, qRound(lane.width()));
    std::vector<int>& pursuits = m_pursuitsByPixel[run];
    if (std::ssize(pursuits) != pixels) {
        pursuits = mainPursuits(m_timesheets[run], m_runs[run].replay->duration(), pixels);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        if (pursuits[pixel] >= 0) {
            painter.fillRect(QRectF(lane.left() + pixel, lane.top(), 1, lane.height()).toRect(),
                             pursuitColour(pursuits[pixel]));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void Scrubber::paintRuler(QPainter& painter) const
{
    constexpr double pixelsPerLabel = 100;
    constexpr double longestInSeconds = 180;
    const bool brief = m_clock->duration() <= longestInSeconds;
    const double unit = brief ? 1 : 60;
    const QString origin = brief ? "0 s" : "0 min";
    const double span = m_clock->duration() / unit;
    const double step = roundStepWithin(std::max(1.0, span * pixelsPerLabel / width()));
    for (int tick = 0; tick * step <= span; ++tick) {
        const double x = xOf(tick * step * unit);
        const QRectF box(tick == 0 ? x : x - 15, height() - rulerBand, 30, rulerBand);
        if (box.right() - 6 <= width()) {
            drawLabel(painter, box, tick == 0 ? origin : QString::number(tick * step), mapFont(10),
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
    const double step = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : keyStepSeconds;
    const std::map<int, double> moves{
        {Qt::Key_Left, -step},
        {Qt::Key_Right, step},
        {Qt::Key_PageUp, -pageSeconds},
        {Qt::Key_PageDown, pageSeconds},
        {Qt::Key_Home, -m_clock->duration()},
        {Qt::Key_End, m_clock->duration()},
    };
    if (const auto move = moves.find(event->key()); move != moves.end()) {
        m_clock->setTime(std::min(m_clock->time() + move->second, m_clock->duration()));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace soundcheck
