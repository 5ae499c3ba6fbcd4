#pragma once

#include "model/lab/decisions/scorecard.h"
#include "model/lab/goals/judge.h"

// One cell of the scorecard, from the runs behind it.
namespace soundcheck {

/// One preset in one comparison.
struct ScoredRuns {
    const Comparison* comparison = nullptr;
    int preset = 0;
};

/// A measure's place in a comparison.
struct MeasuredRuns : ScoredRuns {
    int player = 0;
    int metric = 0;
    bool isGap = false;

    const Outcome& outcome() const { return comparison->outcomes[player][preset]; }

    Observations observed() const
    {
        const auto of = [this](const Batch& batch) {
            Observations runs = observe(batch, comparison->model, metric);
            runs.usualSeeds = comparison->model.defaultSeeds;
            return runs;
        };
        return isGap ? observeGap(of(*outcome().batch), of(*comparison->idleBatches[preset]))
                     : of(*outcome().batch);
    }
};

Better betterWayOf(const Goal& goal);
Score scoreOf(const GoalVerdict& verdict);
Score scoreOf(const MeasuredRuns& runs, const ScoreRow& row);

} // namespace soundcheck
