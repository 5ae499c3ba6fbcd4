#include "views/knobs/knob_steps.h"

#include "model/base/text.h"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int mostDecimals = 15;
constexpr double mostSteps = 1e6;
/// In steps: what division can leave over from a value that is on a stop.
constexpr double slack = 1e-7;

double roundedTo(double value, int decimals)
{
    return parseNumber(fixedNumber(value, decimals)).value_or(value);
}

int decimalsOf(double value)
{
    int decimals = 0;
    while (decimals < mostDecimals && roundedTo(value, decimals) != value) {
        ++decimals;
    }
    return decimals;
}

/// A row need not give a step. It then gets a power of ten, near a hundredth of its range.
double stepOf(const Knob& knob)
{
    if (knob.step > 0) {
        return knob.step;
    }
    const double range = knob.max - knob.min;
    const double step = range > 0 ? std::pow(10, std::round(std::log10(range / 100))) : 1;
    return knob.whole ? std::max(step, 1.0) : step;
}

} // namespace

KnobSteps::KnobSteps(const Knob& knob)
    : m_min(knob.min),
      m_max(std::max(knob.min, knob.max)),
      m_step(stepOf(knob)),
      m_decimals(std::max(decimalsOf(m_min), decimalsOf(m_step)))
{
}

int KnobSteps::count() const
{
    return static_cast<int>(std::min(std::ceil((m_max - m_min) / m_step - slack), mostSteps));
}

double KnobSteps::nearest(double value) const
{
    if (value >= m_max) {
        return m_max;
    }
    return std::clamp(stop(std::round((value - m_min) / m_step)), m_min, m_max);
}

double KnobSteps::after(double value, int steps) const
{
    if (steps == 0) {
        return value;
    }
    const double place = (value - m_min) / m_step;
    return stop((steps > 0 ? std::floor(place + slack) : std::ceil(place - slack)) + steps);
}

double KnobSteps::stop(double index) const
{
    return roundedTo(m_min + index * m_step, m_decimals);
}

int WheelNotches::take(const QWheelEvent& event)
{
    m_angle += event.angleDelta().y();
    const int notches = m_angle / QWheelEvent::DefaultDeltasPerStep;
    m_angle %= QWheelEvent::DefaultDeltasPerStep;
    return notches;
}

} // namespace soundcheck
