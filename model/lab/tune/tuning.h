#pragma once

#include "model/knobs/preset.h"
#include "model/lab/experiments/knob_range.h"
#include "model/lab/goals/judge.h"

#include <chrono>

namespace soundcheck {

/// How one goal stood in one trial.
struct Reading {
    Estimate estimate;
    GoalStatus status = GoalStatus::Unclear;
    double cappedShare = 0;
    SeedPlan seeds;
};

/// One setting of the knobs that a search tried.
struct Trial {
    KnobValues changes; ///< From the preset that it started with.
    /// Each knob's move as a share of its range, and a little more for moving it at all.
    double size = 0;
    std::vector<Reading> readings; ///< By goal. Empty if the setting could not be run.
    double shortfall = missing;    ///< How far it seems from meeting every goal. 0 if it does.
};

struct TuneAnswer {
    KnobValues changes;
    Preset preset;
    double size = 0;
    std::vector<GoalVerdict> verdicts; ///< On seeds that the search never saw.
    int searchSeeds = 0;               ///< How many the search needed to see the first goal met.
};

enum class TuneOutcome {
    Searching,
    AlreadyMet,
    Found,
    Unconfirmed, ///< The figures can be brought inside the bounds, but not their intervals.
    Unreachable,
};

std::string_view nameOf(TuneOutcome outcome);

struct Tuning {
    TuneOutcome outcome = TuneOutcome::Searching;
    Preset start;
    std::shared_ptr<const Registry> registry;
    std::vector<KnobRange> ranges;
    std::vector<GoalVerdict> before; ///< Of the start. A plain miss is on fewer seeds.
    std::vector<Trial> trials;       ///< In order.
    /// The smallest change first. If the goals are not met, the nearest setting alone.
    std::vector<TuneAnswer> answers;
    std::vector<int> outOfReach;    ///< Goals that no setting met, even with the others ignored.
    std::vector<int> conflict;      ///< Goals that cannot be met together, though any fewer can.
    std::vector<std::string> steps; ///< What it did, in sentences. The last may be under way.
    std::vector<std::string> warnings;
    int usualSeeds = 0; ///< Of the first goal.
    std::int64_t runs = 0;

    bool succeeded() const
    {
        return outcome == TuneOutcome::AlreadyMet || outcome == TuneOutcome::Found;
    }
};

struct TuneRequest {
    GoalRequest goals;
    Preset preset;
    std::vector<KnobRange> ranges; ///< A knob either keeps its value or takes one from its range.
    std::optional<int> tries;      ///< About how many settings to try. None means usualTries().
    /// If set, it is shown the search as it goes, whose outcome is then still Searching.
    std::function<void(const Tuning&)> onUpdate;
    std::chrono::milliseconds updateInterval{400};
};

/// More for more knobs, and fewer for a slow model.
int usualTries(const std::vector<PlannedGoal>& plans, std::size_t knobs);

/// "If it needs every try, that takes about 2 hours.", or nothing if that is too short to say.
std::string costOfTuning(const TuneRequest& request, int jobs = 0);

/// Searches for the smallest change that meets the goals with room to spare, and confirms it on
/// fresh seeds. The result depends on nothing but the request. Throws InputError and Cancelled.
Tuning tune(const Lab& lab, const TuneRequest& request);

} // namespace soundcheck
