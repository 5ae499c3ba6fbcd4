#pragma once

#include "model/games/coven_rush/states/birthplace.h"
#include "model/games/coven_rush/states/engine.h"
#include "model/games/coven_rush/states/journal.h"

namespace soundcheck::states {

/// What is drawn in a run and never moves.
struct Scenery {
    explicit Scenery(const Engine& engine);

    std::shared_ptr<const ForestTerrain> terrain;
    std::vector<Birthplace> birthplaces;     ///< By area, like the next.
    std::vector<std::optional<Point>> lairs; ///< Nothing where there is no legend.
};

/// One moment of a finished run, with all that is needed to draw it or to answer for it.
struct Scene {
    const Rules& rules;
    const Forest& forest;
    const Scenery& scenery;
    const Journal& journal; ///< Of the whole run.
    const RunState& state;
    const RunState& last; ///< How the run ends.

    double seconds(Step moment) const { return static_cast<double>(moment) * rules.states.step; }
    /// Whether a fight held the creature in the step that led to this frame.
    bool isFighting(const Creature& creature) const
    {
        return state.now > 0 && creature.foughtAt == state.now - 1;
    }
};

ForestFrame frameOf(const Scene& scene);
Inspection inspectionOf(const Scene& scene, const Subject& subject);

} // namespace soundcheck::states
