#include "model/lab/comparison.h"

#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ranges>

namespace soundcheck {
namespace {

constexpr int fewestSeedsForPrecision = 30;
constexpr int firstEstimateSeeds = 8;
/// Estimates come about this far apart. A comparison that is quicker shows only its end.
constexpr double secondsBetweenEstimates = 0.25;

/// Adds seeds to one comparison.
class Sampler {
public:
    Sampler(Lab lab, const Question& question, const Sampling& sampling)
        : m_lab(std::move(lab)),
          m_question(question),
          m_sampling(sampling),
          m_comparison(planComparison(question)),
          m_idleSpecs(idleSpecs(*question.model, m_comparison))
    {
        leaveOut(sampling.leftOut);
        if (!m_lab.cache && (sampling.onEstimate || question.scenario.precision)) {
            m_lab.cache = makeBatchCache(std::numeric_limits<std::size_t>::max());
        }
    }

    Comparison& comparison() { return m_comparison; }

    void fillTo(int target)
    {
        while (m_seeds < target) {
            const auto start = std::chrono::steady_clock::now();
            const int before = m_seeds;
            runTo(nextStop(target), target);
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            m_secondsPerSeed = taken.count() / (m_seeds - before);
            if (m_seeds < target &&
                (target - m_seeds) * m_secondsPerSeed > secondsBetweenEstimates) {
                showEstimate();
            }
        }
        analyse(m_comparison);
    }

    void showEstimate() const
    {
        if (m_sampling.onEstimate) {
            Comparison estimate = m_comparison;
            estimate.final = false;
            analyse(estimate);
            m_sampling.onEstimate(estimate);
        }
    }

private:
    void leaveOut(const std::set<int>& places)
    {
        const int distinct = places.empty() ? 0 : countDistinctCandidates(m_comparison);
        for (const int place : places | std::views::reverse) {
            m_comparison.presets.erase(m_comparison.presets.begin() + place);
            for (std::vector<Outcome>& outcomes : m_comparison.outcomes) {
                outcomes.erase(outcomes.begin() + place);
            }
            if (!m_idleSpecs.empty()) {
                m_idleSpecs.erase(m_idleSpecs.begin() + place);
            }
            m_comparison.candidatesLeftOut = distinct - countDistinctCandidates(m_comparison);
        }
    }

    /// The clock decides only when estimates are shown, never what the result is.
    int nextStop(int target) const
    {
        if (!m_sampling.onEstimate) {
            return target;
        }
        if (m_seeds == 0) {
            // A model of few seeds is a slow one, whose first figures must not wait for most of
            // them.
            const int usual = m_comparison.model.defaultSeeds;
            return std::min({target, firstEstimateSeeds, std::max(2, usual / 6)});
        }
        const double more = std::max(m_seeds / 2.0, secondsBetweenEstimates / m_secondsPerSeed);
        return static_cast<int>(std::min<double>(target, m_seeds + std::ceil(more)));
    }

    void runTo(int seeds, int target)
    {
        SeedPlan plan = m_question.scenario.seeds;
        plan.count = seeds;
        std::vector<BatchRequest> requests;
        const auto ask = [&](const RunSpec& spec) {
            requests.push_back({m_question.model, spec.knobs, plan, m_sampling.withDetail,
                                spec.branch, spec.start});
        };
        for (const std::vector<Outcome>& outcomes : m_comparison.outcomes) {
            std::ranges::for_each(outcomes, ask, &Outcome::spec);
        }
        std::ranges::for_each(m_idleSpecs, ask);

        const std::vector<BatchPtr> batches = labReporting(seeds, target).run(requests);
        auto batch = batches.begin();
        for (std::vector<Outcome>& outcomes : m_comparison.outcomes) {
            for (Outcome& outcome : outcomes) {
                outcome.batch = *batch++;
            }
        }
        m_comparison.idleBatches.assign(batch, batches.end());
        m_seeds = seeds;
    }

    /// Progress through one round, as a share of the whole.
    Lab labReporting(int seeds, int target) const
    {
        Lab lab = m_lab;
        if (m_lab.onProgress) {
            const auto perSeed =
                std::ssize(m_comparison.players) * std::ssize(m_comparison.presets);
            lab.onProgress = [this, seeds, target, perSeed](Progress round) {
                const std::int64_t added = (seeds - m_seeds) * perSeed * round.done / round.total;
                m_lab.onProgress({m_seeds * perSeed + added, target * perSeed});
            };
        }
        return lab;
    }

