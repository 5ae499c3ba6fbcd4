#pragma once

#include "model/lab/experiments/slider_response.h"

#include <QWidget>

namespace soundcheck {

class KnobRow;

/// What a slider would do: a small curve under it for each player, on the slider's own scale.
class ResponseStrip : public QWidget {
    Q_OBJECT

public:
    /// Joins the foot of a row that has a slider.
    ResponseStrip(KnobRow* row, SliderResponse response);

    void setResponse(SliderResponse response);
    const SliderResponse& response() const { return m_response; }
    /// Dims the curves, as being of rules that have changed since.
    void setStale(bool stale);
    bool isStale() const { return m_stale; }
    KnobRow* row() const { return m_row; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QPointF placeOf(std::size_t position, double value) const;
    std::size_t nearestTo(double x) const;
    void paintCurve(QPainter& painter, std::size_t player, const QColor& colour) const;
    QString readingAt(std::size_t position) const;

    KnobRow* m_row;
    SliderResponse m_response;
    double m_low = 0; ///< Of all the means.
    double m_high = 0;
    bool m_stale = false;
    std::optional<double> m_pointerX;
};

} // namespace soundcheck
