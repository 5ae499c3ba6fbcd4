#include "model/lab/comparison.h"

#include "model/base/lists.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace soundcheck {
namespace {

/// A comparison that is filling in is looked at again and again, and may be stopped at any time.
constexpr double claimsWhileFilling = 50;
constexpr std::size_t mostCategoryValues = 30;

std::vector<BatchPtr> batchesOf(const Comparison& comparison)
{
    std::vector<BatchPtr> batches = comparison.idleBatches;
    for (const Outcome& outcome : std::views::join(comparison.outcomes)) {
        batches.push_back(outcome.batch);
    }
    return batches;
}

/// The commonest values of a category, with the one that changes most brought to the front.
std::vector<std::string> valuesOfCategory(const Comparison& comparison, int metric)
{
    struct Tally {
        int runs = 0;
        int greatestChange = 0;
    };
    std::map<std::string, Tally> tallies;
    for (const std::vector<Outcome>& outcomes : comparison.outcomes) {
        std::vector<std::map<std::string, int>> counts;
        for (const Outcome& outcome : outcomes) {
            std::map<std::string, int>& own = counts.emplace_back();
            for (const double code : outcome.batch->column(metric)) {
                if (!std::isnan(code) && outcome.batch->categories.contains(code)) {
                    ++own[outcome.batch->categories.at(code)];
                    ++tallies[outcome.batch->categories.at(code)].runs;
                }
            }
        }
        for (auto& [value, tally] : tallies) {
            for (std::map<std::string, int>& own : counts) {
                tally.greatestChange =
                    std::max(tally.greatestChange, std::abs(own[value] - counts.front()[value]));
            }
        }
    }
    const auto names = std::views::keys(tallies);
    std::vector<std::string> values(names.begin(), names.end());
    std::ranges::stable_sort(values, std::greater(),
                             [&](const std::string& value) { return tallies[value].runs; });
    values.resize(std::min(values.size(), mostCategoryValues));
    if (!values.empty()) {
        const auto lead = std::ranges::max_element(
            values, {}, [&](const std::string& value) { return tallies[value].greatestChange; });
        std::rotate(values.begin(), lead, lead + 1);
    }
    return values;
}

/// Fills in one comparison's figures.
class Analyst {
public:
    explicit Analyst(Comparison& comparison)
        : m_comparison(comparison),
          m_model(comparison.model),
          m_claims(std::max(1, comparison.distinctCandidates + comparison.candidatesLeftOut) *
                   (comparison.final ? 1 : claimsWhileFilling))
    {
        for (int metric = 0; metric < std::ssize(m_model.metrics); ++metric) {
            if (m_model.metrics[metric].kind == MetricKind::Category) {
                m_categories[metric] = valuesOfCategory(comparison, metric);
            }
        }
    }

    void analyse(Outcome& outcome, const Outcome& baseline) const
    {
        outcome.summaries.clear();
        outcome.differences.clear();
        outcome.shares.clear();
        outcome.moved.clear();
        for (int metric = 0; metric < std::ssize(m_model.metrics); ++metric) {
            outcome.summaries.push_back(summarise(observed(*outcome.batch, metric)));
            if (&outcome != &baseline) {
                outcome.differences.push_back(changeIn(metric, baseline, outcome, m_claims));
            }
            if (m_categories.contains(metric)) {
                outcome.shares[metric] = sharesOf(metric, baseline, outcome);
            }
        }
        if (&outcome != &baseline) {
            findMoved(outcome, baseline);
        }
    }

    void addGaps(int player) const
    {
        const auto gapUnder = [&](int preset) {
            const int metric = m_comparison.headline;
            return observeGap(observed(*m_comparison.outcomes[player][preset].batch, metric),
                              observed(*m_comparison.idleBatches[preset], metric));
        };
        const Observations baseline = gapUnder(0);
        m_comparison.gaps.push_back({0, player, summarise(baseline)});
        for (int preset = 1; preset < std::ssize(m_comparison.presets); ++preset) {
            const Observations gaps = gapUnder(preset);
            m_comparison.gaps.push_back(
                {preset, player, summarise(gaps), differenceBetween(baseline, gaps, m_claims)});
        }
    }

private:
    /// `value` is a place among a category's values.
    Observations observed(const Batch& batch, int metric, std::size_t value = 0) const
    {
        const auto category = m_categories.find(metric);
        Observations runs =
            category == m_categories.end() || category->second.empty()
                ? observe(batch, m_model, metric)
                : observeShare(batch, m_model, metric, categoryCode(category->second[value]));
        runs.usualSeeds = m_model.defaultSeeds;
        return runs;
    }

