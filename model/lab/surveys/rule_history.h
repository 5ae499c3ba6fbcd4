#pragma once

#include "model/api/game.h"
#include "model/lab/goals/judge.h"
#include "model/lab/surveys/versions.h"

namespace soundcheck {

/// A commit that may have changed how the game plays, or that left it unplayable.
struct Commit {
    std::string id;
    std::string shortId;
    std::string date; ///< "2026-10-07"
    std::string subject;
    KnobValues knobs;    ///< Differences from the defaults.
    std::string problem; ///< Why it is a gap in the curve, or nothing.
    int passedOver = 0;  ///< The commits just before it that a long history left unplayed.

    /// `a1b2c3d (2026-10-07, "Slow the waves")`
    std::string title() const;
    /// The title, or "one of the 12 commits up to" it.
    std::string stepTitle() const;
};

/// The game's rules, as its repository remembers them.
struct RuleHistory {
    std::string repository;
    std::vector<std::string> files; ///< From the repository's top, their earlier names included.
    std::vector<Commit> commits;    ///< Oldest first.
    int commitsRead = 0;            ///< All that touched the files.
    std::vector<std::string> warnings;
    bool isShallow = false; ///< The clone left out the older commits.
    bool playsCode = false; ///< Each commit is played in its own checkout.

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

/// What became of a goal over so many versions, of which `judge` is asked as few as will tell.
GoalHistory traceGoal(int versionCount, const std::function<GoalVerdict(int version)>& judge);

struct HistorySource {
    std::string repository; ///< Any folder inside it.
    /// Files or folders, on disk or from the repository's top. With none, the game's usual ones.
    std::vector<std::string> files;
    std::string range = "HEAD"; ///< As git spells it, such as "v1.0..main".
    int sampleSize = 0; ///< The commits to check out before bisecting, or 0 for the usual number.
};

class PlayedCommits;

/// The ability of a game whose rules can be read from each commit of a git repository.
struct GitVersions {
    std::function<RuleHistory(const HistorySource& source, const std::stop_token& stop)> read;

    // The rest is for a game whose commits are each played by their own code.

    /// The game as a commit has it. Throws an InputError if that cannot be played.
    std::function<std::shared_ptr<const Game>(const Commit& commit, const std::stop_token& stop)>
        checkOut;
    std::string folder;   ///< The game's own, which is the only repository that it plays.
    std::string whatRuns; ///< Sentences for the user to agree to.
    std::shared_ptr<PlayedCommits> played;
};

} // namespace soundcheck
