#include "model/lab/experiments/rank_groups.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/lab/experiments/level_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace soundcheck {
namespace {

using enum LevelDesign::Level;
constexpr int block = LevelDesign::rowsInBlock;

// What each of RankEffort's trajectories stands for.
constexpr int blocksToSuspect = 16;
constexpr int blocksToMeasure = 10;
constexpr int seedsAlone = 10;
constexpr int mostSuspects = 8;

/// Those that are tried alone change the game most, so few of them move in any one setting.
constexpr double chanceOfFlip = 0.125;
/// Settings are played a few at a time, to bound the knob values held in memory.
constexpr int valuesAtOnce = 50'000;

/// Where the plan's seeds go on from, in each stage.
class FreshSeeds {
public:
    explicit FreshSeeds(SeedPlan plan) : m_next(std::move(plan)) {}

    SeedPlan take(int times = 1)
    {
        SeedPlan taken = m_next;
        taken.count *= times;
        m_next.first += taken.count;
        return taken;
    }

private:
    SeedPlan m_next;
};

KnobValue valueAt(const RankFactor& factor, LevelDesign::Level level, int row)
{
    const KnobRange& range = factor.range;
    if (factor.triedAlone) {
        return level == Middle ? factor.own : range.values[row % range.values.size()];
    }
    const auto* own = std::get_if<double>(&factor.own);
    if (level == Middle && own != nullptr && *own > range.from && *own < range.to) {
        return factor.own;
    }
    return factor.at(static_cast<double>(level) / static_cast<double>(High));
}

LevelDesign::Level levelFrom(const RankFactor& factor, const Draw& draw)
{
    if (factor.triedAlone) {
        return draw.chance(chanceOfFlip) ? High : Middle;
    }
    constexpr std::array levels{Low, Low, Low, Middle, Middle, High, High, High};
    return levels[draw.below(levels.size())];
}

class GroupScreening {
public:
    GroupScreening(const Lab& lab, Ranking& ranking)
        : m_lab(lab),
          m_ranking(ranking),
          m_testbed(ranking.testbed),
          m_seeds(ranking.testbed.scenario().seeds)
    {
        m_lab.cache.reset();
        if (lab.onProgress) {
            m_lab.onProgress = [this, report = lab.onProgress](Progress progress) {
                const std::int64_t done = m_ranking.screenedRuns + progress.done;
                report({done, std::max(done, runsInGroups(m_ranking))});
            };
        }
    }

    void run()
    {
        std::vector<int> others = skipUnread();
        std::vector<int> suspects = suspectAmong(others);
        std::erase_if(others, [&](int factor) { return std::ranges::count(suspects, factor) > 0; });
        const auto numbers = std::ranges::stable_partition(
            suspects, [&](int factor) { return m_ranking.factors[factor].triedAlone; });
        measureTogether({numbers.begin(), numbers.end()});
        measureAlone({suspects.begin(), numbers.begin()});
        if (!others.empty() && changeNoRun(others)) {
            std::ranges::for_each(others, [this](int factor) { markUnread(factor); });
        }
    }

private:
    struct Played {
        LevelDesign design;
        std::vector<std::vector<double>> results; ///< By outcome, then by row.
    };

    int effort() const { return m_ranking.effort.trajectories; }

    void markUnread(int factor)
    {
        const Summary none{.count = 1, .mean = 0, .low = 0, .high = 0};
        for (RankOutcome& outcome : m_ranking.outcomes) {
            outcome.screenings[factor] = {Influence::None, none, none, 0};
        }
    }

