#pragma once

#include "model/lab/questions/run_visits.h"

namespace soundcheck {

/// The runs of a comparison that meet a filter. Choosing runs by how they went biases any
/// difference between presets, so a selection has summaries and no differences.
struct Selection {
    std::string where;
    ComparisonPtr whole;
    /// By player, then by preset: the places of the runs in their batch, in order.
    std::vector<std::vector<std::vector<int>>> runs;
    /// Its batches hold only those runs, so they differ in size and are not paired.
    Comparison part;

    bool has(int player, int preset, int run) const;
    std::int64_t count() const;
    /// "37 of 400 runs meet firstLoss < 20"
    std::string sentence() const;
};

/// Plays runs again only if the formula reads what the comparison did not keep. Throws a
/// FormulaError, an InputError and Cancelled.
Selection selectRuns(const Lab& lab, const Model& model, ComparisonPtr comparison,
                     const std::string& where);

} // namespace soundcheck
