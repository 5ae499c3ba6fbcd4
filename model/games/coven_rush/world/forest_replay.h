#pragma once

#include "model/api/replay.h"
#include "model/games/coven_rush/world/forest_frame.h"

#include <mutex>

namespace soundcheck {

enum class ForestEventKind {
    Wave,     ///< An area wakes.
    Fall,     ///< A soundsystem falls.
    March,    ///< Its besiegers march on, to a quiet soundsystem,
    Merge,    ///< or to one that has a siege already.
    Player,   ///< The player beats a siege, invites a creature, places a relic.
    Legend,   ///< A legend changes mood or is worn down.
    NoReturn, ///< The point of no return.
    Branch,   ///< A knob changes.
    End,
};

struct ForestEvent {
    double time = 0; ///< Seconds: the first frame that shows it.
    ForestEventKind kind = ForestEventKind::Wave;
    int area = -1;     ///< Where it happened; for a march, where it leads. -1 for nowhere.
    int fromArea = -1; ///< Where a march began.
    int wave = 0;
    int count = 0;     ///< The creatures concerned,
    double value = 0;  ///< and their F.
    double joined = 0; ///< For a merge, the F of the siege that they join.
    std::string text;

    bool operator==(const ForestEvent&) const = default;
};

/// The family of the traces that each follow one siege.
constexpr const char* eachSiege = "Each siege";

/// A run of any of Coven Rush's models. It gives the workbench its frames and events in the neutral
/// form, and tells the run's story.
class ForestReplay : public Replay {
public:
    virtual ForestFrame forestFrame(std::int64_t index) const = 0;
    virtual const std::vector<ForestEvent>& forestEvents() const = 0;

    Frame frame(std::int64_t index) const final { return neutralFrame(forestFrame(index)); }
    const std::vector<Event>& events() const final;
    std::vector<EventKind> eventKinds() const final;
    std::optional<TraceHeading> traceHeading(const std::string& unit) const final;

    /// The first fall, which sieges merged and when, and the end.
    std::vector<std::string> account() const final;
    /// The model's own point of no return, or else the fall after which as many soundsystems never
    /// stood again as had at best.
    std::optional<TurningPoint> turningPoint() const final;
    /// When a large siege is on the move and several soundsystems still stand.
    double thickOfRun() const final;

private:
    mutable std::once_flag m_translated;
    mutable std::vector<Event> m_neutralEvents;
};

/// Of a replay that one of Coven Rush's models opened.
inline const ForestReplay& forestOf(const Replay& replay)
{
    return dynamic_cast<const ForestReplay&>(replay);
}

} // namespace soundcheck
