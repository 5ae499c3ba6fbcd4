#pragma once

#include "model/games/coven_rush/world/forest_replay.h"

namespace soundcheck {

/// A run made by hand, on a grid of 5 by 5 square areas 100 m wide with home in the middle.
/// A Wave event wakes its area, whose soundsystem three young creatures then besiege from 30 m
/// south, and a Fall event fells it. The run ends with its last event.
class ScriptedReplay : public ForestReplay {
public:
    static constexpr int home = 12;

    explicit ScriptedReplay(std::vector<ForestEvent> events, bool capped = false);

    const RunSpec& spec() const override { return m_spec; }
    const RunResult& result() const override { return m_result; }
    double frameTime() const override { return 0.5; }
    std::int64_t lastFrame() const override;
    ForestFrame forestFrame(std::int64_t index) const override;
    /// Its title is the subject's kind and id, and its one fact is the frame.
    Inspection inspect(const Subject& subject, std::int64_t index) const override;
    const std::vector<ForestEvent>& forestEvents() const override { return m_events; }
    const std::vector<Trace>& traces() const override { return m_traces; }

private:
    RunSpec m_spec;
    RunResult m_result;
    std::vector<ForestEvent> m_events;
    std::vector<Trace> m_traces;
    std::shared_ptr<const ForestTerrain> m_terrain;
};

/// East of home wakes at 1:00 and west at 2:00. East falls at `firstFall` and its siege joins
/// west's, which falls at 6:40. Home falls at 10:00.
std::vector<ForestEvent> shortRun(double firstFall = 200.5);

} // namespace soundcheck
