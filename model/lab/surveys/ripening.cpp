#include "model/lab/surveys/ripening.h"

#include "model/base/lists.h"
#include "model/lab/comparison_plan.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace soundcheck {
namespace {

/// A number of seeds at which to look. Most of the risk of a false verdict goes to the usual number
/// and its doublings, so a look between those stops only on far stronger evidence.
struct Rung {
    double usualTimes = 1;
    bool isStrict = false;

    int seedsOn(const ModelDescription& model) const
    {
        return static_cast<int>(std::lround(usualTimes * model.defaultSeeds));
    }
};

constexpr auto rungs =
    std::to_array<Rung>({{2.0 / 3, true}, {1}, {1.5, true}, {2}, {3, true}, {4}, {6, true}, {8}});
constexpr int fewestToStopOn = 8;

/// The scenario's own number, and the rungs above it.
std::vector<int> seedsToLookAt(const ModelDescription& model, const SeedPlan& seeds)
{
    std::vector<int> counts{seeds.size()};
    if (seeds.areNamed()) {
        return counts;
    }
    for (const Rung& rung : rungs) {
        const int count = rung.seedsOn(model);
        if (count > counts.back() ||
            (seeds.count == model.defaultSeeds && count >= fewestToStopOn)) {
            addOnce(counts, count);
        }
    }
    std::ranges::sort(counts);
    return counts;
}

bool isStrictLook(const Comparison& look)
{
    const auto rung = std::ranges::find(rungs, look.seedCount(),
                                        [&](const Rung& each) { return each.seedsOn(look.model); });
    return rung != rungs.end() && rung->isStrict && look.seedCount() != look.model.defaultSeeds;
}

/// With the wide intervals of a comparison that is still filling in.
Comparison asEstimate(Comparison look)
{
    look.final = false;
    analyse(look);
    return look;
}

/// A tie in runs that otherwise went differently may be broken by the next seed.
bool isInDoubt(const Difference& change, const Outcome& outcome)
{
    const auto differs = [](const Difference& other) {
        return other.verdict != Verdict::Identical && other.pairs > 0;
    };
    const bool isOpen =
        change.verdict == Verdict::Unclear ||
        (change.verdict == Verdict::Identical && std::ranges::any_of(outcome.differences, differs));
    return isOpen && !change.allCapped && change.failed == 0;
}

/// The places of the candidates for which more seeds could change a verdict.
std::set<int> candidatesInDoubt(const Comparison& played)
{
    const Comparison look = isStrictLook(played) ? asEstimate(played) : played;
    // A knob that has changed nothing yet gets the usual seeds in which to.
    const bool isEarly = look.seedCount() < look.model.defaultSeeds;
    std::set<int> places;
    for (int player = 0; player < std::ssize(look.players); ++player) {
        for (int preset = 1; preset < std::ssize(look.presets); ++preset) {
            const Outcome& outcome = look.outcomes[player][preset];
            const Difference& change = outcome.differences[look.headline];
            const SkillGap* gap = look.findGap(preset, player);
            if (isInDoubt(change, outcome) || (gap != nullptr && isInDoubt(gap->change, outcome)) ||
                (isEarly && !isClear(change))) {
                places.insert(preset);
            }
        }
    }
    return places;
}

/// A preset that plays just as another does costs nothing, and must not cut the others short.
std::int64_t distinctRunsPerSeed(const Comparison& plan)
{
    return runsPerSeed(plan) / std::ssize(plan.presets) * (countDistinctCandidates(plan) + 1);
}

class Ripening {
public:
    Ripening(Lab lab, Question question, bool withDetail)
        : m_lab(std::move(lab)),
          m_question(std::move(question)),
          m_sampling{withDetail},
          m_playing(m_question.presets.size())
    {
        m_lab.cache = m_lab.cache ? m_lab.cache : makeBatchCache();
        std::iota(m_playing.begin(), m_playing.end(), 0);
    }

    Looks run(bool dropsDecided, const std::function<void(const Looks&)>& onLooks)
    {
        const int asked = m_question.scenario.seeds.size();
        if (onLooks) {
            m_sampling.onEstimate = [&](const Comparison& estimate) {
                onLooks({std::make_shared<const Comparison>(estimate)});
            };
        }
        for (const int seeds :
             seedsToLookAt(m_question.model->describe(), m_question.scenario.seeds)) {
            if (!m_looks.empty()) {
                const std::set<int> inDoubt = candidatesInDoubt(*m_looks.back());
                if (inDoubt.empty() ||
                    (seeds > asked &&
                     !canAfford(seeds, dropsDecided ? inDoubt.size() : m_playing.size() - 1))) {
                    break;
                }
                if (onLooks) {
                    tellSoFar(onLooks);
                }
                m_sampling.onEstimate = nullptr;
                if (dropsDecided && seeds > asked) {
                    keepOnly(inDoubt);
                }
            }
            look(seeds);
        }
        return m_looks;
    }

private:
    /// A strict look that has not ended it is no verdict, and must not be shown as one.
    void tellSoFar(const std::function<void(const Looks&)>& onLooks) const
    {
        if (!isStrictLook(*m_looks.back())) {
            onLooks(m_looks);
        } else if (m_sampling.onEstimate) {
            m_sampling.onEstimate(asEstimate(*m_looks.back()));
        }
    }

    bool canAfford(int seeds, std::size_t candidates) const
    {
        const Comparison& last = *m_looks.back();
        const std::int64_t forEach = runsPerSeed(last) / std::ssize(last.presets);
        const std::int64_t forSeed = std::min<std::int64_t>(
            distinctRunsPerSeed(last), forEach * static_cast<std::int64_t>(candidates + 1));
        return m_runs + (seeds - last.seedCount()) * forSeed <= mostRipeningRuns;
    }

    /// By their places in the last look.
    void keepOnly(const std::set<int>& candidates)
    {
        for (int place = static_cast<int>(m_playing.size()) - 1; place > 0; --place) {
            if (!candidates.contains(place)) {
                m_sampling.leftOut.insert(m_playing[place]);
                m_playing.erase(m_playing.begin() + place);
            }
        }
    }

    void look(int seeds)
    {
        m_question.scenario.seeds.count = seeds;
        auto latest = std::make_shared<const Comparison>(compare(m_lab, m_question, m_sampling));
        m_runs += (seeds - (m_looks.empty() ? 0 : m_looks.back()->seedCount())) *
                  distinctRunsPerSeed(*latest);
        if (!m_looks.empty() && m_looks.back()->presets.size() == latest->presets.size()) {
            m_looks.pop_back();
        }
        m_looks.push_back(std::move(latest));
    }

    Lab m_lab;
    Question m_question;
    Sampling m_sampling;
    std::vector<int> m_playing; ///< Places in the question.
    Looks m_looks;
    std::int64_t m_runs = 0;
};

} // namespace

int mostRipeningSeeds(const Comparison& plan)
{
    int most = plan.scenario.seeds.size();
    for (const int seeds : seedsToLookAt(plan.model, plan.scenario.seeds)) {
        most = seeds * distinctRunsPerSeed(plan) <= mostRipeningRuns ? std::max(most, seeds) : most;
    }
    return most;
}

Looks ripen(Lab lab, Question question, bool withDetail,
            const std::function<void(const Looks&)>& onLooks)
{
    return Ripening(std::move(lab), std::move(question), withDetail).run(true, onLooks);
}

Comparison compareUntilDecided(Lab lab, Question question, bool withDetail)
{
    return *Ripening(std::move(lab), std::move(question), withDetail).run(false, {}).back();
}

} // namespace soundcheck
