#include "views/map/follower.h"

#include "views/map/camera.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr double trailSeconds = 0.1;

} // namespace

void Follower::see(const Frame& frame, const Subject& subject)
{
    const std::optional<Point> place = placeOf(frame, subject);
    if (!place) {
        return;
    }
    // The same moment again is another run's, or the last frame of one that has ended.
    const double elapsed = std::abs(frame.time - m_time);
    const double share = elapsed > 0 ? 1 - std::exp(-elapsed / trailSeconds) : 1;
    m_focus = between(m_focus.value_or(*place), *place, share);
    m_time = frame.time;
}

} // namespace soundcheck
