#pragma once

#include "model/api/model.h"
#include "model/games/coven_rush/full/engine/engine.h"

// Showing one moment of a run. Each function names its file.
namespace soundcheck::full {

/// What was noted while the whole run was played.
struct Chronicle {
    static constexpr Tick ticksPerFootprint = 15;

    std::shared_ptr<const ForestTerrain> terrain;
    std::vector<Happening> happenings;
    std::vector<Happening> encounters; ///< Each of a `creature` that has set on her.
    std::vector<Toll> tolls;           ///< As each wave came.
    Toll toll;                         ///< So far.
    /// Where she was at every so many ticks, or nothing while she was knocked out.
    std::vector<std::optional<Point>> footprints;
    Play last;
};

/// Notes in a chronicle what the rules do not: who sets on her, and how long the quiet lasts.
class Chronicler {
public:
    explicit Chronicler(Chronicle& chronicle) : m_chronicle(chronicle) {}

    /// Call it after every step.
    void watch(const Run& run);

private:
    void look(const Run& run);
    void meet(const Run& run, Handle handle);

    Chronicle& m_chronicle;
    std::size_t m_happeningsSeen = 0;
    std::map<Handle, Tick> m_metAt;
    Tick m_busyAt = longAgo;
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

// chronicler.cpp
/// Plays a whole run for a batch that wants its events.
RunResult playChronicled(const Engine& engine, const RunRequest& request);
std::optional<RunOrigin> originOf(const Engine& engine);

// narration.cpp
std::vector<ForestEvent> eventsOf(const Grounds& grounds, const Chronicle& chronicle);
/// Nothing for a happening that is too small to tell of in the whole run's events.
std::optional<ForestEvent> eventOf(const Grounds& grounds, const Chronicle& chronicle,
                                   const Happening& happening);

// inspection.cpp
Inspection inspectionOf(const Scene& scene, const Subject& subject);

} // namespace soundcheck::full
