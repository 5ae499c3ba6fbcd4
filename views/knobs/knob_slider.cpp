#include "views/knobs/knob_slider.h"

#include "views/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr double handleRadius = 6.5;
constexpr double focusRadius = 9;
constexpr double trackHeight = 4;
constexpr int stepsInPage = 10;

} // namespace

KnobSlider::KnobSlider(const Knob& knob, QWidget* parent)
    : QSlider(Qt::Horizontal, parent),
      m_min(knob.min),
      m_max(knob.max),
      m_steps(knob)
{
    setFocusPolicy(Qt::StrongFocus);
    setRange(0, m_steps.count());
    // Assistive tools move a slider by its whole-number position.
    connect(this, &QSlider::valueChanged, this, [this](int position) {
        propose(m_steps.nearest(std::lerp(m_min, m_max, 1.0 * position / maximum())),
                EditKind::Step);
    });
}

void KnobSlider::setNumbers(double number, double baseline)
{
    m_number = number;
    m_baseline = baseline;
    const QSignalBlocker blocker(this);
    setValue(qRound(std::clamp((number - m_min) / (m_max - m_min), 0.0, 1.0) * maximum()));
    update();
}

void KnobSlider::setColours(int preset, int baseline)
{
    m_colour = preset;
    m_baselineColour = baseline;
    update();
}

double KnobSlider::xOf(double number) const
{
    const double share = std::clamp((number - m_min) / (m_max - m_min), 0.0, 1.0);
    return std::lerp(focusRadius, width() - focusRadius, share);
}

double KnobSlider::numberAt(double x) const
{
    const double share = (x - focusRadius) / (width() - 2 * focusRadius);
    return m_steps.nearest(std::lerp(m_min, m_max, share));
}

QSize KnobSlider::sizeHint() const
{
    return {160, qRound(2 * focusRadius)};
}

QSize KnobSlider::minimumSizeHint() const
{
    return {60, sizeHint().height()};
}

bool KnobSlider::event(QEvent* event)
{
    // The window's shortcuts for the clock use some of the same keys.
    if (event->type() == QEvent::ShortcutOverride &&
        numberForKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QSlider::event(event);
}

void KnobSlider::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    const double y = height() / 2.0;
    const bool changed = m_number != m_baseline;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.45);

    painter.setPen(QPen(theme.border, trackHeight, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(xOf(m_min), y), QPointF(xOf(m_max), y));

    const QPointF handle(xOf(m_number), y);
    const QColor colour = changed ? theme.colour(m_colour) : theme.mutedText;
    // A hollow handle says that the value lies beyond this end.
    const bool beyond = m_number < m_min || m_number > m_max;
    painter.setPen(QPen(colour, 2));
    painter.setBrush(beyond ? theme.card : colour);
    painter.drawEllipse(handle, handleRadius - 1, handleRadius - 1);

    if (changed) {
        const double x = xOf(m_baseline);
        painter.setPen(QPen(theme.colour(m_baselineColour), 2));
        painter.drawLine(QPointF(x, y - handleRadius), QPointF(x, y + handleRadius));
    }
    if (hasFocus()) {
        painter.setPen(QPen(theme.accent, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(handle, focusRadius - 0.75, focusRadius - 0.75);
    }
}

void KnobSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        event->ignore();
        return;
    }
    // Merely taking hold of the handle must not round a typed value to a step.
    const double offset = event->position().x() - xOf(m_number);
    const bool onHandle = std::abs(offset) <= handleRadius;
    m_grip = onHandle ? offset : 0;
    if (!onHandle) {
        propose(numberAt(event->position().x()), EditKind::Drag);
    }
}

void KnobSlider::mouseMoveEvent(QMouseEvent* event)
{
    if (m_grip) {
        propose(numberAt(event->position().x() - *m_grip), EditKind::Drag);
    }
}

void KnobSlider::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        endDrag();
    }
}

void KnobSlider::keyPressEvent(QKeyEvent* event)
{
    const std::optional<double> number = numberForKey(*event);
    event->setAccepted(number.has_value());
    if (number) {
        propose(*number, EditKind::Step);
    }
}

void KnobSlider::wheelEvent(QWheelEvent* event)
{
    event->setAccepted(hasFocus());
    if (hasFocus()) {
        propose(stepped(m_wheel.take(*event)), EditKind::Step);
    }
}

void KnobSlider::hideEvent(QHideEvent* event)
{
    endDrag();
    QSlider::hideEvent(event);
}

std::optional<double> KnobSlider::numberForKey(const QKeyEvent& event) const
{
    if ((event.modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier) {
        return std::nullopt;
    }
    switch (event.key()) {
    case Qt::Key_Left:
    case Qt::Key_Down:
        return stepped(-1);
    case Qt::Key_Right:
    case Qt::Key_Up:
        return stepped(1);
    case Qt::Key_PageDown:
        return stepped(-stepsInPage);
    case Qt::Key_PageUp:
        return stepped(stepsInPage);
    case Qt::Key_Home:
        return m_min;
    case Qt::Key_End:
        return m_max;
    default:
        return std::nullopt;
    }
}

double KnobSlider::stepped(int steps) const
{
    // A value typed past the range steps back towards it, and does not jump.
    return std::clamp(m_steps.after(m_number, steps), std::min(m_min, m_number),
                      std::max(m_max, m_number));
}

void KnobSlider::propose(double number, EditKind kind)
{
    if (number != m_number) {
        setNumbers(number, m_baseline);
        emit edited(number, kind);
    }
}

void KnobSlider::endDrag()
{
    if (std::exchange(m_grip, std::nullopt)) {
        emit dragFinished();
    }
}

} // namespace soundcheck
