#include "model/lab/watching/seed_picks.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int headline = 0;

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

int typicalRun(const Batch& own, const Batch& baseline)
{
    const std::vector<double> values = own.column(headline);
    std::vector<double> changes = values;
    for (int run = 0; run < own.size(); ++run) {
        changes[run] -= baseline.value(run, headline);
    }
    const double usualValue = quantile(values, 0.5);
    const double usualChange = quantile(changes, 0.5);
    return highestScoring(own.size(), [&](int run) {
        return -std::abs(values[run] - usualValue) - std::abs(changes[run] - usualChange);
    });
}

int mostChangedRun(const std::vector<Outcome>& outcomes, int preset)
{
    const Batch& baseline = *outcomes.front().batch;
    const std::span all(outcomes);
    const auto candidates = preset == 0 ? all : all.subspan(preset, 1);
    return highestScoring(baseline.size(), [&](int run) {
        double largest = 0;
        for (const Outcome& candidate : candidates) {
            const double change =
                candidate.batch->value(run, headline) - baseline.value(run, headline);
            largest = std::fmax(largest, std::abs(change));
        }
        return largest;
    });
}

} // namespace

int pickRun(const Comparison& comparison, int player, int preset, SeedPick pick)
{
    const std::vector<Outcome>& outcomes = comparison.outcomes.at(player);
    const Batch& own = *outcomes.at(preset).batch;
    switch (pick) {
    case SeedPick::Typical:
        return typicalRun(own, *outcomes.front().batch);
    case SeedPick::Best:
        return highestScoring(own.size(), [&](int run) { return own.value(run, headline); });
    case SeedPick::Worst:
        return highestScoring(own.size(), [&](int run) { return -own.value(run, headline); });
    case SeedPick::MostChanged:
        return mostChangedRun(outcomes, preset);
    }
    return 0;
}

Seed pickSeed(const Comparison& comparison, int player, int preset, SeedPick pick)
{
    const Batch& batch = *comparison.outcomes.at(player).at(preset).batch;
    return batch.seeds.at(pickRun(comparison, player, preset, pick));
}

} // namespace soundcheck
