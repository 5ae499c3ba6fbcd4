#include "model/lab/surveys/ripening.h"

#include "model/lab/comparison_plan.h"

#include <algorithm>
#include <ranges>

namespace soundcheck {
namespace {

bool wantsSeeds(const Difference& change)
{
    return change.verdict == Verdict::Unclear && !change.allCapped && change.failed == 0;
}

} // namespace

bool isDecided(const Comparison& comparison)
{
    const auto headlineIsOpen = [&](const Outcome& outcome) {
        return !outcome.differences.empty() && wantsSeeds(outcome.differences[comparison.headline]);
    };
    const auto gapIsOpen = [](const SkillGap& gap) {
        return gap.preset > 0 && wantsSeeds(gap.change);
    };
    return std::ranges::none_of(std::views::join(comparison.outcomes), headlineIsOpen) &&
           std::ranges::none_of(comparison.gaps, gapIsOpen);
}

int mostRipeningSeeds(const Comparison& plan)
{
    int seeds = plan.scenario.seeds.size();
    // A preset that plays just as another does costs nothing, and must not cut the others short.
    const std::int64_t runs =
        runsPerSeed(plan) / std::ssize(plan.presets) * (countDistinctCandidates(plan) + 1);
    while (!plan.scenario.seeds.areNamed() && 2 * runs * seeds <= mostRipeningRuns) {
        seeds *= 2;
    }
    return seeds;
}

Comparison compareUntilDecided(Lab lab, Question question, Sampling sampling)
{
    if (!lab.cache) {
        lab.cache = makeBatchCache();
    }
    Comparison comparison = compare(lab, question, sampling);
    const int most = mostRipeningSeeds(comparison);
    const auto onLook = std::exchange(sampling.onEstimate, nullptr);
    while (!isDecided(comparison) && comparison.seedCount() < most) {
        if (onLook) {
            onLook(comparison);
        }
        question.scenario.seeds.count *= 2;
        comparison = compare(lab, question, sampling);
    }
    return comparison;
}

} // namespace soundcheck
