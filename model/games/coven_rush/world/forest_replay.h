#pragma once

#include "model/api/replay.h"
#include "model/games/coven_rush/world/forest_events.h"
#include "model/games/coven_rush/world/forest_frame.h"

#include <mutex>

namespace soundcheck {

/// The family of the traces that each follow one siege.
constexpr const char* eachSiege = "Each siege";

/// A run of any of Coven Rush's models. It gives the workbench its frames and events in the neutral
/// form, and tells the run's story.
class ForestReplay : public Replay {
public:
    virtual ForestFrame forestFrame(std::int64_t index) const = 0;
    virtual const std::vector<ForestEvent>& forestEvents() const = 0;
    /// Nothing for a run that is not played in a forest.
    virtual std::optional<RunOrigin> origin() const { return {}; }

    Frame frame(std::int64_t index) const final { return neutralFrame(forestFrame(index)); }
    const std::vector<Event>& events() const final;
    const std::vector<Event>& allEvents() const final;
    std::vector<EventKind> eventKinds() const final;

    /// The first fall, which sieges merged and when, and the end.
    std::vector<std::string> account() const final;
    /// The model's own point of no return, or else the fall after which as many soundsystems never
    /// stood again as had at best.
    std::optional<TurningPoint> turningPoint() const final;
    /// When a large siege is on the move and several soundsystems still stand.
    double thickOfRun() const final;

private:
    void translateEvents() const;

    mutable std::once_flag m_translated;
    mutable std::vector<Event> m_majorEvents;
    mutable std::vector<Event> m_allEvents;
};

/// Of a replay that one of Coven Rush's models opened.
inline const ForestReplay& forestOf(const Replay& replay)
{
    return dynamic_cast<const ForestReplay&>(replay);
}

} // namespace soundcheck
