#include "views/knobs/gesture.h"

namespace soundcheck {
namespace {

/// Longer than the wait before a held key starts to repeat.
constexpr int pauseThatEndsSteps = 900;

int lastGestureId = 0;

} // namespace

Gestures::Gestures(QObject* parent) : QObject(parent)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseThatEndsSteps);
    connect(&m_pause, &QTimer::timeout, this, &Gestures::finish);
}

int Gestures::join(const std::string& knob, EditKind kind)
{
    if (knob != m_knob || kind != m_kind || kind == EditKind::Single) {
        finish();
    }
    if (m_id == 0) {
        m_id = ++lastGestureId;
        m_knob = knob;
        m_kind = kind;
    }
    if (kind == EditKind::Step) {
        m_pause.start();
    }
    return m_id;
}

void Gestures::finish()
{
    m_pause.stop();
    if (std::exchange(m_id, 0) != 0) {
        emit finished();
    }
}

void Gestures::interruptSteps()
{
    if (m_kind == EditKind::Step) {
        m_knob.clear();
    }
}

} // namespace soundcheck
