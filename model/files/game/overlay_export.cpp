#include "model/files/game/overlay_export.h"

#include "model/base/text.h"
#include "model/files/game/game_import.h"
#include "model/files/json_input.h"
#include "model/files/output/json_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// An overlay replaces an array whole, so it needs the entries that no knob holds too.
struct UnmodelledEntry {
    std::string_view array;
    std::size_t index;
    double value;
};

constexpr std::array<UnmodelledEntry, 3> unmodelledEntries{
    {{"levels.dps", 0, 0}, {"invites.hits", 3, 36}, {"leash.weight.levels", 3, 3}}};

std::string arrayOf(const Knob& knob)
{
    return knob.gameKey.substr(0, knob.gameKey.find('['));
}

Json::json_pointer pointerTo(std::string key)
{
    std::erase(key, ']');
    std::ranges::replace(key, '[', '/');
    std::ranges::replace(key, '.', '/');
    return Json::json_pointer("/" + key);
}

/// As the topmost of the base files has it, or else as far as we know it.
Json startingArray(const Knob& knob, const std::vector<GameFile>& base)
{
    const std::string key = arrayOf(knob);
    Json array = Json::array();
    for (const UnmodelledEntry& entry : unmodelledEntries) {
        if (entry.array == key) {
            array[entry.index] = jsonNumber(entry.value);
        }
    }
    for (const GameFile& file : base) {
        if (file.layout != knob.gameFile) {
            continue;
        }
        const std::string_view text = file.content.text;
        const JsonNode root = locateValues(text);
        const JsonNode* node = &root;
        for (const std::string& step : split(key, '.')) {
            node = node != nullptr ? node->member(step) : nullptr;
        }
        if (node != nullptr && node->kind == JsonNode::Kind::Array) {
            array = parseJson(text.substr(node->begin, node->end - node->begin));
        }
    }
    return array;
}

void put(Json& part, const Knob& knob, const Preset& preset, const std::vector<GameFile>& base,
         const Registry& registry)
{
    const std::string array = arrayOf(knob);
    if (array != knob.gameKey && !part.contains(pointerTo(array))) {
        part[pointerTo(array)] = startingArray(knob, base);
    }
    for (const Knob& other : registry.knobs()) {
        if (other.gameFile == knob.gameFile && arrayOf(other) == array) {
            part[pointerTo(other.gameKey)] = jsonValue(valueOf(other, preset.knobs));
        }
    }
}

bool isBotOption(const Knob& knob)
{
    return knob.id == botStrategyKnob ||
           std::ranges::count(botOptions, knob.id, &BotOption::knob) > 0;
}

Json botOptionsOf(const Preset& preset, const Registry& registry)
{
    Json options = Json::object();
    for (const BotOption& option : botOptions) {
        const KnobValue& value = registry.valueIn(preset.knobs, option.knob);
        if (!option.switchKey.empty()) {
            options[std::string(option.switchKey)] = value != KnobValue(0.0);
        }
        if (option.switchKey.empty() || value != KnobValue(0.0)) {
            options[std::string(option.key)] = jsonValue(value);
        }
    }
    return options;
}

std::string whyUnplaced(const Knob& knob)
{
    if (isBotOption(knob)) {
        return fmt::format("an overlay holds a bot's options only while {} is {}", botStrategyKnob,
                           customStrategy);
    }
    return knob.gameFile.empty()
               ? "the game's files have no key for it"
               : fmt::format("it belongs in {}, which an overlay cannot change", knob.gameFile);
}

} // namespace

std::vector<GameFile> overlayBase(const std::vector<std::string>& sources, const Registry& registry)
{
    std::vector<GameFile> base = readGameFiles(sources, registry, Notes::Skipped);
    std::erase_if(base, [](const GameFile& file) { return file.kind >= GameFileKind::Overlay; });
    return base;
}

OverlayExport overlayFor(const Preset& preset, const std::vector<GameFile>& base,
                         const Registry& registry)
{
    const KnobValues before = knobsOf(heldValues(base));
    const auto strategy = preset.knobs.find(botStrategyKnob);
    const bool hasBot =
        strategy != preset.knobs.end() && valueText(strategy->second) == customStrategy;

    OverlayExport result;
    // With neither "tuning" nor "combat", the game would take the whole file for tuning.
    Json overlay{{"tuning", Json::object()}};
    KnobValues after = before;
    for (const Knob* knob : registry.differing({before, preset.knobs})) {
        const KnobValue& value = valueOf(*knob, preset.knobs);
        if (knob->gameFile == tuningFile || knob->gameFile == combatFile) {
            const std::string part = knob->gameFile == tuningFile ? "tuning" : "combat";
            put(overlay[part], *knob, preset, base, registry);
        } else if (!hasBot || !isBotOption(*knob)) {
            result.unplaced.push_back({knob, value, whyUnplaced(*knob)});
            continue;
        }
        after[knob->id] = value;
    }
    if (hasBot) {
        overlay[std::string(botOptionsPart)]["skilled"] = botOptionsOf(preset, registry);
    }
    result.changes = registry.describeChanges(before, after);
    result.text = overlay.dump(1) + "\n";
    return result;
}

} // namespace soundcheck
