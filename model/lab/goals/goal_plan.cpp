#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/names.h"
#include "model/base/text.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/goals/judge.h"
#include "model/lab/goals/roster_goal.h"
#include "model/lab/intervals.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// "best" is any model's last player, so that one goal can serve them all.
const Player& playerNamed(const ModelDescription& model, const std::string& name)
{
    const bool hasOwnBest = std::ranges::count(model.players, "best", &Player::id) > 0;
    if (model.players.empty()) {
        throw InputError(
            fmt::format("The {} has no named players. Remove \"player\", and use \"set\" instead.",
                        model.name));
    }
    return equalIgnoringCase(trimmed(name), "best") && !hasOwnBest ? model.players.back()
                                                                   : model.player(name);
}

/// Puts the runs in their proper spelling, and lays their player and knobs over `side`.
PlannedGoal::Side sideOf(GoalRuns& runs, const ModelDescription& model, PlannedGoal::Side side)
{
    if (!runs.metric.empty()) {
        side.metric = model.metricIndex(runs.metric);
        runs.metric = model.metrics[side.metric].id;
    }
    if (model.metrics[side.metric].kind == MetricKind::Category && !runs.metric.empty()) {
        throw InputError(fmt::format("{} is a category, which has no size to bound. Have the game "
                                     "give a rate for the value that matters.",
                                     runs.metric));
    }
    if (!runs.player.empty()) {
        const Player& player = playerNamed(model, runs.player);
        runs.player = player.id;
        side.knobs = overlaid(side.knobs, player.knobs);
    }
    runs.set = checkedSettings(*model.registry, runs.set);
    side.knobs = layeredSettings(*model.registry, side.knobs, runs.set);
    return side;
}

void checkBounds(const PlannedGoal& plan)
{
    const Goal& goal = plan.goal;
    if (!goal.min && !goal.max) {
        throw InputError("it has no bounds. Give it a \"min\", a \"max\" or both.");
    }
    if (goal.min && goal.max && *goal.min > *goal.max) {
        throw InputError(fmt::format("its \"min\", {}, is above its \"max\", {}. Swap them.",
                                     *goal.min, *goal.max));
    }
    const double least = goal.minus ? -1 : 0;
    for (const std::optional<double>& bound : {goal.min, goal.max}) {
        if (bound && plan.isProportion() && !goal.over && (*bound < least || *bound > 1)) {
            throw InputError(fmt::format(
                "{} cannot bound a share of runs, which is from 0 to 1. Write 0.9 for 90%.",
                *bound));
        }
    }
}

void planReference(PlannedGoal& plan)
{
    Goal& goal = plan.goal;
    if (goal.over && goal.minus) {
        throw InputError("it has both \"over\" and \"minus\". Keep one: a ratio or a difference.");
    }
    std::optional<GoalRuns>& against = goal.over ? goal.over : goal.minus;
    if (!against) {
        return;
    }
    // Another player replaces the goal's own, and wins over the knobs that the two sides share.
    const KnobSettings shared =
        withoutWildcards(*plan.model->describe().registry,
                         against->player.empty() ? plan.subject.knobs : goal.runs.set);
    plan.reference = sideOf(*against, plan.model->describe(), {plan.subject.metric, shared});
    if (plan.reference->metric == plan.subject.metric &&
        plan.reference->knobs == plan.subject.knobs) {
        throw InputError(fmt::format("it is measured against the very same runs. Give \"{}\" "
                                     "another player, metric or knob value.",
                                     goal.over ? "over" : "minus"));
    }
}

/// The model's own number, or up to four times that if no share of so few runs could meet the goal.
int usualSeedsFor(const PlannedGoal& plan)
{
    constexpr int mostTimes = 4;
    const int usual = plan.model->describe().defaultSeeds;
    const double room = std::min(1 - plan.goal.min.value_or(0), plan.goal.max.value_or(1));
    for (int times = 1; plan.isProportion() && !plan.reference && times <= mostTimes; ++times) {
        if (unseenShare(times * usual, 0.05) <= room) {
            return times * usual;
        }
    }
    return usual;
}

std::vector<GoalRuns*> runsOf(Goal& goal)
{
    std::vector<GoalRuns*> all{&goal.runs};
    for (std::optional<GoalRuns>* against : {&goal.over, &goal.minus}) {
        if (*against) {
            all.push_back(&**against);
        }
    }
    return all;
}

bool namesPlayer(const GoalRuns& runs)
{
    return !runs.player.empty() && !equalIgnoringCase(trimmed(runs.player), "best");
}

/// A knob that the goal sets on every side is the same whatever the preset says.
KnobSet ignoredBy(const PlannedGoal& plan, const KnobSet& inPlay)
{
    KnobSet ignored = unreadBy(plan.model->describe(), inPlay);
    std::erase_if(ignored, [&](const Knob* knob) {
        return knob->role != Role::GameRule || plan.goal.runs.set.contains(knob->id);
    });
    return ignored;
}

} // namespace

bool PlannedGoal::isProportion() const
{
    const MetricInfo& metric = model->describe().metrics[subject.metric];
    return statistic.isShare() ||
           (statistic.kind == GoalStatistic::Kind::Mean &&
            (isSeenAsRate || (metric.kind == MetricKind::Rate && metric.always == 1)));
}

