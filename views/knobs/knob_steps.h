#pragma once

#include "model/knobs/knob.h"

class QWheelEvent;

namespace soundcheck {

/// The values that a slider stops at: clean decimals, a step apart from the start of its range.
class KnobSteps {
public:
    explicit KnobSteps(const Knob& knob);

    /// How many steps span the slider's range.
    int count() const;
    /// The stop nearest to `value` within the slider's range.
    double nearest(double value) const;
    /// The stop that is `steps` away, with no regard to range. From between two stops, the first
    /// step goes to the neighbour.
    double after(double value, int steps) const;

private:
    double stop(double index) const;

    double m_min;
    double m_max;
    double m_step;
    int m_decimals;
};

/// Counts whole notches of a wheel, gathering the small turns that a touchpad sends.
class WheelNotches {
public:
    int take(const QWheelEvent& event);

private:
    int m_angle = 0;
};

} // namespace soundcheck
