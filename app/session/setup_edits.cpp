#include "app/session/setup_edits.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/preset_file.h"
#include "model/known_models.h"
#include "model/models.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

bool nameIsTaken(const Setup& setup, const std::string& name)
{
    return std::ranges::count(setup.presets, name, &Preset::name) > 0;
}

std::string freeName(const Setup& setup, const std::string& wanted)
{
    std::string name = wanted;
    for (int number = 2; nameIsTaken(setup, name); ++number) {
        name = fmt::format("{} {}", wanted, number);
    }
    return name;
}

} // namespace

Workspace openingWorkspace()
{
    const ModelDescription& model = builtinModels().front()->describe();
    const Preset current = loadPreset("current", *model.registry);
    Preset candidate = copyOf(current, "Slower growth");
    candidate.knobs["population.growth.perWave"] = 0.4;

    Setup setup{.scenario = {.model = model.id,
                             .players = {model.players.front().id, model.showcasePlayer},
                             .seeds = {model.defaultSeeds}}};
    addPreset(setup, current);
    addPreset(setup, candidate);
    return {.setup = setup, .selected = 1};
}

ComparisonRequest requestFor(const Setup& setup)
{
    std::vector<Preset> presets = setup.presets;
    std::rotate(presets.begin(), presets.begin() + setup.baseline,
                presets.begin() + setup.baseline + 1);
    return {&modelById(setup.scenario.model), std::move(presets), setup.scenario};
}

std::optional<int> findByColour(const std::vector<Preset>& presets, int colour)
{
    const auto found = std::ranges::find(presets, colour, &Preset::colour);
    return found == presets.end() ? std::nullopt : std::optional<int>(found - presets.begin());
}

int freeColour(const std::vector<Preset>& presets)
{
    int colour = 0;
    while (findByColour(presets, colour)) {
        ++colour;
    }
    return colour;
}

bool isBundled(const Preset& preset)
{
    return preset.file.empty() && std::ranges::any_of(bundledPresets(), [&](const Preset& bundled) {
               return bundled.name == preset.name && bundled.knobs == preset.knobs;
           });
}

bool hasOwnNotes(const Preset& preset)
{
    return !preset.notes.empty() &&
           std::ranges::count(bundledPresets(), preset.notes, &Preset::notes) == 0;
}

Effect effectOfEdit(const Setup& before, const Setup& after)
{
    if (before.scenario != after.scenario || before.baseline != after.baseline ||
        !std::ranges::equal(before.presets, after.presets, {}, &Preset::colour, &Preset::colour)) {
        return Effect::Rerun;
    }
    const Registry& registry = *modelById(after.scenario.model).describe().registry;
    Effect effect = Effect::None;
    for (std::size_t index = 0; index < after.presets.size(); ++index) {
        effect = std::max(effect, registry.effectOfChange(before.presets[index].knobs,
                                                          after.presets[index].knobs));
    }
    return effect;
}

void addPreset(Setup& setup, Preset preset)
{
    if (setup.presets.size() >= limits::presetsInWindow) {
        throw InputError(fmt::format("The window compares up to {} presets. Remove one first.",
                                     limits::presetsInWindow));
    }
    if (nameIsTaken(setup, preset.name)) {
        preset = copyOf(preset, freeName(setup, preset.name));
    }
    preset.colour = freeColour(setup.presets);
    setup.presets.push_back(std::move(preset));
}

void replacePreset(Setup& setup, int index, Preset preset)
{
    Preset& old = setup.presets[index];
    old.name.clear();
    preset.name = freeName(setup, preset.name);
    preset.colour = old.colour;
    preset.linked = old.linked && !preset.gameFiles.empty();
    old = std::move(preset);
}

void removePreset(Setup& setup, int index)
{
    if (setup.presets.size() == 1) {
        throw InputError("The last preset cannot be removed. Add another first.");
    }
    setup.presets.erase(setup.presets.begin() + index);
    if (index == setup.baseline) {
        setup.baseline = 0;
    } else if (index < setup.baseline) {
        --setup.baseline;
    }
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
    if (wanted != preset.name && isBundled(preset)) {
        preset = copyOf(preset, wanted);
    }
    preset.name = wanted;
}

Preset copyOf(const Preset& preset, std::string name)
{
    Preset copy = preset;
    if (isBundled(preset)) {
        copy.extends = preset.name;
        copy.inherited = preset.knobs;
        copy.notes = hasOwnNotes(preset) ? preset.notes : "";
    }
    copy.name = std::move(name);
    copy.file.clear();
    copy.fileDigest.clear();
    return copy;
}

void setKnobs(Setup& setup, int index, const KnobValues& knobs)
{
    Preset& preset = setup.presets[index];
    const Registry& registry = *modelById(setup.scenario.model).describe().registry;
    const KnobValues values = registry.withoutDefaults(knobs);
    if (values == preset.knobs) {
        return;
    }
    if (isBundled(preset)) {
        preset = copyOf(preset, freeName(setup, preset.name + " edited"));
    }
    preset.knobs = values;

    // Edited back to where it began, it is the bundled preset again.
    const auto origin = std::ranges::find(bundledPresets(), preset.extends, &Preset::name);
    if (origin != bundledPresets().end() && origin->knobs == values &&
        preset.name == origin->name + " edited" && preset.file.empty() && preset.notes.empty() &&
        !nameIsTaken(setup, origin->name)) {
        const int colour = preset.colour;
        preset = loadPreset(origin->name, registry);
        preset.colour = colour;
    }
}

void switchModel(Setup& setup, const std::string& id)
{
    Scenario& scenario = setup.scenario;
    const ModelDescription& before = modelById(scenario.model).describe();
    const ModelDescription& after = modelById(id).describe();
    scenario.model = after.id;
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

} // namespace soundcheck
