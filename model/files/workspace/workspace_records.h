#pragma once

#include "model/api/game_list.h"
#include "model/files/workspace/workspace.h"

// What a workspace file holds.
namespace soundcheck {

struct StoredOutcome {
    KnobValues knobs;
    RunSpec spec;
    int batch = 0; ///< An index into StoredResults::batches.
    std::string whyIdentical;
};

/// A comparison without its statistics, which are worked out again from the runs.
struct StoredResults {
    std::string model;
    int revision = 0;
    std::vector<MetricInfo> metrics;
    std::vector<SeriesInfo> series;
    /// Every knob's default at the time. With an outcome's own, these are its full knob values.
    KnobValues defaults;
    std::vector<Preset> presets;
    Scenario scenario;
    std::vector<Player> players;
    std::vector<BatchPtr> batches; ///< Each once, however many outcomes share it.
    std::vector<std::vector<StoredOutcome>> outcomes;
    std::vector<int> idleBatches;
    std::optional<double> timeCap;
    std::vector<std::string> warnings;
    bool final = true;
};

struct StoredWorkspace {
    Setup setup;
    int selected = 0;
    std::vector<HistoryEntry> history;
    std::optional<StoredResults> results;
    std::string game; ///< The game's saved form, so that nothing need be started.
    std::optional<StoredResults> botResults;
    Viewpoint viewpoint;
    std::optional<Recovery> recovery;
};

StoredWorkspace storedForm(const Workspace& workspace);
/// Checks everything against this build's models, so that nothing later meets a value or a shape
/// that it does not expect. Throws an InputError.
Workspace restoredForm(StoredWorkspace stored, GameList& games);

} // namespace soundcheck
