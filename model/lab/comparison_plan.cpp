#include "model/lab/comparison_plan.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/names.h"
#include "model/base/text.h"
#include "model/knobs/preset_warnings.h"
#include "model/lab/model_choice.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// With no player named, the presets' own values play. That is idle unless one of them says more.
Player ownPlayer(const ModelDescription& model, const Question& question)
{
    if (model.players.empty()) {
        return {"own", "", {}};
    }
    const Player& idle = model.players.front();
    const auto changesThePlayer = [&](const KnobChange& change) {
        return idle.knobs.contains(change.id);
    };
    if (std::ranges::any_of(question.scenario.branch, changesThePlayer)) {
        return {"own", "", {}};
    }
    for (const Preset& preset : question.presets) {
        const KnobValues own = knobsUnder(*model.registry, preset, question.scenario, {});
        if (own != knobsUnder(*model.registry, preset, question.scenario, idle)) {
            return {"own", "", {}};
        }
    }
    return {idle.id, idle.play, {}};
}

std::vector<Player> playersOf(const ModelDescription& model, const Question& question)
{
    std::vector<Player> players;
    for (const std::string& id : question.scenario.players) {
        if (const Player& player = model.player(id); std::ranges::count(players, player) == 0) {
            players.push_back(player);
        }
    }
    if (players.empty()) {
        players.push_back(ownPlayer(model, question));
    }
    return players;
}

std::optional<CommonCap> commonCapOf(const Model& model, const Comparison& plan)
{
    std::vector<KnobValues> all;
    all.reserve(plan.presets.size());
    for (const Preset& preset : plan.presets) {
        // Defaults stay in, since a cap that is set to its default is still a chosen cap.
        all.push_back(overlaid(preset.knobs, plan.scenario.overrides));
    }
    return model.commonCap(all);
}

RunSpec specOf(const Model& model, const Comparison& plan, const KnobValues& knobs,
               const std::optional<CommonCap>& cap)
{
    RunSpec spec =
        model.specFor(cap ? overlaid(knobs, cap->knobs) : knobs, plan.scenario.seeds.at(0));
    spec.branch = plan.scenario.branch;
    spec.start = plan.scenario.start;
    return spec;
}

void warnOfScenario(Comparison& plan)
{
    std::vector<std::string> ids;
    for (const auto& [id, value] : plan.scenario.overrides) {
        ids.push_back(id);
        for (const Player& player : plan.players) {
            if (player.knobs.contains(id)) {
                addOnce(plan.warnings,
                        fmt::format("A named player sets {} itself, so the value given "
                                    "for it is not used for that player.",
                                    id));
            }
        }
    }
    std::ranges::transform(plan.scenario.branch, std::back_inserter(ids), &KnobChange::id);
    for (const std::string& id : ids) {
        const Knob& knob = plan.model.registry->require(id);
        if (knob.role != Role::Display && !knob.isReadBy(plan.model.id)) {
            addOnce(plan.warnings, unreadWarning(plan.model, knob.id));
        }
    }
}

/// A candidate's finding says the same of its own changes.
void warnOfLonePreset(Comparison& plan)
{
    if (plan.presets.size() > 1 || plan.model.game->models.size() < 2 || plan.scenario.start) {
        return;
    }
    const KnobSet unread = unreadBy(plan.model, knobsInPlay(*plan.model.game, plan.presets, {}));
    if (!unread.empty()) {
        plan.warnings.push_back(fmt::format("The {} does not read {}, which {} changes.",
                                            plan.model.name, eitherLabel(unread),
                                            plan.presets.front().name));
    }
}

void checkPresets(const Model& model, Comparison& plan)
{
    for (const Preset& preset : plan.presets) {
        RunSpec spec = model.specFor(
            knobsUnder(*plan.model.registry, preset, plan.scenario, plan.players.back()));
        spec.branch = plan.scenario.branch;
        spec.start = plan.scenario.start;
        try {
            model.prepare(spec);
        } catch (const InputError& error) {
            throw error.at(preset.name);
        }
        for (const std::string& warning : warningsAbout(model, spec)) {
            addOnce(plan.warnings,
                    plan.presets.size() > 1 ? preset.name + ": " + warning : warning);
        }
    }
}

} // namespace

KnobValues knobsUnder(const Registry& registry, const Preset& preset, const Scenario& scenario,
                      const Player& player)
{
    return registry.withoutDefaults(
        overlaid(overlaid(preset.knobs, scenario.overrides), player.knobs));
}

