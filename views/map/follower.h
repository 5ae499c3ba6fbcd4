#pragma once

#include "model/api/frame.h"

namespace soundcheck {

/// Where a camera looks to keep up with one subject. It trails by a moment, so that a blink or a
/// lunge does not jolt the picture, and stays where the subject was last seen.
class Follower {
public:
    void see(const Frame& frame, const Subject& subject);
    const std::optional<Point>& focus() const { return m_focus; }

private:
    std::optional<Point> m_focus;
    double m_time = 0;
};

} // namespace soundcheck
