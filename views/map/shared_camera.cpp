#include "views/map/shared_camera.h"

namespace soundcheck {
namespace {

constexpr int glideMilliseconds = 280;

Point between(Point from, Point to, double share)
{
    return from * (1 - share) + to * share;
}

} // namespace

SharedCamera::SharedCamera(QObject* parent) : QObject(parent)
{
    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setDuration(glideMilliseconds);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& progress) {
        const double share = progress.toDouble();
        m_camera = {between(m_glideStart.centre, m_action->centre, share),
                    between(m_glideStart.extent, m_action->extent, share)};
        emit changed();
    });
}

void SharedCamera::setAction(const Camera& action)
{
    const std::optional<Camera> before = std::exchange(m_action, action);
    if (!m_following || before == action) {
        return;
    }
    if (before) {
        glide();
    } else {
        m_camera = action;
        emit changed();
    }
}

void SharedCamera::follow()
{
    m_following = true;
    if (m_action) {
        glide();
    }
    emit changed();
}

void SharedCamera::moveTo(const Camera& camera)
{
    m_glide.stop();
    m_following = false;
    m_camera = camera;
    emit changed();
}

void SharedCamera::glide()
{
    m_glide.stop();
    m_glideStart = m_camera;
    m_glide.start();
}

} // namespace soundcheck
