#pragma once

#include "model/lab/bookmark.h"
#include "model/lab/comparison.h"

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

    bool operator==(const HistoryEntry&) const = default;
};

/// What the designer has set up: the part of a workspace that undo restores.
struct Setup {
    std::vector<Preset> presets;
    int baseline = 0;
    Scenario scenario;
    std::vector<Bookmark> bookmarks;
    std::string notes;

    bool operator==(const Setup&) const = default;
};

/// All that a .soundcheck file holds.
struct Workspace {
    Setup setup;
    int selected = 0; ///< The preset being edited.
    std::vector<HistoryEntry> history;
    ComparisonPtr results; ///< May be null, or from another revision of its model.
};

} // namespace soundcheck