std::vector<std::string> warningsAbout(const Model& model, const RunSpec& spec)
{
    std::vector<KnobChange> changes = spec.branch;
    std::ranges::stable_sort(changes, {}, &KnobChange::time);
    KnobValues values = spec.knobs;
    std::vector<std::string> warnings = model.warnings(values);
    for (std::size_t index = 0; index < changes.size(); ++index) {
        values[changes[index].id] = changes[index].value;
        // Changes of one moment are judged together.
        if (index + 1 == changes.size() || changes[index + 1].time != changes[index].time) {
            for (const std::string& warning : model.warnings(values)) {
                addOnce(warnings, warning);
            }
        }
    }
    return warnings;
}

Comparison planComparison(const Question& question)
{
    const Model& model = *question.model;
    Comparison plan{
        .model = model.describe(), .presets = question.presets, .scenario = question.scenario};
    nameApart(plan.presets, &Preset::name);
    plan.scenario.model = plan.model.id;
    plan.scenario.overrides = plan.model.registry->checked(plan.scenario.overrides);
    plan.players = playersOf(plan.model, question);
    plan.headline = plan.scenario.metric.empty() ? 0 : plan.model.metricIndex(plan.scenario.metric);
    if (!plan.scenario.branch.empty() && !plan.model.hasBranches) {
        throw InputError(
            fmt::format("The {} cannot change a knob part-way through a run.", plan.model.name));
    }
    warnOfScenario(plan);
    warnOfLonePreset(plan);
    checkPresets(model, plan);
    std::ranges::move(importWarnings(plan.presets), std::back_inserter(plan.warnings));

    const std::optional<CommonCap> cap = commonCapOf(model, plan);
    plan.timeCap = cap ? std::optional(cap->minutes) : std::nullopt;
    for (const Player& player : plan.players) {
        std::vector<Outcome>& outcomes = plan.outcomes.emplace_back();
        for (const Preset& preset : plan.presets) {
            const KnobValues knobs =
                knobsUnder(*plan.model.registry, preset, plan.scenario, player);
            outcomes.push_back({knobs, specOf(model, plan, knobs, cap)});
        }
    }
    return plan;
}

std::vector<RunSpec> idleSpecs(const Model& model, const Comparison& plan)
{
    std::vector<RunSpec> specs;
    if (plan.players.size() > 1) {
        const std::optional<CommonCap> cap = commonCapOf(model, plan);
        for (const Preset& preset : plan.presets) {
            const KnobValues knobs =
                knobsUnder(*plan.model.registry, preset, plan.scenario, plan.gapBase());
            specs.push_back(specOf(model, plan, knobs, cap));
        }
    }
    return specs;
}

std::int64_t runsPerSeed(const Comparison& plan)
{
    const bool addsGapBase = plan.players.size() > 1 &&
                             std::ranges::count(plan.players, plan.gapBase().id, &Player::id) == 0;
    return std::ssize(plan.presets) * (std::ssize(plan.players) + (addsGapBase ? 1 : 0));
}

std::string costOf(const Comparison& plan, int seeds)
{
    return costOfRuns(plan.model, runsPerSeed(plan) * seeds);
}

std::string unreadKnobs(const Comparison& comparison, int preset)
{
    return eitherLabel(unreadBy(comparison.model, comparison.model.registry->differing(
                                                      {comparison.presets.front().knobs,
                                                       comparison.presets[preset].knobs})));
}

std::string reasonForIdentical(const Model& model, const Outcome& baseline,
                               const Outcome& candidate, const Preset& baselinePreset,
                               const Preset& candidatePreset)
{
    const ModelDescription& description = model.describe();
    const Registry& registry = *description.registry;
    const std::vector<const Knob*> changed =
        registry.differing({baselinePreset.knobs, candidatePreset.knobs});
    if (changed.empty()) {
        return "The two presets have the same values.";
    }
    std::vector<std::string> reasons;
    bool anyIsRead = false;
    for (const Knob* knob : changed) {
        const std::string name = fmt::format("{} ({})", knob->label, knob->id);
        if (knob->role == Role::Display) {
            reasons.push_back(name + " only changes the picture.");
        } else if (!knob->isReadBy(description.id)) {
            reasons.push_back(fmt::format("The {} does not read {}.", description.name, name));
        } else if (registry.valueIn(baseline.knobs, knob->id) ==
                   registry.valueIn(candidate.knobs, knob->id)) {
            reasons.push_back(fmt::format("The scenario or the player sets {} for both.", name));
        } else {
            anyIsRead = true;
        }
    }
    if (anyIsRead) {
        const std::string reason = model.whyIdentical(baseline.knobs, candidate.knobs);
        reasons.push_back(
            reason.empty()
                ? "The model reads what changed, but it never decided a run on these seeds."
                : reason);
    }
    return join(reasons, " ");
}

} // namespace soundcheck
