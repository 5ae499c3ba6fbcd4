#include "model/lab/experiments/rank.h"

#include "model/base/error.h"
#include "model/lab/experiments/rank_groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

constexpr RankEffort slowModelEffort{.trajectories = 4, .leaders = 4, .samples = 64};
/// Sobol's indices would take more runs than the screening, so they must be asked for.
constexpr RankEffort effortInGroups{.trajectories = 4, .leaders = 0, .samples = 64};
constexpr std::ptrdiff_t mostMovedOneByOne = 100;
/// A ranking has many points, so each takes this part of a comparison's seeds.
constexpr int seedDivisor = 4;
/// Sobol's indices gain more from points than from seeds, so theirs take this part again.
constexpr int sobolSeedDivisor = 5;
/// Rows of Sobol's design that are played at a time, to bound the rules held in memory.
constexpr int rowsAtOnce = 512;

std::int64_t screeningRuns(const Ranking& plan)
{
    if (plan.isInGroups()) {
        return runsInGroups(plan);
    }
    const int starts = std::ranges::any_of(plan.factors, &RankFactor::triedAlone) ? 2 : 1;
    return plan.effort.trajectories * (std::ssize(plan.factors) + starts) *
           plan.testbed.scenario().seeds.size() * std::ssize(plan.testbed.players());
}

std::int64_t sobolRuns(const Ranking& plan, std::int64_t leaders)
{
    return leaders == 0 ? 0
                        : plan.effort.samples * (leaders + 2) * plan.sobolSeeds *
                              std::ssize(plan.testbed.players());
}

std::int64_t mostLeaders(const Ranking& plan)
{
    return std::min<std::int64_t>(plan.effort.leaders,
                                  std::ranges::count(plan.factors, false, &RankFactor::triedAlone));
}

/// Each factor alone at each end of its range, where the model allows it.
std::vector<KnobValues> endsOf(const Ranking& plan)
{
    std::vector<KnobValues> ends(1);
    for (const RankFactor& factor : plan.factors) {
        for (const double place : {0.0, 1.0}) {
            KnobValues set{{factor.range.id, factor.at(place)}};
            if (plan.testbed.refusalOf(set).empty()) {
                ends.push_back(std::move(set));
            }
        }
    }
    return ends;
}

/// Counts the progress of one stage as part of the whole.
Lab forStage(const Lab& lab, std::int64_t before, std::int64_t after)
{
    Lab stage = lab;
    stage.cache.reset();
    if (lab.onProgress) {
        stage.onProgress = [report = lab.onProgress, before, after](Progress progress) {
            report({before + progress.done, before + progress.total + after});
        };
    }
    return stage;
}

void screenFor(RankOutcome& outcome, int factors, const Trajectories& trajectories,
               const std::vector<VariationRuns>& runs)
{
    std::vector<std::vector<ElementaryEffect>> effects(factors);
    for (const RankStep& step : trajectories.steps) {
        effects[step.factor].push_back(elementaryEffect(outcome.readout.valuesIn(runs[step.before]),
                                                        outcome.readout.valuesIn(runs[step.after]),
                                                        step.share));
    }
    for (const std::vector<ElementaryEffect>& ofFactor : effects) {
        outcome.screenings.push_back(screen(ofFactor, factors));
    }
}

void putInOrder(RankOutcome& outcome)
{
    outcome.order.resize(outcome.screenings.size());
    std::iota(outcome.order.begin(), outcome.order.end(), 0);
    std::ranges::stable_sort(outcome.order, {}, [&](int factor) {
        const Screening& screening = outcome.screenings[factor];
        return std::pair(screening.influence, screening.size.count > 0 ? -screening.size.mean : 0);
    });
}

void screenAll(const Lab& lab, Ranking& ranking)
{
    const Trajectories trajectories =
        planTrajectories(ranking.testbed, ranking.factors, ranking.effort.trajectories, lab.stop);
    const std::vector<VariationRuns> runs = ranking.testbed.play(
        forStage(lab, 0, sobolRuns(ranking, mostLeaders(ranking))), trajectories.variations);
    ranking.testbed.warnOfLateChanges(runs);
    ranking.count(runs);
    for (RankOutcome& outcome : ranking.outcomes) {
        screenFor(outcome, static_cast<int>(ranking.factors.size()), trajectories, runs);
    }
}

