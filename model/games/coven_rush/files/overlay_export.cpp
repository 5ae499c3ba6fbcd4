#include "model/games/coven_rush/files/overlay_export.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/json_edit.h"
#include "model/files/text/json_writer.h"
#include "model/games/coven_rush/files/file_kinds.h"
#include "model/games/coven_rush/files/game_import.h"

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

using Path = std::vector<std::string>;

std::string_view arrayOf(std::string_view key)
{
    return key.substr(0, key.find('['));
}

Path pathTo(const OverlayKey& place)
{
    Path path = split(arrayOf(place.key), '.');
    path.insert(path.begin(), place.file == tuningFile ? "tuning" : "combat");
    return path;
}

/// As the topmost of the layers has it, or else as far as we know it.
Json startingArray(const OverlayKey& place, const std::vector<GameFile>& layers)
{
    Json array = Json::array();
    for (const UnmodelledEntry& entry : unmodelledEntries) {
        if (entry.array == arrayOf(place.key)) {
            array[entry.index] = jsonNumber(entry.value);
        }
    }
    const Path path = pathTo(place);
    for (const GameFile& file : layers) {
        const bool isOverlay = file.kind == GameFileKind::Overlay;
        if (!isOverlay && file.layout != place.file) {
            continue;
        }
        const std::string_view text = file.content.text;
        const JsonNode root = locateValues(text);
        const JsonNode* node = &root;
        for (std::size_t step = isOverlay ? 0 : 1; step < path.size() && node != nullptr; ++step) {
            node = node->member(path[step]);
        }
        if (node != nullptr && node->kind == JsonNode::Kind::List) {
            array = jsonAt(text, *node);
        }
    }
    return array;
}

bool isBotOption(const Knob& knob)
{
    return knob.id == botStrategyKnob ||
           std::ranges::count(botOptions, knob.id, &BotOption::knob) > 0;
}

UnplacedKnob unplaced(const Knob& knob, const KnobValue& value)
{
    if (isBotOption(knob)) {
        return {&knob, value,
                fmt::format("an overlay holds a bot's options only while {} is {}", botStrategyKnob,
                            customStrategy)};
    }
    if (knob.gameFile.empty()) {
        return {&knob, value, "the game's files have no key for it"};
    }
    return {&knob, value,
            fmt::format("it belongs in {}, which an overlay cannot change", knob.gameFile), true};
}

/// Works out what an overlay must say to make some changes to its layers.
class OverlayEdits {
public:
    /// The overlay itself, if it exists, is the last of the layers.
    OverlayEdits(const std::vector<GameFile>& layers, KnobValues changes, const Registry& registry)
        : m_layers(layers),
          m_registry(registry),
          m_held(heldValues(layers)),
          m_changes(std::move(changes))
    {
        if (switchToTurnOn(m_held, m_changes)) {
            m_edits.push_back({pathTo({tuningFile, knockSwitch}), Json(true)});
        }
        m_after = overlaid(knobsOf(m_held), m_changes);
    }

    /// False if an overlay cannot hold the knob.
    bool put(const Knob& knob)
    {
        if (isBotOption(knob)) {
            return putBotOption(knob);
        }
        const std::optional<OverlayKey> place = keyOf(knob);
        if (place) {
            const bool isEntry = place->key.ends_with(']');
            set(pathTo(*place), isEntry ? arrayWith(*place) : jsonValue(valueOf(knob, m_after)));
        }
        return place.has_value();
    }

    const KnobValues& changes() const { return m_changes; }
    const std::vector<JsonEdit>& edits() const { return m_edits; }

private:
    void set(Path path, Json value)
    {
        if (std::ranges::count(m_edits, path, &JsonEdit::path) == 0) {
            m_edits.push_back({std::move(path), std::move(value)});
        }
    }

    /// A game that has a knob under its second name reads only that.
    std::optional<OverlayKey> keyOf(const Knob& knob) const
    {
        const auto held = m_held.find(knob.id);
        const bool hasSecondName = held != m_held.end() && held->second.value->alias;
        return overlayKeyOf(knob, hasSecondName ? KeyRole::Alias : KeyRole::InOverlay);
    }

    Json arrayWith(const OverlayKey& place) const
    {
        Json array = startingArray(place, m_layers);
        for (const Knob& knob : m_registry.knobs()) {
            if (knob.gameFile == place.file && arrayOf(knob.gameKey) == arrayOf(place.key)) {
                Json& entry = array[std::stoul(knob.gameKey.substr(knob.gameKey.find('[') + 1))];
                if (entry.is_null() || m_changes.contains(knob.id)) {
                    entry = jsonValue(valueOf(knob, m_after));
                }
            }
        }
        return array;
    }

