#pragma once

#include "views/map/camera.h"

#include <QVariantAnimation>

namespace soundcheck {

/// The one camera of all the maps. It follows the action, or tracks one subject, until the user
/// moves it.
class SharedCamera : public QObject {
    Q_OBJECT

public:
    explicit SharedCamera(QObject* parent = nullptr);

    const Camera& camera() const { return m_camera; }
    /// For a map on which the tracked subject is at this place.
    Camera cameraOn(Point place) const;
    bool isFollowing() const { return m_following; }
    const std::optional<Subject>& tracked() const { return m_tracked; }

    /// Where the action is now. While following, the camera glides there; the first time, it jumps.
    void setAction(const Camera& action);
    /// For action that moves a little in every frame, where a glide would only ever start again.
    void driftWith(const Camera& action);
    void follow();
    /// Glides to this extent, while each map closes in on its own copy of the subject.
    void track(const Subject& subject, Point extent);
    /// The user's move, which stops the following and the tracking.
    void moveTo(const Camera& camera);
    /// About the middle, so it goes on tracking.
    void zoom(double factor);

signals:
    void changed();
    void trackingBegan();

private:
    void glideTo(const Camera& goal, int milliseconds);

    Camera m_camera;
    Camera m_glideStart;
    Camera m_glideGoal;
    double m_glideShare = 1;
    std::optional<Camera> m_action;
    bool m_following = true;
    std::optional<Subject> m_tracked;
    QVariantAnimation m_glide;
};

} // namespace soundcheck
