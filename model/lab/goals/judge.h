#pragma once

#include "model/lab/goal.h"
#include "model/lab/goals/estimate.h"
#include "model/lab/model_choice.h"
#include "model/lab/running/lab.h"

namespace soundcheck {

/// The whole 95% interval is inside the bounds, wholly outside them, or neither.
enum class GoalStatus { Met, Missed, Unclear };

std::string_view nameOf(GoalStatus status);

/// Goals, and how they are tested.
struct GoalRequest {
    const Model* model = nullptr; ///< For the goals that name none.
    std::vector<Goal> goals;
    /// Laid over the preset. A goal's own player and knobs are laid over these.
    KnobValues overrides;
    std::optional<SeedPlan> seeds; ///< None means each model's usual number.
    /// What the preset, the overrides and any search change: see knobsInPlay().
    KnobSet inPlay;
    /// A goal that names no model takes the quickest that can answer it, in place of `model`.
    bool choosesModels = false;
};

/// A goal that has been checked against its model, and is ready to run on any preset.
struct PlannedGoal {
    struct Side {
        int metric = 0;
        KnobValues knobs; ///< Laid over the preset.
    };

    Goal goal; ///< In its proper spelling, and never without a name.
    const Model* model = nullptr;
    GoalStatistic statistic;
    Side subject;
    std::optional<Side> reference;
    SeedPlan seeds;
    KnobSet ignored; ///< The game's rules that are in play, and that its model does not read.

    /// Its metric states no kind, and has been only 0 or 1 in the runs that were judged.
    bool isSeenAsRate = false;

    /// Whether it is about a share of runs or a rate, whose bounds are from 0 to 1.
    bool isProportion() const;
};

struct GoalVerdict {
    PlannedGoal plan;
    GoalStatus status = GoalStatus::Unclear;
    Estimate estimate;
    int capped = 0; ///< Runs, on both sides of a ratio or a difference.
    int failed = 0;
    std::string note; ///< Why it is unclear and what would settle it, or what was left out.
    std::optional<double> seedsToSettle; ///< If it is unclear for want of seeds alone.
};

/// A verdict for each goal, on a preset's values.
/// Throws an InputError that names the goal if one cannot be judged, and Cancelled.
std::vector<GoalVerdict> judgeGoals(const Lab& lab, const GoalRequest& request,
                                    const KnobValues& preset);
bool allMet(const std::vector<GoalVerdict>& verdicts);

// The same in two steps, for judging many presets.

std::vector<PlannedGoal> planGoals(const GoalRequest& request);
std::vector<GoalVerdict> judgeGoals(const Lab& lab, const std::vector<PlannedGoal>& plans,
                                    const KnobValues& preset);

/// The model that the goal names, or else the one in use. Throws an InputError.
const Model& modelFor(const Goal& goal, const Model& inUse);
/// As planGoal(), on the quickest model that has the goal's metrics and players and reads its knobs
/// and those in play.
PlannedGoal planOnQuickest(Goal goal, const Game& game, KnobSet inPlay = {});
/// One goal on its model's usual seeds. Its InputError does not name the goal.
PlannedGoal planGoal(const Goal& goal, const Model& inUse);
/// The batches that the goal needs: its own, then any that it is measured against.
std::vector<BatchRequest> batchesFor(const PlannedGoal& plan, const KnobValues& preset);
/// Sentences about knobs that are set to no effect, or probably not as was meant.
std::vector<std::string> goalWarnings(const std::vector<PlannedGoal>& plans,
                                      const KnobValues& preset);

} // namespace soundcheck
