#pragma once

#include "tests/support/coven_rush.h"
#include "tests/support/scripted_replay.h"
#include "views/timeline/shown_run.h"

namespace soundcheck {

/// Two minutes at 60 frames a second, far from home. The witch walks east from `start` at 1 m/s,
/// recruiting for 90 s and then healing. A wolf keeps 10 m south of her, and is gone after 60 s.
class ScriptedFight : public ScriptedReplay {
public:
    static constexpr std::int64_t wolf = 77;

    explicit ScriptedFight(Point start = {120, 120}, std::optional<FightMark> stage = {})
        : ScriptedReplay({{.time = 120, .kind = ForestEventKind::End, .text = "Over"}}),
          m_start(start),
          m_stage(stage)
    {
    }

    double frameTime() const override { return 1.0 / 60; }

    ForestFrame forestFrame(std::int64_t index) const override
    {
        constexpr int wolfSpecies = 8;
        ForestFrame frame = ScriptedReplay::forestFrame(index);
        const Point place = m_start + Point{frame.time, 0};
        frame.stage = m_stage;
        frame.witch = WitchMark{.position = place,
                                .task = frame.time < 90 ? "inviting a wolf" : "healing",
                                .body = WitchBodyMark{.hits = 3, .mostHits = 3}};
        frame.creatures.clear();
        if (frame.time <= 60) {
            frame.creatures.push_back({.id = wolf,
                                       .position = place + Point{0, 10},
                                       .species = wolfSpecies,
                                       .level = Adult,
                                       .body = {.radius = 0.9F, .facing = {1, 0}}});
        }
        return frame;
    }

    Timesheet timesheet() const override
    {
        return {"Where her time went",
                {"Waiting", "Recruiting", "Healing"},
                {{0, 90, 1, "inviting a wolf"}, {90, 120, 2, "healing"}}};
    }

private:
    Point m_start;
    std::optional<FightMark> m_stage;
};

inline ShownRun fightRun(Point start = {120, 120}, std::optional<FightMark> stage = {})
{
    return {{.name = "skilled"}, std::make_shared<ScriptedFight>(start, stage), defaultLook()};
}

} // namespace soundcheck