void explainIdleFactors(Ranking& ranking)
{
    const Testbed& testbed = ranking.testbed;
    const int player = static_cast<int>(testbed.players().size()) - 1;
    ranking.whyNone.resize(ranking.factors.size());
    for (std::size_t index = 0; index < ranking.factors.size(); ++index) {
        const auto didNothing = [index](const RankOutcome& outcome) {
            return outcome.screenings[index].influence == Influence::None;
        };
        if (!std::ranges::all_of(ranking.outcomes, didNothing)) {
            continue;
        }
        const RankFactor& factor = ranking.factors[index];
        for (const KnobValue& value : {factor.at(0), factor.at(1)}) {
            const KnobValues moved{{factor.range.id, value}};
            if (value != factor.own && testbed.refusalOf(moved).empty()) {
                ranking.whyNone[index] = testbed.model().whyIdentical(
                    testbed.knobsFor({}, player), testbed.knobsFor(moved, player));
            }
        }
    }
}

/// The outcomes take turns, the last first, to name the next of their clear factors.
std::vector<int> leadersOf(const Ranking& ranking)
{
    std::vector<int> leaders;
    for (int turn = 0; turn < ranking.effort.leaders * std::ssize(ranking.outcomes); ++turn) {
        const RankOutcome& outcome = ranking.outcomes.rbegin()[turn % std::ssize(ranking.outcomes)];
        const auto next = std::ranges::find_if(outcome.order, [&](int factor) {
            return outcome.screenings[factor].influence == Influence::Clear &&
                   !ranking.factors[factor].triedAlone && std::ranges::count(leaders, factor) == 0;
        });
        if (next != outcome.order.end() && std::ssize(leaders) < ranking.effort.leaders) {
            leaders.push_back(*next);
        }
    }
    return leaders;
}

/// The variations of one SobolRow, in its order. None if the model refuses any.
std::vector<Variation> variationsOfRow(const Ranking& ranking, const std::vector<double>& point,
                                       int row)
{
    const std::size_t count = ranking.leaders.size();
    KnobValues first;
    KnobValues second;
    for (std::size_t leader = 0; leader < count; ++leader) {
        const RankFactor& factor = ranking.factors[ranking.leaders[leader]];
        first[factor.range.id] = factor.at(point[leader]);
        second[factor.range.id] = factor.at(point[count + leader]);
    }
    // Seeds that the screening never saw, so that its luck is not counted twice.
    SeedPlan seeds = ranking.testbed.scenario().seeds;
    const auto screened = static_cast<int>(
        ranking.isInGroups() ? ranking.screenedRuns
                             : std::int64_t{ranking.effort.trajectories} * seeds.count);
    seeds.first += screened + row * ranking.sobolSeeds;
    seeds.count = ranking.sobolSeeds;
    std::vector<Variation> variations{{first, seeds}, {second, seeds}};
    for (const int leader : ranking.leaders) {
        const std::string& id = ranking.factors[leader].range.id;
        variations.push_back({overlaid(first, {{id, second[id]}}), seeds});
    }
    const auto isRefused = [&](const Variation& variation) {
        return !ranking.testbed.refusalOf(variation.set).empty();
    };
    return std::ranges::any_of(variations, isRefused) ? std::vector<Variation>() : variations;
}

void addRows(std::vector<SobolRow>& rows, const Readout& readout,
             const std::vector<VariationRuns>& runs, std::size_t leaders)
{
    for (std::size_t first = 0; first < runs.size(); first += leaders + 2) {
        SobolRow& row =
            rows.emplace_back(readout.valuesIn(runs[first]), readout.valuesIn(runs[first + 1]));
        for (std::size_t leader = 0; leader < leaders; ++leader) {
            row.mixed.push_back(readout.valuesIn(runs[first + 2 + leader]));
        }
    }
}

void measureLeaders(const Lab& lab, Ranking& ranking)
{
    const int leaders = static_cast<int>(ranking.leaders.size());
    const int samples = ranking.effort.samples;
    const std::int64_t runsInRow = sobolRuns(ranking, leaders) / samples;
    const auto points = spreadPoints(samples, 2 * leaders);
    std::vector<std::vector<SobolRow>> rows(ranking.outcomes.size());
    for (int first = 0; first < samples; first += rowsAtOnce) {
        const int end = std::min(samples, first + rowsAtOnce);
        std::vector<Variation> variations;
        for (int row = first; row < end; ++row) {
            std::ranges::move(variationsOfRow(ranking, points[row], row),
                              std::back_inserter(variations));
        }
        const std::vector<VariationRuns> runs = ranking.testbed.play(
            forStage(lab, ranking.screenedRuns + first * runsInRow, (samples - end) * runsInRow),
            variations);
        for (std::size_t outcome = 0; outcome < rows.size(); ++outcome) {
            addRows(rows[outcome], ranking.outcomes[outcome].readout, runs, leaders);
        }
    }
    for (std::size_t outcome = 0; outcome < rows.size(); ++outcome) {
        ranking.outcomes[outcome].indices = sobolIndices(rows[outcome], leaders);
    }
}

} // namespace

