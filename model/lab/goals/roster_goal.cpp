#include "model/lab/goals/roster_goal.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/roster/win_rates.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

Band bandOf(const Goal& goal)
{
    return {goal.min.value_or(0), goal.max.value_or(1)};
}

/// How far the interval sticks out of the band. An entry with no interval is the worst of all.
double overhang(const Band& band, const Summary& rate)
{
    return std::isnan(rate.low) ? 1 : std::max(band.low - rate.low, rate.high - band.high);
}

std::string namedRates(const Roster& roster, const std::vector<Summary>& rates,
                       const std::vector<int>& entries)
{
    constexpr std::size_t mostNamed = 6;
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const int entry : entries) {
        names.push_back(fmt::format("{} ({})", roster.entries[entry], meanText(rates[entry])));
    }
    return listInWords(cutShort(std::move(names), mostNamed, "other"));
}

} // namespace

const Model& rosterModelFor(const Goal& goal, const Model& named)
{
    const Model& model = *rosterOf(named.game()).model;
    if (!goal.model.empty() && named.describe().id != model.describe().id) {
        throw InputError(
            fmt::format(R"(the {} plays the roster. Remove its "model".)", model.describe().name));
    }
    return model;
}

PlannedGoal planOverRoster(PlannedGoal plan)
{
    Goal& goal = plan.goal;
    const Roster& roster = rosterOf(plan.model->game());
    checkRosterSize(roster);
    if (goal.over || goal.minus) {
        throw InputError(R"(it bounds win rates themselves. Remove its "over" or "minus".)");
    }
    checkBand(bandOf(goal));
    plan.subject.metric = roster.metric;
    plan.seeds = {seedsToJudge(roster, bandOf(goal))};
    if (trimmed(goal.name).empty()) {
        goal.name = fmt::format("Every {} wins {}", roster.noun, boundsText(plan));
    }
    return plan;
}

GoalVerdict judgeRoster(const Lab& lab, const PlannedGoal& plan, const KnobValues& preset)
{
    const Roster& roster = rosterOf(plan.model->game());
    const Band band = bandOf(plan.goal);
    const FightTable table =
        playTables(lab, roster, {{batchesFor(plan, preset).front().knobs, plan.seeds}}).front();
    const std::vector<Summary> rates = entryRates(table);
    std::vector<int> worstFirst(roster.size());
    std::iota(worstFirst.begin(), worstFirst.end(), 0);
    std::ranges::stable_sort(worstFirst, std::greater(),
                             [&](int entry) { return overhang(band, rates[entry]); });

    // Any one entry can miss the goal, so they share the chance of seeming to by luck.
    std::vector<int> outside;
    std::vector<int> doubtful;
    for (const int entry : worstFirst) {
        if (band.excludes(entryRate(table, entry, usualRisk / roster.size()))) {
            outside.push_back(entry);
        } else if (!band.holds(rates[entry])) {
            doubtful.push_back(entry);
        }
    }
    const int worst = outside.empty() ? worstFirst.front() : outside.front();
    const FightCounts counts = table.counts();
    GoalVerdict verdict{.plan = plan,
                        .estimate = {rates[worst].mean, rates[worst].low, rates[worst].high},
                        .capped = static_cast<int>(counts.stalemates),
                        .failed = static_cast<int>(counts.failed)};
    if (!outside.empty()) {
        verdict.status = GoalStatus::Missed;
        verdict.note = fmt::format("Outside: {}.", namedRates(roster, rates, outside));
    } else if (!doubtful.empty()) {
        verdict.note = fmt::format("In doubt: {}. More seeds may settle it.",
                                   namedRates(roster, rates, doubtful));
    } else {
        verdict.status = GoalStatus::Met;
        verdict.note = fmt::format("Nearest to a bound: {}.", namedRates(roster, rates, {worst}));
    }
    if (counts.failed > 0) {
        verdict.note += fmt::format(" {} failed, and the intervals allow for either result.",
                                    counted(counts.failed, "fight"));
    }
    return verdict;
}

int batchCountOf(const PlannedGoal& plan)
{
    if (plan.statistic.isOverRoster()) {
        return 2 * rosterOf(plan.model->game()).pairCount();
    }
    return plan.reference ? 2 : 1;
}

} // namespace soundcheck
