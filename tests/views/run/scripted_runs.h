#pragma once

#include "tests/support/coven_rush.h"
#include "tests/support/scripted_replay.h"
#include "views/timeline/shown_run.h"

namespace soundcheck {

inline ShownRun scriptedRun(const std::string& name, std::vector<ForestEvent> events = shortRun(),
                            Seed seed = nthSeed(0))
{
    return {{.name = name, .spec = {.seed = seed}},
            std::make_shared<ScriptedReplay>(std::move(events)),
            defaultLook()};
}

/// Two short runs whose first falls come at 3:20.5 and 5:00.
inline std::vector<ShownRun> twoRuns(Seed seed = nthSeed(0))
{
    return {scriptedRun("current", shortRun(), seed),
            scriptedRun("<b>slower</b>", shortRun(300), seed)};
}

} // namespace soundcheck
