#pragma once

#include "views/timeline/shown_run.h"

#include <QWidget>

namespace soundcheck {

class PlaybackClock;

/// A lane for each run, with its waves, falls, branches and point of no return, under the clock's
/// cursor and the bookmarks. Under each lane are the player's activities, if they are known. A
/// press on a mark goes exactly to it.
class Scrubber : public QWidget {
    Q_OBJECT

public:
    explicit Scrubber(PlaybackClock* clock, QWidget* parent = nullptr);

    void setRuns(std::vector<ShownRun> runs);
    const std::vector<Timesheet>& timesheets() const { return m_timesheets; }
    void setBookmarks(std::vector<Bookmark> bookmarks);

    double xOf(double seconds) const;
    QRectF laneOf(int run) const;
    QRectF activityLaneOf(int run) const;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A moment under the pointer, and what is marked there.
    struct Spot {
        double time = 0;
        QString text;
    };

    bool hasActivities() const;
    double timeAt(double x) const;
    Spot spotAt(QPointF pointer) const;
    void paintLane(QPainter& painter, int run) const;
    void paintActivities(QPainter& painter, int run);
    void paintRuler(QPainter& painter) const;
    void paintBookmarks(QPainter& painter) const;
    void paintCursor(QPainter& painter, double seconds, const QPen& pen) const;

    PlaybackClock* m_clock;
    std::vector<ShownRun> m_runs;
    std::vector<Timesheet> m_timesheets;
    std::vector<std::vector<int>> m_pursuitsByPixel; ///< For each run, worked out when painted.
    std::vector<Bookmark> m_bookmarks;
    std::optional<double> m_hovered; ///< Seconds.
};

} // namespace soundcheck
