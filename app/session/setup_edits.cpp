#include "app/session/setup_edits.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/model_choice.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

bool nameIsTaken(const Setup& setup, const std::string& name)
{
    return std::ranges::count(setup.presets, name, &Preset::name) +
               std::ranges::count(setup.parked, name, &Preset::name) >
           0;
}

std::string freeName(const Setup& setup, const std::string& wanted)
{
    std::string name = wanted;
    for (int number = 2; nameIsTaken(setup, name); ++number) {
        name = fmt::format("{} {}", wanted, number);
    }
    return name;
}

void requireRoom(const Setup& setup)
{
    if (setup.presets.size() >= limits::presetsInWindow) {
        throw InputError(
            fmt::format("The window compares up to {} presets. Park or remove one first.",
                        limits::presetsInWindow));
    }
}

int freeId(const Setup& setup)
{
    int id = 0;
    for (const std::vector<Preset>* group : {&setup.presets, &setup.parked}) {
        for (const Preset& preset : *group) {
            id = std::max(id, preset.id + 1);
        }
    }
    return id;
}

Preset takePreset(Setup& setup, int index)
{
    if (setup.presets.size() == 1) {
        throw InputError("The last preset cannot be removed. Add another first.");
    }
    Preset taken = std::move(setup.presets[index]);
    setup.presets.erase(setup.presets.begin() + index);
    if (index == setup.baseline) {
        setup.baseline = 0;
    } else if (index < setup.baseline) {
        --setup.baseline;
    }
    return taken;
}

} // namespace

Workspace openingWorkspace(const Game& game)
{
    const ModelDescription& model = game.models.front()->describe();
    Setup setup{
        .scenario = {.model = model.id, .seeds = {model.defaultSeeds}, .external = game.manifest},
        .game = &game};
    if (model.players.size() > 1) {
        setup.scenario.players = {model.players.front().id, model.showcasePlayer};
    }
    addPreset(setup, game.preset(currentPreset));
    addPreset(setup, game.openingCandidate);
    return {.setup = setup, .selected = 1};
}

Question questionFor(const Setup& setup)
{
    std::vector<Preset> presets = setup.presets;
    std::rotate(presets.begin(), presets.begin() + setup.baseline,
                presets.begin() + setup.baseline + 1);
    return {&setup.model(), std::move(presets), setup.scenario};
}

std::optional<int> findById(const std::vector<Preset>& presets, int id)
{
    const auto found = std::ranges::find(presets, id, &Preset::id);
    return found == presets.end() ? std::nullopt : std::optional<int>(found - presets.begin());
}

int freeColour(const std::vector<Preset>& presets)
{
    int colour = 0;
    while (std::ranges::count(presets, colour, &Preset::colour) > 0) {
        ++colour;
    }
    return colour;
}

bool isBundled(const Preset& preset, const Game& game)
{
    return preset.file.empty() && std::ranges::any_of(game.presets, [&](const Preset& bundled) {
               return bundled.name == preset.name && bundled.knobs == preset.knobs;
           });
}

bool hasOwnNotes(const Preset& preset, const Game& game)
{
    return !preset.notes.empty() &&
           std::ranges::count(game.presets, preset.notes, &Preset::notes) == 0;
}

Effect effectOfEdit(const Setup& before, const Setup& after)
{
    if (before.scenario != after.scenario || before.baseline != after.baseline ||
        !std::ranges::equal(before.presets, after.presets, {}, &Preset::id, &Preset::id)) {
        return Effect::Rerun;
    }
    const Registry& registry = *after.game->registry;
    Effect effect = Effect::None;
    for (std::size_t index = 0; index < after.presets.size(); ++index) {
        effect = std::max(effect, registry.effectOfChange(before.presets[index].knobs,
                                                          after.presets[index].knobs));
    }
    return effect;
}

void addPreset(Setup& setup, Preset preset)
{
    requireRoom(setup);
    if (nameIsTaken(setup, preset.name)) {
        preset = copyOf(preset, freeName(setup, preset.name), *setup.game);
    }
    preset.id = freeId(setup);
    preset.colour = freeColour(setup.presets);
    setup.presets.push_back(std::move(preset));
}

void replacePreset(Setup& setup, int index, Preset preset)
{
    Preset& old = setup.presets[index];
    old.name.clear();
    preset.name = freeName(setup, preset.name);
    preset.id = old.id;
    preset.colour = old.colour;
    preset.linked = old.linked && !preset.gameFiles.empty();
    old = std::move(preset);
}

void removePreset(Setup& setup, int index)
{
    setup.decisions.erase(takePreset(setup, index).id);
}

void parkPreset(Setup& setup, int index)
{
    setup.parked.push_back(takePreset(setup, index));
}

void unparkPreset(Setup& setup, int id)
{
    const auto parked = std::ranges::find(setup.parked, id, &Preset::id);
    if (parked == setup.parked.end()) {
        return;
    }
    requireRoom(setup);
    if (std::ranges::count(setup.presets, parked->colour, &Preset::colour) > 0) {
        parked->colour = freeColour(setup.presets);
    }
    setup.presets.push_back(std::move(*parked));
    setup.parked.erase(parked);
}

void decide(Setup& setup, int index, Standing standing, const std::string& reason,
            const std::string& date)
{
    const Preset& preset = setup.presets[index];
    setup.decisions.erase(preset.id);
    for (auto& [id, other] : setup.decisions) {
        if (standing == Standing::Chosen && other.standing == Standing::Chosen) {
            other.reason = trimmed(fmt::format("Chosen on {}, until {} was. {}", other.date,
                                               preset.name, other.reason));
            other.standing = Standing::Shortlisted;
            other.date = date;
        }
    }
    if (standing != Standing::Open) {
        setup.decisions[preset.id] = {standing, std::string(trimmed(reason)), date, preset.knobs};
    }
}

