#pragma once

#include "views/knobs/gesture.h"
#include "views/knobs/knob_steps.h"

#include <QSlider>

#include <optional>

namespace soundcheck {

/// A slider over a knob's useful range. It can show any number, on a step or not, and marks the
/// baseline's where that differs.
class KnobSlider : public QSlider {
    Q_OBJECT

public:
    explicit KnobSlider(const Knob& knob, QWidget* parent = nullptr);

    void setNumbers(double number, double baseline);
    void setColours(int preset, int baseline);
    /// Where a number lies along the widget. One past the range lies at that end.
    double xOf(double number) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void edited(double number, soundcheck::EditKind kind);
    void dragFinished();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    double numberAt(double x) const;
    std::optional<double> numberForKey(const QKeyEvent& event) const;
    double stepped(int steps) const;
    void propose(double number, EditKind kind);
    void endDrag();

    double m_min;
    double m_max;
    KnobSteps m_steps;
    WheelNotches m_wheel;
    double m_number = 0;
    double m_baseline = 0;
    int m_colour = 0;
    int m_baselineColour = 0;
    std::optional<double> m_grip; ///< During a drag: how far from the handle's middle it is held.
};

} // namespace soundcheck
