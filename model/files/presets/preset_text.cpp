#include "model/files/presets/preset_text.h"

#include "model/base/text.h"
#include "model/files/presets/game_key.h"
#include "model/files/text/json_fields.h"
#include "model/files/text/json_settings.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::string_view orNote = "If it is only a note, begin its key with _.";

/// The first knob at or under a key, whose value would be passed over. It may be under a heading
/// of the author's own, such as "overrides".
const Knob* knobUnder(const std::string& key, const JsonPlace& value, const Registry& registry)
{
    for (std::size_t start = 0; start < key.size();
         start = std::min(key.find('.', start), key.size()) + 1) {
        const std::string id = key.substr(start);
        if (const std::vector<const Knob*> knobs = findKnobs(registry, id);
            !knobs.empty() && id != "*") {
            return knobs.front();
        }
    }
    if (!value.is(JsonKind::Object)) {
        return nullptr;
    }
    for (const auto& [name, inner] : value.entries()) {
        const Knob* knob =
            isNote(name) ? nullptr : knobUnder(fmt::format("{}.{}", key, name), inner, registry);
        if (knob != nullptr) {
            return knob;
        }
    }
    return nullptr;
}

/// One letter added, dropped or changed, or two swapped.
bool isOneSlipFrom(std::string_view typed, std::string_view word)
{
    const auto same = std::ranges::mismatch(typed, word).in1 - typed.begin();
    typed.remove_prefix(same);
    word.remove_prefix(same);
    while (!typed.empty() && !word.empty() && typed.back() == word.back()) {
        typed.remove_suffix(1);
        word.remove_suffix(1);
    }
    return (typed.size() <= 1 && word.size() <= 1) ||
           (typed.size() == 2 && word.size() == 2 && typed[0] == word[1] && typed[1] == word[0]);
}

/// The key of ours that another was most likely meant for.
std::optional<std::string> keyMeantBy(const std::string& key, const JsonPlace& value)
{
    static const QRegularExpression parentWord(
        "^(base|parent|inherits?|include|(based|builds?)[ _-]?on|(inherits?|extends?)[ _-]?from)$");
    static const QRegularExpression sourceWord("^(from|preset|baseline|version)$");
    static const QRegularExpression presetName(R"(^(v\d\d+|current|.*\.json)$)");
    const QString word = QString::fromStdString(key);
    const QString text = value.is(JsonKind::Text) ? QString::fromStdString(value.anyText()) : "";
    if (word.contains(parentWord) || (word.contains(sourceWord) && text.contains(presetName))) {
        return "extends";
    }
    for (const char* known : {"name", "notes", "game", "imported"}) {
        if (isOneSlipFrom(key, known)) {
            return known;
        }
    }
    return closestWord(key, {"format", "extends", "knobs"});
}

/// Other keys are the author's own business, unless they look like a slip that would be lost.
void checkOtherKey(const std::string& key, const JsonPlace& value, const Registry& registry)
{
    if (const Knob* knob = knobUnder(key, value, registry)) {
        throw InputError(fmt::format("{} is a knob, but it is outside \"knobs\". Move it inside.",
                                     inQuotes(knob->id)));
    }
    if (const std::optional<std::string> meant = keyMeantBy(key, value)) {
        throw InputError(
            fmt::format("a preset has no {}. Did you mean {}? {}", inQuotes(key), *meant, orNote));
    }
    if (key == "model" || key == "players" || key == "seeds") {
        throw InputError(
            fmt::format("a preset has no \"{0}\". Give --{0} to the command, or choose "
                        "it in the window. {1}",
                        key, orNote));
    }
    if (key.find('.') != std::string::npos &&
        (value.is(JsonKind::Number) || value.is(JsonKind::Flag))) {
        throw InputError(fmt::format("{} looks like a knob, but it is outside \"knobs\". Move it "
                                     "inside. {}",
                                     inQuotes(key), orNote));
    }
}

/// The game's files that the preset came from, and what they gave then.
void readImported(const JsonPlace& imported, const Registry& registry, Preset& preset)
{
    if (!imported.is(JsonKind::Object) || !imported["files"].is(JsonKind::List) ||
        !imported["knobs"].is(JsonKind::Object)) {
        throw InputError("\"imported\" should hold a list of \"files\" and an object of \"knobs\". "
                         "Remove it, or import the files again.");
    }
    for (const JsonPlace& file : imported["files"].items()) {
        preset.gameFiles.push_back(textOf("files", file));
    }
    preset.imported = registry.checked(readSettings(imported["knobs"], registry));
}

void readKey(const std::string& key, const JsonPlace& value, const Game& game, const QDir& folder,
             Preset& preset)
{
    const Registry& registry = *game.registry;
    if (key == "format") {
        checkFormat(value, presetFormat);
    } else if (key == "name") {
        preset.name = trimmed(textOf(key, value));
    } else if (key == "notes") {
        preset.notes = textOf(key, value);
    } else if (key == "extends") {
        preset.extends = trimmed(textOf(key, value));
    } else if (key == "game") {
        preset.game = checkedGameKey(std::string(trimmed(textOf(key, value))), folder, game);
    } else if (key == "imported") {
        readImported(value, registry, preset);
    } else if (key == "warnings" && value.is(JsonKind::List)) {
        for (const JsonPlace& warning : value.items()) {
            if (warning.is(JsonKind::Text)) {
                preset.warnings.push_back(warning.anyText());
            }
        }
    } else if (key != "knobs" && !isNote(key)) {
        checkOtherKey(key, value, registry);
    }
}

} // namespace

Preset parsePreset(const std::string& bytes, const Game& game, const QDir& folder)
{
    const JsonDocument document = readJsonDocument(bytes);
    const JsonPlace root(document);
    Preset preset;
    if (root.is(JsonKind::Object)) {
        for (const auto& [key, value] : root.entries()) {
            readKey(lowerCase(trimmed(key)), value, game, folder, preset);
        }
    }
    if (!root.is(JsonKind::Object) || !root["knobs"].is(JsonKind::Object)) {
        throw InputError(
            fmt::format(R"(a preset needs an object of "knobs", such as {{"knobs": {{"{}": 2}}}}.)",
                        game.registry->knobs().front().id));
    }
    preset.knobs = readSettings(root["knobs"], *game.registry);
    return preset;
}

} // namespace soundcheck