    /// Returns the rest. Among ranges that were given, one may well wake another.
    std::vector<int> skipUnread()
    {
        std::vector<int> rest;
        for (int factor = 0; factor < std::ssize(m_ranking.factors); ++factor) {
            const auto ignoresIt = [&](int player) {
                return !m_testbed.model()
                            .unmeasured()
                            .whyUnread(m_ranking.knobOf(factor), m_testbed.knobsFor({}, player))
                            .empty();
            };
            if (m_ranking.askedRanges.empty() && m_testbed.scenario().branch.empty() &&
                !m_ranking.factors[factor].triedAlone &&
                std::ranges::all_of(
                    std::views::iota(0, static_cast<int>(m_testbed.players().size())), ignoresIt)) {
                markUnread(factor);
            } else {
                rest.push_back(factor);
            }
        }
        return rest;
    }

    /// Adds as many of the values as the model will play together, by halves.
    void addAllowed(KnobValues& set,
                    std::span<const std::pair<std::string, KnobValue>> values) const
    {
        set.insert(values.begin(), values.end());
        if (m_testbed.refusalOf(set).empty()) {
            return;
        }
        for (const auto& [id, value] : values) {
            set.erase(id);
        }
        if (values.size() > 1) {
            addAllowed(set, values.first(values.size() / 2));
            addAllowed(set, values.subspan(values.size() / 2));
        }
    }

    /// Those that the model refuses are put back to the middle.
    KnobValues settingOf(const std::vector<int>& factors, std::vector<LevelDesign::Level>& levels,
                         int row) const
    {
        if (m_lab.stop.stop_requested()) {
            throw Cancelled();
        }
        std::vector<std::pair<std::string, KnobValue>> values;
        for (std::size_t place = 0; place < factors.size(); ++place) {
            const RankFactor& factor = m_ranking.factors[factors[place]];
            values.emplace_back(factor.range.id, valueAt(factor, levels[place], row));
        }
        KnobValues set;
        addAllowed(set, values);
        for (std::size_t place = 0; place < factors.size(); ++place) {
            levels[place] = set.contains(values[place].first) ? levels[place] : Middle;
        }
        return set;
    }

    std::vector<VariationRuns> play(const std::vector<Variation>& variations,
                                    bool continuesRound = false)
    {
        m_lab.continuesRound = continuesRound;
        std::vector<VariationRuns> runs = m_testbed.play(m_lab, variations);
        m_ranking.count(runs);
        return runs;
    }

    Played playAtRandom(const std::vector<int>& factors, int blocks, int stage)
    {
        Played played{{std::vector(factors.size(),
                                   std::vector(static_cast<std::size_t>(blocks) * block, Middle))},
                      std::vector<std::vector<double>>(m_ranking.outcomes.size())};
        std::vector<Variation> variations;
        SeedPlan seeds;
        for (int row = 0; row < blocks * block; ++row) {
            std::vector<LevelDesign::Level> levels(factors.size());
            std::ranges::transform(factors, levels.begin(), [&](int factor) {
                return levelFrom(m_ranking.factors[factor],
                                 Draw(row, LabPurpose::Experiment).of(stage).of(factor));
            });
            seeds = row % block == 0 ? m_seeds.take() : seeds;
            variations.push_back({settingOf(factors, levels, row), seeds});
            for (std::size_t place = 0; place < factors.size(); ++place) {
                played.design.levels[place][row] = levels[place];
            }
            if (row + 1 == blocks * block || (variations.size() >= block &&
                                              variations.size() * factors.size() >= valuesAtOnce)) {
                addResults(played,
                           play(std::exchange(variations, {}), !played.results.front().empty()));
            }
        }
        return played;
    }

    void addResults(Played& played, const std::vector<VariationRuns>& runs) const
    {
        for (std::size_t outcome = 0; outcome < played.results.size(); ++outcome) {
            for (const VariationRuns& setting : runs) {
                played.results[outcome].push_back(
                    summarise(m_ranking.outcomes[outcome].readout.valuesIn(setting)).mean);
            }
        }
    }

