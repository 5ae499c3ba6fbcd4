#include "model/games/coven_rush/states/lookout.h"

namespace soundcheck::states {
namespace {

/// Metres by which a forecast widens the circle, so that rounding never makes it late.
constexpr double slack = 1e-3;
constexpr double longestWait = 1e15; // Steps.

} // namespace

Course::Course(const Creature& creature, Step now)
    : position(creature.position(now)),
      direction(creature.walk.direction),
      metres(creature.walk.metres - creature.walk.covered(creature.walked(now))),
      stride(creature.walk.stride)
{
}

Step Lookout::earliestEntry(const Course& course, Step now) const
{
    const Point offset = m_centre - course.position;
    const double awaySquared = dot(offset, offset);
    const double radius = m_radius + slack;
    if (awaySquared > (radius + course.metres) * (radius + course.metres)) {
        return never;
    }
    if (awaySquared <= radius * radius) {
        return now;
    }
    const double ahead = dot(offset, course.direction);
    const double halfChordSquared = radius * radius - (awaySquared - ahead * ahead);
    if (ahead <= 0 || halfChordSquared < 0 || course.stride <= 0) {
        return never;
    }
    const double toGo = ahead - std::sqrt(halfChordSquared);
    if (toGo > course.metres) {
        return never;
    }
    return now + static_cast<Step>(std::min(toGo / course.stride, longestWait));
}

void Lookout::notice(Handle handle, const Creature& creature, const Course& course, Step now)
{
    if (!isPosted() || creature.species == m_blindTo) {
        return;
    }
    const Step due = earliestEntry(course, now);
    if (due != never) {
        m_visits.push_back({due, handle, creature.leg});
        m_quietUntil = std::min(m_quietUntil, due);
    }
}

std::vector<Handle> Lookout::inside(const std::vector<Creature>& creatures, Step now)
{
    std::vector<Handle> found;
    if (now < m_quietUntil) {
        return found;
    }
    m_quietUntil = never;
    found.reserve(m_visits.size());
    for (std::size_t index = 0; index < m_visits.size();) {
        Visit& visit = m_visits[index];
        if (visit.due <= now) {
            const Creature& creature = creatures[visit.handle];
            if (creature.lot != Lot::Enraged || creature.leg != visit.leg) {
                visit.due = never;
            } else if (distanceSquared(creature.position(now), m_centre) <= m_radius * m_radius) {
                found.push_back(visit.handle);
            } else {
                visit.due = earliestEntry(Course(creature, now), now);
            }
        }
        if (visit.due == never) {
            visit = m_visits.back();
            m_visits.pop_back();
        } else {
            m_quietUntil = std::min(m_quietUntil, visit.due);
            ++index;
        }
    }
    return found;
}

} // namespace soundcheck::states