void recolourPreset(Setup& setup, int index, int colour)
{
    const int old = setup.presets[index].colour;
    for (Preset& other : setup.presets) {
        other.colour = other.colour == colour ? old : other.colour;
    }
    setup.presets[index].colour = colour;
}

void renamePreset(Setup& setup, int index, const std::string& name)
{
    Preset& preset = setup.presets[index];
    const std::string wanted(trimmed(name));
    if (wanted.empty()) {
        throw InputError("A preset needs a name. Type one.");
    }
    if (wanted != preset.name && nameIsTaken(setup, wanted)) {
        throw InputError(
            fmt::format("Another preset is called {}. Choose a different name.", inQuotes(wanted)));
    }
    if (wanted != preset.name && isBundled(preset, *setup.game)) {
        preset = copyOf(preset, wanted, *setup.game);
    }
    preset.name = wanted;
}

Preset copyOf(const Preset& preset, std::string name, const Game& game)
{
    Preset copy = preset;
    if (isBundled(preset, game)) {
        copy.extends = preset.name;
        copy.inherited = preset.knobs;
        copy.notes = hasOwnNotes(preset, game) ? preset.notes : "";
    }
    copy.name = std::move(name);
    copy.file.clear();
    copy.fileDigest.clear();
    return copy;
}

void setKnobs(Setup& setup, int index, const KnobValues& knobs)
{
    Preset& preset = setup.presets[index];
    const Registry& registry = *setup.game->registry;
    const KnobValues values = registry.withoutDefaults(knobs);
    if (values == preset.knobs) {
        return;
    }
    if (isBundled(preset, *setup.game)) {
        preset = copyOf(preset, freeName(setup, preset.name + " edited"), *setup.game);
    }
    preset.knobs = values;

    // Edited back to where it began, it is the bundled preset again.
    const Preset* origin = setup.game->findPreset(preset.extends);
    if (origin != nullptr && origin->knobs == values && preset.name == origin->name + " edited" &&
        preset.file.empty() && preset.notes.empty() && !nameIsTaken(setup, origin->name)) {
        const Preset edited = std::exchange(preset, *origin);
        preset.id = edited.id;
        preset.colour = edited.colour;
    }
}

void switchModel(Setup& setup, const std::string& id)
{
    Scenario& scenario = setup.scenario;
    const ModelDescription& before = setup.model().describe();
    const ModelDescription& after =
        (id.empty() ? *setup.measured().models.front() : setup.measured().model(id)).describe();
    scenario.model = after.id;
    setup.isModelByHand = !id.empty();
    if (!after.findMetric(scenario.metric)) {
        scenario.metric.clear();
    }
    scenario.gapBase.clear();
    if (scenario.seeds == SeedPlan{before.defaultSeeds}) {
        scenario.seeds = {after.defaultSeeds};
    } else if (after.confirms && !before.confirms) {
        // Seeds that a quick model plays in a second would take the full rules an hour.
        scenario.seeds.count = std::min(scenario.seeds.count, after.defaultSeeds);
        scenario.precision.reset();
    }
    const auto dropped = std::erase_if(scenario.players, [&](const std::string& player) {
        return std::ranges::count(after.players, player, &Player::id) == 0;
    });
    const auto isIdle = [&](const std::string& id) { return id == after.players.front().id; };
    if (dropped > 0 && !after.showcasePlayer.empty() &&
        std::ranges::all_of(scenario.players, isIdle)) {
        scenario.players.push_back(after.showcasePlayer);
    }
}

void chooseHeadline(Setup& setup, const std::string& metric)
{
    if (!setup.model().describe().findMetric(metric)) {
        const Model& able = quickestModelFor(setup.measured(), {.metrics = {metric}});
        switchModel(setup, able.describe().id);
    }
    const std::vector<MetricInfo>& metrics = setup.model().describe().metrics;
    setup.scenario.metric = metric == metrics.front().id ? "" : metric;
}

void chooseGap(Setup& setup, const std::string& weaker, const std::string& stronger)
{
    setup.scenario.players = {weaker, stronger};
    setup.scenario.gapBase = weaker == setup.model().describe().players.front().id ? "" : weaker;
}

void changeMeasure(Setup& setup, std::size_t place, const std::optional<OwnMeasure>& measure)
{
    std::vector<OwnMeasure>& measures = setup.scenario.measures;
    const std::string oldName = place < measures.size() ? measures[place].name : "";
    if (!measure) {
        measures.erase(measures.begin() + static_cast<std::ptrdiff_t>(place));
    } else if (oldName.empty()) {
        measures.push_back(*measure);
    } else {
        measures[place] = *measure;
    }
    checkMeasures(*setup.game, measures);
    if (oldName.empty()) {
        return;
    }

    for (Goal& goal : setup.goals) {
        for (GoalRuns* runs : {&goal.runs, goal.over ? &*goal.over : &goal.runs,
                               goal.minus ? &*goal.minus : &goal.runs}) {
            if (runs->metric == oldName && !measure) {
                throw InputError(
                    fmt::format("A goal is about {}. Remove that goal first.", inQuotes(oldName)));
            }
            runs->metric = runs->metric == oldName ? measure->name : runs->metric;
        }
    }
    std::erase_if(setup.scored,
                  [&](const ScoredMeasure& row) { return row.metric == oldName && !measure; });
    for (ScoredMeasure& row : setup.scored) {
        row.metric = row.metric == oldName ? measure->name : row.metric;
    }
    if (setup.scenario.metric == oldName) {
        chooseHeadline(setup,
                       measure ? measure->name : setup.model().describe().metrics.front().id);
    }
}

} // namespace soundcheck
