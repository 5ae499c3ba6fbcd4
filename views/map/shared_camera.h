#pragma once

#include "views/map/camera.h"

#include <QVariantAnimation>

namespace soundcheck {

/// The one camera of all the maps. It follows the action until the user moves it.
class SharedCamera : public QObject {
    Q_OBJECT

public:
    explicit SharedCamera(QObject* parent = nullptr);

    const Camera& camera() const { return m_camera; }
    bool isFollowing() const { return m_following; }

    /// Where the action is now. While following, the camera glides there; the first time, it jumps.
    void setAction(const Camera& action);
    void follow();
    /// The user's move, which stops the following.
    void moveTo(const Camera& camera);
    void zoom(double factor) { moveTo(m_camera.zoomed(factor, m_camera.centre)); }

signals:
    void changed();

private:
    void glide();

    Camera m_camera;
    Camera m_glideStart;
    std::optional<Camera> m_action;
    bool m_following = true;
    QVariantAnimation m_glide;
};

} // namespace soundcheck