    std::vector<int> suspectAmong(const std::vector<int>& factors)
    {
        std::vector<int> all;
        if (factors.empty()) {
            return all;
        }
        const Played played = playAtRandom(factors, blocksToSuspect * effort(), 0);
        for (std::size_t outcome = 0; outcome < played.results.size(); ++outcome) {
            const Suspects suspects =
                findSuspects(played.design, played.results[outcome], mostSuspects * effort());
            for (std::size_t place = 0; place < factors.size(); ++place) {
                m_ranking.outcomes[outcome].screenings[factors[place]] = suspects.screenings[place];
            }
            for (const int place : suspects.factors) {
                addOnce(all, factors[place]);
            }
        }
        return all;
    }

    void measureTogether(const std::vector<int>& factors)
    {
        if (factors.empty()) {
            return;
        }
        const int blocks = std::max(blocksToMeasure * effort(), static_cast<int>(factors.size()));
        const Played played = playAtRandom(factors, blocks, 1);
        for (std::size_t outcome = 0; outcome < played.results.size(); ++outcome) {
            const std::vector<Screening> screenings =
                fitLevels(played.design, played.results[outcome]);
            for (std::size_t place = 0; place < factors.size(); ++place) {
                m_ranking.outcomes[outcome].screenings[factors[place]] = screenings[place];
            }
        }
    }

    void measureAlone(const std::vector<int>& factors)
    {
        if (factors.empty()) {
            return;
        }
        const SeedPlan seeds = m_seeds.take(seedsAlone * effort());
        std::vector<Variation> variations{{{}, seeds}};
        std::vector<int> factorOf{-1};
        for (const int factor : factors) {
            const KnobRange& range = m_ranking.factors[factor].range;
            for (const KnobValue& value : range.values) {
                if (m_testbed.refusalOf({{range.id, value}}).empty()) {
                    variations.push_back({{{range.id, value}}, seeds});
                    factorOf.push_back(factor);
                }
            }
        }
        const std::vector<VariationRuns> runs = play(variations);
        for (RankOutcome& outcome : m_ranking.outcomes) {
            const SeedValues before = outcome.readout.valuesIn(runs.front());
            for (const int factor : factors) {
                std::vector<ElementaryEffect> effects;
                for (std::size_t place = 1; place < runs.size(); ++place) {
                    if (factorOf[place] == factor) {
                        effects.push_back(
                            elementaryEffect(before, outcome.readout.valuesIn(runs[place]), 1));
                    }
                }
                outcome.screenings[factor] = screen(effects, static_cast<int>(factors.size()));
            }
        }
    }

    /// With all of them at one end, or all at the other.
    bool changeNoRun(const std::vector<int>& factors)
    {
        const SeedPlan seeds = m_seeds.take(block);
        std::vector<Variation> variations{{{}, seeds}};
        for (const LevelDesign::Level end : {Low, High}) {
            std::vector levels(factors.size(), end);
            variations.push_back({settingOf(factors, levels, end), seeds});
        }
        const std::vector<VariationRuns> runs = play(variations);
        return std::ranges::all_of(m_ranking.outcomes, [&](const RankOutcome& outcome) {
            const SeedValues before = outcome.readout.valuesIn(runs[0]);
            return before == outcome.readout.valuesIn(runs[1]) &&
                   before == outcome.readout.valuesIn(runs[2]);
        });
    }

    Lab m_lab;
    Ranking& m_ranking;
    const Testbed& m_testbed;
    FreshSeeds m_seeds;
};

} // namespace

std::int64_t runsInGroups(const Ranking& plan)
{
    constexpr std::int64_t blocksToClearRest = 3;
    return ((blocksToSuspect + blocksToMeasure) * std::int64_t{plan.effort.trajectories} +
            blocksToClearRest) *
           block * plan.testbed.scenario().seeds.size() * std::ssize(plan.testbed.players());
}

void screenInGroups(const Lab& lab, Ranking& ranking)
{
    for (RankOutcome& outcome : ranking.outcomes) {
        outcome.screenings.resize(ranking.factors.size());
    }
    GroupScreening(lab, ranking).run();
}

} // namespace soundcheck
