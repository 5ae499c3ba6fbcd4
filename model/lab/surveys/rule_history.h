#pragma once

#include "model/lab/goals/judge.h"
#include "model/lab/surveys/versions.h"

namespace soundcheck {

/// A commit that changed a modelled value, or left the files unreadable.
struct Commit {
    std::string id;
    std::string shortId;
    std::string date; ///< "2026-10-07"
    std::string subject;
    KnobValues knobs;    ///< Differences from the defaults.
    std::string problem; ///< Why it is a gap in the curve, or nothing.

    /// `a1b2c3d (2026-10-07, "Slow the waves")`
    std::string title() const;
};

/// The game's rules, as its repository remembers them.
struct RuleHistory {
    std::string repository;
    std::vector<std::string> files; ///< From the repository's top, their earlier names included.
    std::vector<Commit> commits;    ///< Oldest first.
    int commitsRead = 0;            ///< All that touched the files.
    std::vector<std::string> warnings;
    bool isShallow = false; ///< The clone left out the older commits.

    /// Whether the newest commit is a gap, so that the last version is not today's rules.
    bool endsInGap() const { return !commits.back().problem.empty(); }
};

/// What became of one goal. The indices are among the versions.
struct GoalHistory {
    GoalVerdict newest; ///< Of the last version, which a gap may follow.
    /// The first version that clearly missed it after one that did not, and its verdict there.
    std::optional<int> broke;
    std::optional<GoalVerdict> whenBroken;
    std::optional<int> lastMet; ///< Before any break.
};

struct HistoryCurve {
    RuleHistory history;
    VersionsPtr versions;      ///< The commits that are no gap, then the designer's presets.
    std::vector<int> commitOf; ///< By version.
    int changingSteps = 0;     ///< Those that changed a knob that the model reads.
    std::vector<GoalHistory> goals;

    const Commit& commit(int version) const { return history.commits[commitOf[version]]; }
    /// A version less the one before, which it must have. The verdict allows for all the steps.
    Difference step(int player, int version, int metric) const;
};

using HistoryCurvePtr = std::shared_ptr<const HistoryCurve>;

/// Runs every version, and the request's presets after them. A version that the model refuses
/// becomes a gap. Throws InputError and Cancelled.
HistoryCurve measureHistory(const Lab& lab, RuleHistory history, const Question& request);

/// Judges versions in order, since a goal may break and mend many times. Throws as above.
std::vector<GoalHistory> traceGoals(const Lab& lab, const HistoryCurve& curve,
                                    const GoalRequest& goals);

/// The ability of a game whose rules can be read from each commit of a git repository.
struct GitVersions {
    std::function<RuleHistory(const std::string& repository, const std::vector<std::string>& files,
                              const std::stop_token& stop)>
        read;
};

} // namespace soundcheck
