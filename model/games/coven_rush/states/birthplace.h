#pragma once

#include "model/games/coven_rush/states/creature.h"
#include "model/games/coven_rush/world/population.h"

namespace soundcheck::states {

/// Where one area's wild creatures stand, and their pace. It is worked out only when an area wakes
/// or is drawn, since nothing else depends on it.
class Birthplace {
public:
    Birthplace(const Rules& rules, const Forest& forest, Seed seed, int area);

    Resident of(const Birth& birth) const;

private:
    std::vector<Resident> m_residents;
    Draw m_draw;
    Point m_site;
    double m_radius;
    double m_pace;
};

} // namespace soundcheck::states
