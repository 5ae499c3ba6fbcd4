#pragma once

#include "model/games/coven_rush/full/bouts/measures.h"
#include "model/lab/statistics.h"
#include "model/studies/figure.h"

// What the studies of fights share.
namespace soundcheck::arena {

BatchRequest trial(const Model& model, KnobValues knobs, const ArenaSetup& setup,
                   const SeedPlan& seeds);

/// One metric of every fight in some batches, batch after batch.
std::vector<double> pooled(std::span<const BatchPtr> batches, Metric metric);
double pooledMean(std::span<const BatchPtr> batches, Metric metric);
/// For each seed, the mean over batches that share their seeds. Missing values are left out.
std::vector<double> meanBySeed(std::span<const BatchPtr> batches, Metric metric);

/// A figure's argument that must be text. Throws an InputError if it is missing.
std::string textArgument(const MeasureContext& context, std::string_view name);

} // namespace soundcheck::arena
