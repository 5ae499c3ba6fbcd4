#include "model/games/coven_rush/studies/states/pool.h"

#include "model/base/text.h"
#include "model/lab/running/failures.h"
#include "model/studies/grid.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soundcheck::states {
namespace {

std::vector<double> meansBySeed(const Pool& pool, std::string_view metricId)
{
    const int metric = pool.model->metricIndex(metricId);
    std::vector<double> means(pool.batches.front()->size());
    for (const BatchPtr& batch : pool.batches) {
        for (int seed = 0; seed < batch->size(); ++seed) {
            means[seed] += batch->value(seed, metric) / static_cast<double>(pool.batches.size());
        }
    }
    return means;
}

bool isCutShort(const Pool& pool, std::string_view metric)
{
    return pool.model->metrics[pool.model->metricIndex(metric)].censored &&
           std::ranges::any_of(pool.batches,
                               [](const BatchPtr& batch) { return batch->cappedCount() > 0; });
}

} // namespace

std::vector<KnobValues> Plays::cells(const KnobValues& base) const
{
    std::vector<KnobValues> result;
    for (const std::string& policy : policies) {
        for (const double skill : skills) {
            result.push_back(overlaid(base, {{"player.policy", policy}, {"player.skill", skill}}));
        }
    }
    return result;
}

std::string Plays::inWords() const
{
    std::vector<std::string> numbers;
    std::ranges::transform(skills, std::back_inserter(numbers), plainNumber);
    return fmt::format("{} at {} {}", listInWords(policies),
                       skills.size() == 1 ? "skill" : "skills", listInWords(numbers));
}

std::span<const float> PooledRun::series(std::string_view id) const
{
    if (index >= std::ssize(batch->details)) {
        return {};
    }
    return batch->details[index].series[model->seriesIndex(id)].values;
}

std::vector<PooledRun> Pool::runs() const
{
    std::vector<int> seeds(batches.front()->size());
    std::iota(seeds.begin(), seeds.end(), 0);
    return runs(seeds);
}

std::vector<PooledRun> Pool::runs(std::span<const int> seeds) const
{
    std::vector<PooledRun> result;
    for (const BatchPtr& batch : batches) {
        for (const int seed : seeds) {
            if (failureOf(*batch, seed) == nullptr) {
                result.push_back({model, batch.get(), seed});
            }
        }
    }
    return result;
}

Summary Pool::summary(int policy, int skill, std::string_view metric) const
{
    return summarise(*batches[policy * plays.skills.size() + skill], *model,
                     model->metricIndex(metric));
}

Summary Pool::summary(std::string_view metric) const
{
    Summary result = summarise(meansBySeed(*this, metric));
    result.atLeast = isCutShort(*this, metric);
    return result;
}

Difference Pool::differenceFrom(const Pool& baseline, std::string_view metric, int candidates) const
{
    Difference result =
        pairedDifference(meansBySeed(baseline, metric), meansBySeed(*this, metric), candidates);
    result.withinCap = isCutShort(*this, metric) || isCutShort(baseline, metric);
    result.atLeast = result.withinCap && !isCutShort(baseline, metric);
    result.atMost = result.withinCap && !isCutShort(*this, metric);
    result.allCapped = result.withinCap && lostCount(runs()) + lostCount(baseline.runs()) == 0;
    if (result.allCapped) {
        result.verdict = Verdict::Unclear;
    }
    return result;
}

Pool Pool::ofPolicy(int policy) const
{
    const auto first = batches.begin() + policy * std::ssize(plays.skills);
    return {
        model, {{plays.policies[policy]}, plays.skills}, {first, first + std::ssize(plays.skills)}};
}

std::vector<Pool> runPools(const StudyContext& context, const Preset& preset, const Plays& plays,
                           const std::vector<KnobValues>& variants, bool withDetail)
{
    RunGrid grid;
    for (const KnobValues& variant : variants) {
        grid.rules.push_back({.knobs = context.knobsFor(preset, variant)});
    }
    for (const KnobValues& player : plays.cells({})) {
        grid.players.push_back({.knobs = player});
    }
    grid = playGrid(context, grid.rules, grid.players, withDetail);

    std::vector<Pool> pools(variants.size(), {&context.model->describe(), plays});
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        pools[cell / grid.players.size()].batches.push_back(grid.cells[cell].batch);
    }
    return pools;
}

Pool runPool(const MeasureContext& context, const Plays& plays, bool withDetail)
{
    return {&context.model->describe(), plays, context.run(plays.cells({}), withDetail)};
}

Measure pooledMeasure(std::string name, Plays plays,
                      double (*measure)(const std::vector<PooledRun>&))
{
    return {std::move(name), [plays = std::move(plays), measure](const MeasureContext& context) {
                return Estimator(
                    [pool = runPool(context, plays), measure](std::span<const int> seeds) {
                        return measure(pool.runs(seeds));
                    });
            }};
}

int lostCount(const std::vector<PooledRun>& runs)
{
    return static_cast<int>(std::ranges::count_if(runs, &PooledRun::lost));
}

std::vector<double> valuesOf(const std::vector<PooledRun>& runs, std::string_view metric)
{
    std::vector<double> values;
    for (const PooledRun& run : runs) {
        if (const double value = run.metric(metric); !std::isnan(value)) {
            values.push_back(value);
        }
    }
    return values;
}

double upperMedian(std::vector<double> values)
{
    if (values.empty()) {
        return missing;
    }
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double shareOf(double part, double whole)
{
    return whole > 0 ? part / whole : missing;
}

KnobValues fiveHourSettings()
{
    return {{"party.interval", 300.0},
            {"states.step", 1.0},
            {"sim.maxMinutes", 300.0},
            {"sim.maxWaves", 100000.0}};
}

} // namespace soundcheck::states
