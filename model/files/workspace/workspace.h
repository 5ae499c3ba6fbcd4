#pragma once

#include "model/api/game.h"
#include "model/lab/comparison.h"
#include "model/lab/decisions/decision.h"
#include "model/lab/goal.h"
#include "model/lab/measures/measured_game.h"
#include "model/lab/watching/bookmark.h"
#include "model/report/report_plan.h"

namespace soundcheck {

/// A settled edit, with the result that it gave.
struct HistoryEntry {
    std::string change; ///< "Growth per wave 0.5 → 0.4"
    Preset preset;      ///< As it stood afterwards.
    Scenario scenario;
    int revision = 0; ///< The model's.
    std::string verdict;
    std::string player;               ///< Whose figure `headline` is.
    std::optional<double> headline;   ///< The mean of the headline metric.
    std::optional<double> difference; ///< From the baseline of the time.
    std::string judgedBy; ///< The model that gave the result, if it is not the scenario's,
    int seeds = 0;        ///< and its seeds, if they are known.
    std::string date;     ///< As 2026-10-07, if it is known.

    bool operator==(const HistoryEntry&) const = default;
};

/// The config files of a git repository, whose commits stand in for the bundled rule versions.
struct VersionSource {
    std::string repository;
    std::vector<std::string> files;

    bool operator==(const VersionSource&) const = default;
};

/// What the designer has set up: the part of a workspace that undo restores.
struct Setup {
    std::vector<Preset> presets;
    int baseline = 0;
    Scenario scenario;
    std::vector<Bookmark> bookmarks;
    std::string notes;
    std::vector<StartingState> starts; ///< Those that the designer has saved.
    std::vector<Goal> goals;
    std::optional<VersionSource> versionSource;
    std::vector<std::string> playtestLogs; ///< Paths.
    const Game* game = &unknownGame(); ///< It is found again from the scenario when a file is read.
    bool isModelByHand = false;        ///< The designer chose the scenario's model herself.
    std::vector<Preset> parked;        ///< Kept, but neither shown nor played.
    Decisions decisions;
    std::vector<ScoredMeasure> scored; ///< The scorecard's measures, if they are not the usual.
    ReportPlan report;

    /// The game with the scenario's measures among its models' metrics.
    const Game& measured() const { return measuredGame(*game, scenario.measures); }
    const Model& model() const { return measured().model(scenario.model); }
    /// Whether the scenario's model only forecasts, and better ones follow unasked.
    bool ripens() const
    {
        const Model* inUse = &game->model(scenario.model);
        return !isModelByHand && game->authority != nullptr && inUse == game->models.front() &&
               inUse != game->authority;
    }
    bool operator==(const Setup&) const = default;
};

/// What the designer was looking at. Changing it is no edit.
struct Viewpoint {
    std::optional<Seed> seed; ///< On the maps.
    std::string player;
    double time = 0; ///< Seconds.
    std::string tab; ///< Its title.
    Framing framing;

    bool operator==(const Viewpoint&) const = default;
};

/// An edit that can be undone or redone, and the setup that doing so gives.
struct UndoStep {
    std::string text;
    std::shared_ptr<const Setup> setup;
};

struct FinishedExperiment;

/// What an autosave holds beyond the workspace, so that a window can carry on after a crash.
struct Recovery {
    std::vector<UndoStep> undo; ///< The nearest first, in both.
    std::vector<UndoStep> redo;
    std::vector<std::shared_ptr<const FinishedExperiment>> experiments;
    std::string originDigest; ///< Of the workspace's own file, as the window last read or saved it.
    bool unsaved = true;      ///< Whether that file lacks any of the work.
};

/// All that a .soundcheck file holds.
struct Workspace {
    Setup setup;
    int selected = 0; ///< The preset being edited.
    std::vector<HistoryEntry> history;
    ComparisonPtr results; ///< May be null, or from another revision of its model.
    /// The runs with which bots confirmed the setup's comparison, or null.
    ComparisonPtr botResults;
    Viewpoint viewpoint;
    std::optional<Recovery> recovery; ///< Only an autosave has it.
    std::string fileDigest;           ///< Of the file that it was read from. It is not saved.
};

} // namespace soundcheck
