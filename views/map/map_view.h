#pragma once

#include "model/api/replay.h"
#include "model/report/document/report.h"
#include "views/map/fall_layer.h"
#include "views/map/follower.h"
#include "views/map/map_painter.h"

#include <QWidget>

namespace soundcheck {

class SharedCamera;

/// One live map of any model's frames. Drag or use the arrow keys to pan, and the wheel to zoom.
/// A click selects, and a double click on someone asks to follow them. Enter selects the next
/// subject, and Escape none.
class MapView : public QWidget {
    Q_OBJECT

public:
    explicit MapView(SharedCamera* camera, QWidget* parent = nullptr);

    void setName(const std::string& name, int colour);
    void setLook(const Look& look);
    void setFrame(Frame frame);
    const Frame& frame() const { return m_panel.frame; }
    /// Where tooltips get their words.
    void setInspect(std::function<Inspection(const Subject&)> inspect);
    /// While there is one, it is shown in place of the run.
    void setFallLayer(std::optional<FallLayer> layer);
    void setStale(bool stale);

    void setSelection(std::optional<Subject> subject);
    const std::optional<Subject>& selection() const { return m_selection; }

    /// The shared camera, centred on this map's own copy of any subject that it tracks.
    Camera camera() const;
    Projection projection() const;
    const MapPainter& painter() const { return *m_painter; }
    /// As MapPainter::closeness(), for what is showing.
    std::optional<double> closeness() const { return m_painter->closeness(frame(), projection()); }
    QSize minimumSizeHint() const override { return {150, 110}; }
    QSize sizeHint() const override { return {480, 330}; }

signals:
    /// The user chose a subject, or none. The selection changes only through setSelection().
    void subjectChosen(std::optional<soundcheck::Subject> subject);
    void followRequested(soundcheck::Subject subject);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    MapScene scene() const;
    void keepUp();
    void paintRun(QPainter& painter);
    void paintEdge(QPainter& painter) const;
    QString toolTipAt(QPointF pixel) const;
    void pan(QPointF pixels);
    void zoomAbout(QPointF pixel, double factor);
    void chooseNextSubject(int step);

    SharedCamera* m_camera;
    MapPanel m_panel;
    std::function<Inspection(const Subject&)> m_inspect;
    std::optional<FallLayer> m_falls;
    std::optional<Subject> m_selection;
    Follower m_follower;
    bool m_stale = false;

    std::optional<QPointF> m_heldAt; ///< Where the pointer last took hold of the ground.
    bool m_dragging = false;

    std::unique_ptr<MapPainter> m_painter = makeMapPainter({}, Caching::On);
};

} // namespace soundcheck