bool ranksInGroups(const ModelDescription& model, const std::vector<KnobRange>& ranges)
{
    constexpr double quickSeconds = 0.01;
    const auto isRule = [&](const Knob& knob) {
        return knob.role == Role::GameRule && knob.isReadBy(model.id);
    };
    const std::ptrdiff_t knobs = ranges.empty()
                                     ? std::ranges::count_if(model.registry->knobs(), isRule)
                                     : std::ssize(ranges);
    return knobs > mostMovedOneByOne && !model.isQuickerThan(quickSeconds);
}

RankEffort usualEffort(const ModelDescription& model, const std::vector<KnobRange>& ranges)
{
    return ranksInGroups(model, ranges) ? effortInGroups
           : isSlow(model)              ? slowModelEffort
                                        : RankEffort();
}

int usualRankSeeds(const ModelDescription& model, const std::vector<KnobRange>& ranges)
{
    return ranksInGroups(model, ranges) ? 1 : std::max(2, model.defaultSeeds / seedDivisor);
}

void Ranking::count(const std::vector<VariationRuns>& runs)
{
    for (const VariationRuns& variation : runs) {
        for (const BatchPtr& batch : variation) {
            screenedRuns += batch->size();
            cappedRuns += batch->cappedCount();
        }
    }
}

Workload Ranking::workload() const
{
    // Points like those of the trajectories, without the cost of planning those.
    constexpr int samples = 8;
    std::vector<Variation> variations;
    for (int sample = 0; sample < samples; ++sample) {
        KnobValues set;
        for (std::size_t index = 0; index < factors.size(); ++index) {
            if (const RankFactor& factor = factors[index]; !factor.triedAlone) {
                set[factor.range.id] =
                    factor.at(Draw(sample, LabPurpose::Experiment).of(index).unit());
            }
        }
        variations.push_back({testbed.refusalOf(set).empty() ? set : KnobValues(), {}});
    }
    return {screeningRuns(*this) + sobolRuns(*this, mostLeaders(*this)),
            testbed.workloadOf(variations).samples};
}

const Knob& Ranking::knobOf(int factor) const
{
    return testbed.registry().require(factors[factor].range.id);
}

Ranking planRanking(const RankRequest& request)
{
    const ModelDescription& model = request.question.model->describe();
    Question question = request.question;
    Scenario& scenario = question.scenario;
    if (scenario.players.empty() && !variesThePlayer(model, request.ranges)) {
        scenario.players = gapPlayers(model);
    }
    Ranking plan{Testbed(question, request.ranges), request.effort, request.ranges};
    plan.factors = request.ranges.empty()
                       ? factorsAround(plan.testbed, request.effort.spanPercent / 100.0)
                       : factorsFor(plan.testbed, request.ranges);
    if (plan.factors.empty()) {
        throw InputError(fmt::format(
            "The {} has no game rule that is free to move. Name the knobs to vary.", model.name));
    }
    const int seeds = scenario.seeds.size();
    plan.sobolSeeds = std::max(2, seeds / sobolSeedDivisor);
    if (!plan.isInGroups() || scenario.seeds.areNamed()) {
        plan.sobolSeeds = std::min(seeds, plan.sobolSeeds);
    }
    checkRunCount(screeningRuns(plan) + sobolRuns(plan, mostLeaders(plan)));
    plan.testbed.shareCapAmong(endsOf(plan));
    for (const Readout& readout : plan.testbed.readouts(request.metric)) {
        if (readout.player == 0 || readout.over) {
            plan.outcomes.push_back({readout});
        }
    }
    return plan;
}

Ranking runRanking(const Lab& lab, Ranking plan)
{
    Lab watched = lab;
    const auto log = watchFailures(watched);
    plan.isInGroups() ? screenInGroups(watched, plan) : screenAll(watched, plan);
    std::ranges::for_each(plan.outcomes, putInOrder);
    explainIdleFactors(plan);
    plan.leaders = leadersOf(plan);
    if (!plan.leaders.empty()) {
        measureLeaders(watched, plan);
    }
    plan.failures = log->failures();
    return plan;
}

} // namespace soundcheck
