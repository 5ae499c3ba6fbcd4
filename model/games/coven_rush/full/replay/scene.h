#pragma once

#include "model/games/coven_rush/full/engine/engine.h"

// Showing one moment of a run. Each function names its file.
namespace soundcheck::full {

/// What was noted while the whole run was played.
struct Chronicle {
    static constexpr Tick ticksPerFootprint = 15;

    std::shared_ptr<const ForestTerrain> terrain;
    std::vector<Happening> happenings;
    /// Where she was at every so many ticks, or nothing while she was knocked out.
    std::vector<std::optional<Point>> footprints;
    Play last;
};

struct Scene {
    const Run& run;
    const Play& play;
    const Chronicle& chronicle;
};

/// The same under any preset, so that two maps can follow one creature.
inline std::int64_t idOf(const Creature& one)
{
    return static_cast<std::int64_t>(one.key);
}

// frame.cpp
ForestFrame frameOf(const Scene& scene);
/// One on the coarse clock is shown where it has got to since it last moved.
Point shownPosition(const Run& run, const Creature& one);

// close_up.cpp
BodyMark bodyOf(const Run& run, const Creature& one);
CloseUp closeUpOf(const Run& run);

// narration.cpp
std::vector<ForestEvent> eventsOf(const Grounds& grounds, const Chronicle& chronicle);
/// Nothing for a happening that is too small to tell of in the whole run's events.
std::optional<ForestEvent> eventOf(const Grounds& grounds, const Chronicle& chronicle,
                                   const Happening& happening);

// inspection.cpp
Inspection inspectionOf(const Scene& scene, const Subject& subject);

} // namespace soundcheck::full
