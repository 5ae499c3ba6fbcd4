#pragma once

#include "views/charts/chart_export.h"
#include "views/charts/chart_pick.h"

#include <QPixmap>
#include <QWidget>

class QHelpEvent;
class QMenu;
class QToolButton;

namespace soundcheck {

/// A window that keeps charts for its report. Every chart under it offers to be added.
class ChartKeeper {
public:
    virtual ~ChartKeeper() = default;
    virtual void keepChart(Chart chart) = 0;
};

/// Shows any Chart, with hover values, zoom, a time cursor and export.
///
/// The chart is drawn once into a pixmap when it is next shown, so a hidden view costs nothing and
/// the cursor and the hover move over it for the price of a copy.
///
/// The wheel or a dragged box zooms, Shift or the middle button pans, and a double click resets.
/// The arrow keys walk the points, Enter clicks one, + and − zoom, 0 resets, Shift and arrows pan.
class ChartView : public QWidget {
    Q_OBJECT

public:
    static constexpr double staleOpacity = 0.4;

    /// What dragging across it does.
    enum class Dragging {
        Zooms,
        Brushes, ///< See brushed(). With Ctrl it zooms.
        Draws,   ///< See drawn(). Up and Down nudge the point that the keys are on.
    };

    explicit ChartView(QWidget* parent = nullptr);

    /// A zoom is kept while the axes stay the same.
    void setChart(Chart chart);
    const Chart& chart() const { return m_chart; }
    /// Where its parts are at the present size and zoom.
    const ChartLayout& chartLayout() const;

    /// For a chart that stands under the presets' chips, which already name their colours.
    /// An exported picture still names them.
    void leavePresetsOutOfLegend();
    void setDragging(Dragging dragging) { m_dragging = dragging; }
    /// Makes the title a button. `fill` is given its empty menu whenever that opens.
    void offerChoices(const QString& name, const std::function<void(QMenu*)>& fill);
    /// A vertical line at this x, or none.
    void setCursorX(std::optional<double> x);
    /// Rings the point with this tag. A negative one rings none.
    void setHighlightedTag(std::int64_t tag);
    void setStale(bool stale);
    bool isZoomed() const { return m_zoom.has_value(); }
    void resetZoom();

    QSize sizeHint() const override { return {420, 220}; }
    QSize minimumSizeHint() const override { return {170, 120}; }

signals:
    /// For a heat map, the row and the column.
    void pointClicked(int series, qint64 tag);
    void xClicked(double x);
    void brushed(double from, double to);
    void drawn(double x, double y);
    void nudged(double x, int steps);
    void drawingFinished();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        QPointF start;
        QPointF now;
        bool pans = false;
        bool moved = false; ///< Far enough that it is no click.
    };

    // chart_view.cpp
    void makeMenu();
    void placeButtons();
    void invalidate();
    void redraw();
    void paintOverlay(QPainter& painter) const;
    QRect cursorStrip() const;
    ChartExport exportOptions() const;
    void openExportDialog();

    // chart_view_input.cpp
    void setZoom(const Viewport& view);
    void zoomAbout(QPointF pixel, double factor);
    void zoomByKey(double factor);
    void zoomToBox(const QRectF& box);
    void panBy(QPointF pixels);
    void drawAt(QPointF pixel);
    void hover(std::optional<Pick> pick, QPointF pixel);
    void walkTo(std::optional<Pick> pick);
    void clickHovered();
    void activate(Pick pick);
    void explainLabels(const QHelpEvent& event);
    std::function<void()> actionFor(const QKeyEvent& event);

    Chart m_chart;
    mutable std::optional<ChartLayout> m_layout;
    QPixmap m_picture; ///< Null when it has to be drawn again.
    std::optional<Viewport> m_zoom;
    std::optional<double> m_cursorX;
    std::int64_t m_highlightedTag = -1;
    std::optional<Pick> m_highlighted;
    std::optional<Pick> m_hovered;
    std::optional<Drag> m_drag;
    bool m_stale = false;
    bool m_namesPresets = true;
    ChartExport m_export{.density = 2};
    QMenu* m_menu;
    QToolButton* m_menuButton;
    QToolButton* m_resetButton;
    QToolButton* m_titleButton = nullptr;
    Dragging m_dragging = Dragging::Zooms;
};

} // namespace soundcheck
