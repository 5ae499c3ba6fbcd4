#pragma once

#include "model/lab/statistics.h"
#include "model/studies/study.h"

namespace soundcheck {

/// A set of rules, or a player.
struct NamedKnobs {
    std::string label;
    KnobValues knobs;
};

/// One player's runs under one set of rules.
struct CellRuns {
    const ModelDescription* model = nullptr;
    BatchPtr batch;

    std::vector<double> values(std::string_view metric) const;
    Summary summary(std::string_view metric) const;
    double mean(std::string_view metric) const { return summary(metric).mean; }
    Difference over(const CellRuns& baseline, std::string_view metric, int candidates = 1) const;
    int lost() const;
    /// Each run's value at a minute or a wave. It is `ifLost` for a run that was over by then.
    std::vector<double> valuesAt(std::string_view series, double x, double ifLost = missing) const;
};

/// Sets of rules × players on paired seeds, which most studies are made of.
struct RunGrid {
    std::string name;              ///< Of the preset that it is about, if there is one.
    std::vector<NamedKnobs> rules; ///< Each with all its knobs.
    std::vector<NamedKnobs> players;
    std::vector<CellRuns> cells; ///< By rules, then by player.

    int ruleCount() const { return static_cast<int>(rules.size()); }
    int playerCount() const { return static_cast<int>(players.size()); }
    const CellRuns& at(int rule, int player) const { return cells[rule * players.size() + player]; }
};

/// Fills in the cells of each grid, all in one batch.
void playGrids(const StudyContext& context, std::vector<RunGrid>& grids, bool withDetail);
RunGrid playGrid(const StudyContext& context, std::vector<NamedKnobs> rules,
                 std::vector<NamedKnobs> players, bool withDetail = true);

} // namespace soundcheck