    Lab m_lab;
    const Question& m_question;
    const Sampling& m_sampling;
    Comparison m_comparison;
    std::vector<RunSpec> m_idleSpecs;
    int m_seeds = 0;
    double m_secondsPerSeed = 0;
};

/// Half the widest headline interval: of the differences, or of the means if there is one preset.
/// Infinite while one has too few results for an interval.
double widestMargin(const Comparison& comparison)
{
    double widest = 0;
    const auto include = [&widest](const auto& figure) {
        widest =
            std::isnan(figure.low) ? HUGE_VAL : std::max(widest, (figure.high - figure.low) / 2);
    };
    for (const std::vector<Outcome>& outcomes : comparison.outcomes) {
        for (const Outcome& outcome : outcomes) {
            if (!outcome.differences.empty()) {
                include(outcome.differences[comparison.headline]);
            } else if (outcomes.size() == 1) {
                include(outcome.summaries[comparison.headline]);
            }
        }
    }
    return widest;
}

/// Runs that all gave one value say nothing of the spread, until there are the usual number.
bool lacksEvidence(const Comparison& comparison)
{
    const auto hasSpread = [&](const Outcome& outcome) {
        return outcome.summaries[comparison.headline].sd > 0;
    };
    return comparison.seedCount() < comparison.model.defaultSeeds &&
           std::ranges::none_of(std::views::join(comparison.outcomes), hasSpread);
}

/// Stops on the width of the intervals, never on a verdict, which would bias it.
void sampleToPrecision(Sampler& sampler, const Question& question)
{
    const int most = question.scenario.seeds.size();
    const double wanted = *question.scenario.precision;
    Comparison& comparison = sampler.comparison();
    sampler.fillTo(std::min(most, fewestSeedsForPrecision));
    while (comparison.seedCount() < most &&
           (widestMargin(comparison) > wanted || lacksEvidence(comparison))) {
        sampler.showEstimate();
        const double shortfall = widestMargin(comparison) / wanted;
        const double seeds = comparison.seedCount() * std::clamp(shortfall * shortfall, 1.1, 4.0);
        sampler.fillTo(static_cast<int>(std::min<double>(most, std::ceil(seeds))));
    }
    if (std::isinf(widestMargin(comparison))) {
        comparison.warnings.push_back(fmt::format(
            "After {} there are still too few results for an interval.", counted(most, "seed")));
    } else if (widestMargin(comparison) > wanted) {
        comparison.warnings.push_back(
            fmt::format("After {} the widest interval is still ± {}, not ± {}. Allow more seeds.",
                        counted(most, "seed"), roundedNumber(widestMargin(comparison)), wanted));
    }
}

void warnOfLateChanges(Comparison& comparison)
{
    std::vector<BatchPtr> batches = comparison.idleBatches;
    for (const std::vector<Outcome>& outcomes : comparison.outcomes) {
        std::ranges::transform(outcomes, std::back_inserter(batches), &Outcome::batch);
    }
    std::ranges::move(lateChangeWarnings(comparison.model, comparison.scenario.branch, {batches}),
                      std::back_inserter(comparison.warnings));
}

void explainIdentical(const Model& model, Comparison& comparison)
{
    for (std::vector<Outcome>& outcomes : comparison.outcomes) {
        for (std::size_t preset = 1; preset < outcomes.size(); ++preset) {
            // A headline that merely tied, in runs that went differently, has no such reason.
            const auto isSame = [](const Difference& change) {
                return change.verdict == Verdict::Identical || change.pairs == 0;
            };
            if (outcomes[preset].differences[comparison.headline].verdict == Verdict::Identical &&
                std::ranges::all_of(outcomes[preset].differences, isSame)) {
                outcomes[preset].whyIdentical =
                    reasonForIdentical(model, outcomes[0], outcomes[preset], comparison.presets[0],
                                       comparison.presets[preset]);
            }
        }
    }
}

} // namespace

Comparison compare(const Lab& lab, const Question& question, const Sampling& sampling)
{
    const std::int64_t players = std::max<std::int64_t>(1, std::ssize(question.scenario.players));
    checkRunCount(question.scenario.seeds.size() * players * std::ssize(question.presets));
    Sampler sampler(lab, question, sampling);
    if (question.scenario.precision) {
        sampleToPrecision(sampler, question);
    } else {
        sampler.fillTo(question.scenario.seeds.size());
    }
    Comparison comparison = std::move(sampler.comparison());
    explainIdentical(*question.model, comparison);
    warnOfLateChanges(comparison);
    return comparison;
}

} // namespace soundcheck
