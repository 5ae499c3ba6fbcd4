#pragma once

#include "model/lab/frame.h"

namespace soundcheck {

/// Where the witch or a creature is. Nothing for other subjects, or if it is not on the map.
std::optional<Point> placeOf(const Frame& frame, const Subject& subject);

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
