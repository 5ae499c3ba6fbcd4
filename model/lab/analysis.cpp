#include "model/lab/comparison.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int headlineMetric = 0;

int candidateCount(const Comparison& comparison)
{
    return static_cast<int>(comparison.presets.size()) - 1;
}

void analyseOutcome(const Comparison& comparison, Outcome& outcome, const Outcome& baseline)
{
    outcome.summaries.clear();
    outcome.differences.clear();
    for (int metric = 0; metric < std::ssize(comparison.model.metrics); ++metric) {
        outcome.summaries.push_back(summarise(*outcome.batch, comparison.model, metric));
        if (&outcome != &baseline) {
            outcome.differences.push_back(pairedDifference(*baseline.batch, *outcome.batch,
                                                           comparison.model, metric,
                                                           candidateCount(comparison)));
        }
    }
}

std::vector<double> gapsBySeed(const Batch& played, const Batch& idle)
{
    std::vector<double> gaps = played.column(headlineMetric);
    std::ranges::transform(gaps, idle.column(headlineMetric), gaps.begin(), std::minus());
    return gaps;
}

void addGaps(Comparison& comparison, int player)
{
    const std::vector<Outcome>& outcomes = comparison.outcomes[player];
    const Batch& baselineIdle = *comparison.idleBatches.front();
    const std::vector<double> baseline = gapsBySeed(*outcomes.front().batch, baselineIdle);
    for (int preset = 0; preset < std::ssize(outcomes); ++preset) {
        const Batch& idle = *comparison.idleBatches[preset];
        const std::vector<double> gaps = gapsBySeed(*outcomes[preset].batch, idle);
        SkillGap gap{preset, player, summarise(gaps)};
        gap.gap.atLeast =
            outcomes[preset].summaries[headlineMetric].atLeast && idle.cappedCount() == 0;
        if (preset > 0) {
            gap.change = pairedDifference(baseline, gaps, candidateCount(comparison));
        }
        if (gap.change.pairs == 0) {
            gap.change = {}; // No seed has all four runs, which does not make the gaps identical.
        }
        if (preset > 0 && comparison.model.metrics[headlineMetric].censored) {
            gap.change = censored(gap.change, *outcomes.front().batch, *outcomes[preset].batch);
            gap.change = censored(gap.change, baselineIdle, idle);
        }
        comparison.gaps.push_back(gap);
    }
}

} // namespace

void analyse(Comparison& comparison)
{
    comparison.gaps.clear();
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        for (Outcome& outcome : comparison.outcomes[player]) {
            analyseOutcome(comparison, outcome, comparison.outcomes[player].front());
        }
        if (!comparison.idleBatches.empty() &&
            comparison.players[player].id != comparison.model.players.front().id) {
            addGaps(comparison, player);
        }
    }
}

const SkillGap* Comparison::findGap(int preset, int player) const
{
    const auto found = std::ranges::find_if(
        gaps, [&](const SkillGap& gap) { return gap.preset == preset && gap.player == player; });
    return found == gaps.end() ? nullptr : &*found;
}

} // namespace soundcheck