const Model& modelFor(const Goal& goal, const Model& inUse)
{
    const bool isOwn =
        goal.model.empty() || equalIgnoringCase(trimmed(goal.model), inUse.describe().id);
    if (!isOwn && inUse.game().models.size() < 2) {
        throw InputError(fmt::format("it names the model {}, and the {} has no other. Remove its "
                                     "\"model\".",
                                     inQuotes(goal.model), inUse.describe().name));
    }
    return isOwn ? inUse : inUse.game().model(goal.model);
}

PlannedGoal planGoal(const Goal& goal, const Model& inUse)
{
    PlannedGoal plan{goal, &modelFor(goal, inUse), parseStatistic(goal.of)};
    if (plan.statistic.isOverRoster()) {
        plan.model = &rosterModelFor(goal, *plan.model);
        plan.goal.runs.metric.clear(); // The roster says which metric is the winner's.
    }
    const ModelDescription& model = plan.model->describe();
    plan.goal.of = statisticText(plan.statistic);
    plan.subject = sideOf(plan.goal.runs, model, {});
    checkBounds(plan);
    if (plan.statistic.isOverRoster()) {
        return planOverRoster(std::move(plan));
    }
    planReference(plan);
    plan.seeds = {usualSeedsFor(plan)};
    if (trimmed(goal.name).empty()) {
        plan.goal.name = fmt::format("{} is {}", measureText(plan), boundsText(plan));
    }
    return plan;
}

PlannedGoal planOnQuickest(Goal goal, const Game& game, KnobSet inPlay)
{
    if (!goal.model.empty() || parseStatistic(goal.of).isOverRoster()) {
        return planGoal(goal, *game.models.front());
    }
    ModelNeeds needs{std::move(inPlay)};
    for (const GoalRuns* runs : runsOf(goal)) {
        std::ranges::move(
            knobsInPlay(game, {}, {.overrides = withoutWildcards(*game.registry, runs->set)}),
            std::back_inserter(needs.knobs));
        if (!runs->metric.empty()) {
            needs.metrics.push_back(runs->metric);
        }
        if (namesPlayer(*runs)) {
            needs.players.push_back(runs->player);
        }
    }
    const Model& model = quickestModelFor(game, needs);
    for (GoalRuns* runs : runsOf(goal)) {
        if (namesPlayer(*runs) && &model != game.models.front()) {
            runs->player = standInFor(runs->player, model.describe()).id;
        }
    }
    return planGoal(goal, model);
}

std::vector<PlannedGoal> planGoals(const GoalRequest& request)
{
    std::vector<PlannedGoal> plans;
    for (const Goal& goal : request.goals) {
        try {
            plans.push_back(request.choosesModels && request.model->game().models.size() > 1
                                ? planOnQuickest(goal, request.model->game(), request.inPlay)
                                : planGoal(goal, *request.model));
        } catch (const InputError& error) {
            throw error.at(goalPlace(plans.size(), goal.name));
        }
        PlannedGoal& plan = plans.back();
        plan.seeds = request.seeds.value_or(plan.seeds);
        plan.ignored = ignoredBy(plan, request.inPlay);
        const Registry& registry = *plan.model->describe().registry;
        plan.subject.knobs = layeredSettings(registry, request.overrides, plan.subject.knobs);
        if (plan.reference) {
            plan.reference->knobs =
                layeredSettings(registry, request.overrides, plan.reference->knobs);
        }
    }
    nameApart(plans, [](PlannedGoal& plan) -> std::string& { return plan.goal.name; });
    return plans;
}

std::vector<BatchRequest> batchesFor(const PlannedGoal& plan, const KnobValues& preset)
{
    const auto batchOf = [&](const PlannedGoal::Side& side) {
        const Registry& registry = *plan.model->describe().registry;
        return BatchRequest{plan.model,
                            overlaid(preset, resolvedSettings(registry, side.knobs, preset)),
                            plan.seeds};
    };
    std::vector<BatchRequest> batches{batchOf(plan.subject)};
    if (plan.reference) {
        batches.push_back(batchOf(*plan.reference));
    }
    return batches;
}

std::vector<std::string> goalWarnings(const std::vector<PlannedGoal>& plans,
                                      const KnobValues& preset)
{
    std::vector<std::string> warnings;
    const auto add = [&](const std::string& warning) { addOnce(warnings, warning); };
    for (const PlannedGoal& plan : plans) {
        const ModelDescription& model = plan.model->describe();
        const GoalRuns against = plan.goal.over.value_or(plan.goal.minus.value_or(GoalRuns()));
        for (const auto& [id, value] : overlaid(plan.goal.runs.set, against.set)) {
            const auto isRead = [&](const Knob* knob) { return knob->isReadBy(model.id); };
            if (std::ranges::none_of(requireKnobs(*model.registry, id), isRead)) {
                add(fmt::format("“{}” sets {}, which the {} does not read.", plan.goal.name, id,
                                model.name));
            }
        }
        for (const BatchRequest& batch : batchesFor(plan, preset)) {
            std::ranges::for_each(plan.model->warnings(batch.knobs), add);
        }
    }
    return warnings;
}

} // namespace soundcheck
