#include "views/map/shared_camera.h"

#include <cmath>
#include <utility>

namespace soundcheck {
namespace {

constexpr int glideMilliseconds = 280;
constexpr int diveMilliseconds = 650;

/// The share of the way at which a zoom that looks steady has done `progress` of its work.
double steadyShare(const Camera& from, const Camera& to, double progress)
{
    const double ratio = length(to.extent) / length(from.extent);
    return std::abs(ratio - 1) < 1e-3 ? progress : (std::pow(ratio, progress) - 1) / (ratio - 1);
}

} // namespace

SharedCamera::SharedCamera(QObject* parent) : QObject(parent)
{
    m_glide.setStartValue(0.0);
    m_glide.setEndValue(1.0);
    m_glide.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glide, &QVariantAnimation::valueChanged, this, [this](const QVariant& progress) {
        if (m_glide.state() != QAbstractAnimation::Running) {
            return;
        }
        m_glideShare = steadyShare(m_glideStart, m_glideGoal, progress.toDouble());
        m_camera = {between(m_glideStart.centre, m_glideGoal.centre, m_glideShare),
                    between(m_glideStart.extent, m_glideGoal.extent, m_glideShare)};
        emit changed();
    });
}

Camera SharedCamera::cameraOn(Point place) const
{
    return m_tracked ? Camera{between(m_camera.centre, place, m_glideShare), m_camera.extent}
                     : m_camera;
}

void SharedCamera::setAction(const Camera& action)
{
    const std::optional<Camera> before = std::exchange(m_action, action);
    if (!m_following || before == action) {
        return;
    }
    if (before) {
        glideTo(action, glideMilliseconds);
    } else {
        m_camera = action;
        emit changed();
    }
}

void SharedCamera::driftWith(const Camera& action)
{
    m_action = action;
    if (!m_following) {
        return;
    }
    m_glideGoal = action;
    if (m_glide.state() != QAbstractAnimation::Running && m_camera != action) {
        m_camera = action;
        emit changed();
    }
}

void SharedCamera::follow()
{
    m_following = true;
    m_tracked.reset();
    if (m_action) {
        glideTo(*m_action, glideMilliseconds);
    }
    emit changed();
}

void SharedCamera::track(const Subject& subject, Point extent)
{
    m_following = false;
    m_tracked = subject;
    emit trackingBegan();
    glideTo({m_camera.centre, extent}, diveMilliseconds);
    emit changed();
}

void SharedCamera::moveTo(const Camera& camera)
{
    m_glide.stop();
    m_following = false;
    m_tracked.reset();
    m_camera = camera;
    emit changed();
}

void SharedCamera::zoom(double factor)
{
    m_glide.stop();
    m_glideShare = 1;
    m_following = false;
    m_camera = m_camera.zoomed(factor, m_camera.centre);
    emit changed();
}

void SharedCamera::glideTo(const Camera& goal, int milliseconds)
{
    m_glide.stop();
    m_glideStart = m_camera;
    m_glideGoal = goal;
    m_glideShare = 0;
    m_glide.setDuration(milliseconds);
    m_glide.start();
}

} // namespace soundcheck
