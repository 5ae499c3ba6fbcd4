#pragma once

#include "model/lab/statistics.h"
#include "model/studies/figure.h"
#include "model/studies/study.h"

namespace soundcheck::states {

/// Policies × skills: the players over which a study pools its runs.
struct Plays {
    std::vector<std::string> policies;
    std::vector<double> skills;

    /// The knobs of each player, by policy and then by skill, laid over `base`.
    std::vector<KnobValues> cells(const KnobValues& base) const;
    /// "defend and relay at skills 0.1 and 0.5"
    std::string inWords() const;
};

/// One run of a pool.
struct PooledRun {
    const ModelDescription* model = nullptr;
    const Batch* batch = nullptr;
    int index = 0;

    bool lost() const { return batch->capped[index] == 0; }
    double metric(std::string_view id) const { return batch->value(index, model->metricIndex(id)); }
    /// Empty for a run that kept no detail.
    std::span<const float> series(std::string_view id) const;
};

/// The runs of several players under one set of rules, on the same seeds.
struct Pool {
    const ModelDescription* model = nullptr;
    Plays plays;
    std::vector<BatchPtr> batches; ///< In the order of Plays::cells().

    /// By player, then by seed, so the runs of two pools pair up.
    std::vector<PooledRun> runs() const;
    /// The same for some of the seeds, given by their places.
    std::vector<PooledRun> runs(std::span<const int> seeds) const;

    Summary summary(int policy, int skill, std::string_view metric) const;
    /// These two first average each seed over the players. The runs of one seed share a map, so
    /// only seeds are independent.
    Summary summary(std::string_view metric) const;
    Difference differenceFrom(const Pool& baseline, std::string_view metric,
                              int candidates = 1) const;

    /// The runs of one policy alone.
    Pool ofPolicy(int policy) const;
};

/// A pool for each variant of a preset's rules, all run together.
std::vector<Pool> runPools(const StudyContext& context, const Preset& preset, const Plays& plays,
                           const std::vector<KnobValues>& variants, bool withDetail = false);
Pool runPool(const MeasureContext& context, const Plays& plays, bool withDetail = false);

/// A measure that pools the runs of some players.
Measure pooledMeasure(std::string name, Plays plays,
                      double (*measure)(const std::vector<PooledRun>&));

int lostCount(const std::vector<PooledRun>& runs);
/// The values that are not missing.
std::vector<double> valuesOf(const std::vector<PooledRun>& runs, std::string_view metric);
/// As the published studies take it: of an even number of values, the upper middle one.
double upperMedian(std::vector<double> values);
/// `missing` if there is no whole.
double shareOf(double part, double whole);

/// The conditions of the studies of long runs: five hours, however many waves they hold.
KnobValues fiveHourSettings();

} // namespace soundcheck::states
