#include "model/lab/watching/seed_picks.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// The first run with the highest score. One whose score is missing never wins.
int highestScoring(int runs, const std::function<double(int)>& scoreOf)
{
    int best = 0;
    double bestScore = -std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        if (const double score = scoreOf(run); score > bestScore) {
            best = run;
            bestScore = score;
        }
    }
    return best;
}

std::vector<double> onlyAmong(std::vector<double> values, std::span<const int> among)
{
    for (int run = 0; !among.empty() && run < std::ssize(values); ++run) {
        values[run] = std::ranges::binary_search(among, run) ? values[run] : missing;
    }
    return values;
}

int typicalRun(const std::vector<double>& values, const std::vector<double>& baseline)
{
    std::vector<double> changes = values;
    std::ranges::transform(changes, baseline, changes.begin(), std::minus());
    const double usualValue = quantile(values, 0.5);
    const double usualChange = quantile(changes, 0.5);
    return highestScoring(static_cast<int>(values.size()), [&](int run) {
        return -std::abs(values[run] - usualValue) - std::abs(changes[run] - usualChange);
    });
}

int mostChangedRun(const Comparison& comparison, const std::vector<Outcome>& outcomes, int preset,
                   std::span<const int> among)
{
    const std::vector<double> baseline = comparison.headlineValues(*outcomes.front().batch);
    std::vector<double> largest(baseline.size());
    const std::span all(outcomes);
    for (const Outcome& candidate : preset == 0 ? all : all.subspan(preset, 1)) {
        const std::vector<double> values = comparison.headlineValues(*candidate.batch);
        for (std::size_t run = 0; run < values.size(); ++run) {
            largest[run] = std::fmax(largest[run], std::abs(values[run] - baseline[run]));
        }
    }
    largest = onlyAmong(std::move(largest), among);
    return highestScoring(comparison.seedCount(), [&](int run) { return largest[run]; });
}

} // namespace

int pickRun(const Comparison& comparison, int player, int preset, SeedPick pick,
            std::span<const int> among)
{
    const std::vector<Outcome>& outcomes = comparison.outcomes.at(player);
    const Batch& own = *outcomes.at(preset).batch;
    const std::vector<double> values = onlyAmong(comparison.headlineValues(own), among);
    const double good = comparison.headlineInfo().better == Better::Lower ? -1 : 1;
    switch (pick) {
    case SeedPick::Typical:
        return typicalRun(values, comparison.headlineValues(*outcomes.front().batch));
    case SeedPick::Best:
        return highestScoring(own.size(), [&](int run) { return good * values[run]; });
    case SeedPick::Worst:
        return highestScoring(own.size(), [&](int run) { return -good * values[run]; });
    case SeedPick::MostChanged:
        return mostChangedRun(comparison, outcomes, preset, among);
    }
    return 0;
}

Seed pickSeed(const Comparison& comparison, int player, int preset, SeedPick pick,
              std::span<const int> among)
{
    const Batch& batch = *comparison.outcomes.at(player).at(preset).batch;
    const int run = pickRun(comparison, player, preset, pick, among);
    return batch.seeds.at(among.empty() || std::ranges::binary_search(among, run) ? run : among[0]);
}

} // namespace soundcheck
