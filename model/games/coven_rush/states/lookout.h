#pragma once

#include "model/games/coven_rush/states/creature.h"

namespace soundcheck::states {

constexpr int noSpecies = -1;

/// What is left of an enraged creature's walk.
struct Course {
    Course(const Creature& creature, Step now);

    Point position;
    Point direction;
    double metres;
    double stride;
};

/// Answers "which enraged creatures are in this circle?" without looking at them all.
///
/// Walks are straight and a fight only delays them, so the lookout need be told of each walk just
/// once, as it begins. It keeps those that will cross the circle, each with the earliest step at
/// which it could, and looks at nothing before that step.
class Lookout {
public:
    Lookout() = default;
    Lookout(Point centre, double radius, int blindTo = noSpecies)
        : m_centre(centre),
          m_radius(radius),
          m_blindTo(blindTo)
    {
    }

    Point centre() const { return m_centre; }
    /// False for one that was never given a circle.
    bool isPosted() const { return m_radius >= 0; }
    /// The circle is empty at every step before this one.
    Step quietUntil() const { return m_quietUntil; }

    void notice(Handle handle, const Creature& creature, const Course& course, Step now);
    /// Those in the circle as step `now` begins, in no particular order.
    std::vector<Handle> inside(const std::vector<Creature>& creatures, Step now);

private:
    struct Visit {
        Step due = 0;
        Handle handle = 0;
        int leg = 0;
    };

    Step earliestEntry(const Course& course, Step now) const;

    Point m_centre;
    double m_radius = -1;
    int m_blindTo = noSpecies;
    Step m_quietUntil = never;
    std::vector<Visit> m_visits;
};

} // namespace soundcheck::states