    Difference changeIn(int metric, const Outcome& baseline, const Outcome& outcome, double claims,
                        std::size_t value = 0) const
    {
        // Of two values, each one's share says what the other's does.
        if (const auto category = m_categories.find(metric);
            category != m_categories.end() && category->second.size() > 2) {
            claims *= static_cast<double>(category->second.size());
        }
        return differenceBetween(observed(*baseline.batch, metric, value),
                                 observed(*outcome.batch, metric, value), claims);
    }

    std::vector<CategoryShare> sharesOf(int metric, const Outcome& baseline,
                                        const Outcome& outcome) const
    {
        std::vector<CategoryShare> shares;
        for (const std::string& value : m_categories.at(metric)) {
            const std::size_t place = shares.size();
            shares.push_back({value, summarise(observed(*outcome.batch, metric, place)),
                              &outcome == &baseline
                                  ? Difference()
                                  : changeIn(metric, baseline, outcome, m_claims, place)});
        }
        return shares;
    }

    void findMoved(Outcome& outcome, const Outcome& baseline) const
    {
        const auto listed = std::ranges::count(m_model.metrics, false, &MetricInfo::advanced);
        const double claims =
            m_claims * static_cast<double>(listed * std::ssize(m_comparison.players));
        for (int metric = 0; metric < std::ssize(m_model.metrics); ++metric) {
            if (metric != m_comparison.headline && !m_model.metrics[metric].advanced &&
                isClear(outcome.differences[metric]) &&
                isClear(changeIn(metric, baseline, outcome, claims))) {
                outcome.moved.push_back(metric);
            }
        }
        std::ranges::stable_sort(outcome.moved, std::greater(), [&](int metric) {
            const double size = std::fmax(std::abs(baseline.summaries[metric].mean),
                                          std::abs(outcome.summaries[metric].mean));
            return size > 0 ? std::abs(outcome.differences[metric].mean) / size : 0;
        });
    }

    Comparison& m_comparison;
    const ModelDescription& m_model;
    double m_claims;
    std::map<int, std::vector<std::string>> m_categories; ///< By metric.
};

/// Null unless the metric is a category that has some value.
const CategoryShare* leadingShare(const Comparison& comparison, int metric)
{
    const auto& shares = comparison.outcomes.front().front().shares;
    const auto found = shares.find(metric);
    return found == shares.end() || found->second.empty() ? nullptr : &found->second.front();
}

} // namespace

int countDistinctCandidates(const Comparison& comparison)
{
    std::vector<std::vector<KnobValues>> distinct;
    for (std::size_t preset = 0; preset < comparison.presets.size(); ++preset) {
        std::vector<KnobValues> played;
        played.reserve(comparison.outcomes.size());
        for (const std::vector<Outcome>& outcomes : comparison.outcomes) {
            played.push_back(comparison.model.effectiveKnobs(outcomes[preset].spec.knobs));
        }
        addOnce(distinct, played);
    }
    return static_cast<int>(distinct.size()) - 1;
}

void analyse(Comparison& comparison)
{
    inferRates(comparison.model.metrics, batchesOf(comparison));
    comparison.headline = comparison.model.findMetric(comparison.scenario.metric).value_or(0);
    comparison.distinctCandidates = countDistinctCandidates(comparison);
    comparison.gaps.clear();
    const Analyst analyst(comparison);
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        for (Outcome& outcome : comparison.outcomes[player]) {
            analyst.analyse(outcome, comparison.outcomes[player].front());
        }
        if (!comparison.idleBatches.empty() &&
            comparison.players[player].id != comparison.gapBase().id) {
            analyst.addGaps(player);
        }
    }
}

const SkillGap* Comparison::findGap(int preset, int player) const
{
    const auto found = std::ranges::find_if(
        gaps, [&](const SkillGap& gap) { return gap.preset == preset && gap.player == player; });
    return found == gaps.end() ? nullptr : &*found;
}

const Player& Comparison::gapBase() const
{
    return scenario.gapBase.empty() ? model.players.front() : model.player(scenario.gapBase);
}

std::string Comparison::labelOf(int metric) const
{
    const MetricInfo& info = model.metrics[metric];
    const CategoryShare* lead = leadingShare(*this, metric);
    return (info.label.empty() ? info.id : info.label) +
           (lead == nullptr ? "" : " “" + lead->value + "”");
}

std::vector<double> Comparison::headlineValues(const Batch& batch) const
{
    const CategoryShare* lead = leadingShare(*this, headline);
    return lead == nullptr ? batch.column(headline)
                           : observeShare(batch, model, headline, categoryCode(lead->value)).values;
}

} // namespace soundcheck