    /// A new bot is given all its options.
    bool putBotOption(const Knob& knob)
    {
        if (valueText(m_registry.valueIn(m_after, botStrategyKnob)) != customStrategy) {
            return false;
        }
        const auto setOption = [&](std::string_view key, Json value) {
            set({std::string(botOptionsPart), "skilled", std::string(key)}, std::move(value));
        };
        for (const BotOption& option : botOptions) {
            if (knob.id != botStrategyKnob && knob.id != option.knob) {
                continue;
            }
            const KnobValue& value = m_registry.valueIn(m_after, option.knob);
            if (!option.switchKey.empty()) {
                setOption(option.switchKey, value != KnobValue(0.0));
            }
            if (option.switchKey.empty() || value != KnobValue(0.0)) {
                setOption(option.key, jsonValue(value));
            }
        }
        return true;
    }

    const std::vector<GameFile>& m_layers;
    const Registry& m_registry;
    HeldValues m_held;
    KnobValues m_changes;
    KnobValues m_after;
    std::vector<JsonEdit> m_edits;
};

std::string newOverlay(const std::vector<JsonEdit>& edits)
{
    // With neither "tuning" nor "combat", the game would take the whole file for tuning.
    Json overlay{{"tuning", Json::object()}};
    for (const JsonEdit& edit : edits) {
        overlay[Json::json_pointer("/" + join(edit.path, "/"))] = edit.value.value_or(Json());
    }
    return overlay.dump(1) + "\n";
}

/// The overlay that a file holds. Other JSON is refused, since it would be lost.
std::optional<GameFile> overlayIn(const std::string& path, const std::string& bytes,
                                  const Registry& registry)
{
    if (bytes.find('{') == std::string::npos) {
        return std::nullopt;
    }
    if (kindOfFile(path, covenRushFiles()) != FileKind::GameFile) {
        refuseOtherKind(path, FileKind::Overlay, covenRushFiles());
    }
    try {
        GameFile file = parseGameFile(path, bytes, GameLayout(registry), Notes::Skipped);
        const bool isBlank = file.kind == GameFileKind::Renamed && file.values.empty() &&
                             file.unmodelled.empty() && file.warnings.empty();
        if (file.kind != GameFileKind::Overlay && !isBlank) {
            throw InputError("it has no \"tuning\" or \"combat\" part, as an overlay has. Name "
                             "another file, or export into this one as one of the game's files.");
        }
        return file;
    } catch (const InputError& error) {
        throw error.at(path + " is not changed");
    }
}

/// The game takes only one overlay, so a new one must hold what the preset's own do.
KnobValues overlaidValues(const std::vector<GameFile>& files)
{
    KnobValues values;
    for (const auto& [id, winner] : heldValues(files)) {
        if (winner.file->kind >= GameFileKind::Overlay) {
            values[id] = winner.value->value;
        }
    }
    return values;
}

} // namespace

OverlayExport planOverlay(const Preset& preset, const std::vector<std::string>& over,
                          const std::string& path, const Game& game, const KnobValues& set)
{
    const Registry& registry = *game.registry;
    OverlayExport result;
    result.destination = {path, FileKind::Overlay, {}, covenRushFiles()};
    std::vector<GameFile> layers = readGameFiles(over, registry, Notes::Skipped);
    std::erase_if(layers, [](const GameFile& file) { return file.kind >= GameFileKind::Overlay; });
    std::ranges::transform(layers, std::back_inserter(result.base), &GameFile::name);
    const std::string old = presentBytes(path, limits::presetBytes).value_or("");
    if (std::optional<GameFile> existing = overlayIn(path, old, registry)) {
        layers.push_back(std::move(*existing));
        result.destination.readAs = digestOf(old);
    }

    const std::vector<GameFile> own = ownFiles(preset, registry);
    ExportScope scope(preset, set, valuesNow(preset, own), game);
    scope.carry(overlaidValues(own));
    OverlayEdits overlay(layers, scope.changesTo(layers, result), registry);
    const KnobValues before = knobsOf(heldValues(layers));
    for (const Knob& knob : registry.knobs()) {
        const auto change = overlay.changes().find(knob.id);
        if (change == overlay.changes().end()) {
            continue;
        }
        if (overlay.put(knob)) {
            scope.noteChange(knob, valueOf(knob, before), change->second, !own.empty(), result);
        } else {
            result.unplaced.push_back(unplaced(knob, change->second));
        }
    }
    result.bytes =
        result.destination.readAs ? editedJson(old, overlay.edits()) : newOverlay(overlay.edits());
    return result;
}

} // namespace soundcheck
