#pragma once

#include "model/knobs/knob.h"

#include <optional>

namespace soundcheck {

/// The runs that a goal measures, or measures against. What is left empty is the goal's own.
struct GoalRuns {
    std::string metric;
    std::string player;
    KnobValues set;

    bool operator==(const GoalRuns&) const = default;
};

/// One statement of what good balance means.
struct Goal {
    std::string name;
    std::string model;       ///< Empty for whichever is in use.
    std::string of = "mean"; ///< The statistic, as a goals file spells it.
    GoalRuns runs;
    std::optional<GoalRuns> over;  ///< Makes it a ratio,
    std::optional<GoalRuns> minus; ///< or a difference.
    std::optional<double> min;
    std::optional<double> max;

    bool operator==(const Goal&) const = default;
};

} // namespace soundcheck
