#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/game_key.h"
#include "model/files/presets/preset_file.h"
#include "model/files/presets/preset_text.h"
#include "model/files/text/json_edit.h"
#include "model/files/text/json_writer.h"
#include "model/knobs/knob_settings.h"

#include <algorithm>

namespace soundcheck {
namespace {

template <typename List>
bool holds(const List& list, const std::string& item)
{
    return std::ranges::find(list, item) != list.end();
}

/// What the preset extends, as that is today. Nothing if it has gone, or leads back to `path`.
std::optional<Preset> parentOf(const Preset& preset, const std::string& path, const Game& game)
{
    std::optional<Preset> parent;
    for (std::string next = preset.extends; !next.empty();) {
        const bool isBundled = game.findPreset(next) != nullptr;
        if (!isBundled && (!infoOf(next).exists() || isSameFile(next, path))) {
            return std::nullopt;
        }
        Preset ancestor;
        try {
            ancestor = loadPreset(next, game);
        } catch (const InputError&) {
            // Its own file keeps the link until the parent is mended. A copy can stand alone.
            if (isSameFile(preset.file, path)) {
                throw;
            }
            return std::nullopt;
        }
        next = isBundled ? "" : ancestor.extends;
        if (!parent) {
            parent = std::move(ancestor);
        }
    }
    return parent;
}

/// Whether the preset's import is its own, and not just its parent's as that was read.
bool hasOwnImport(const Preset& preset, const Preset& parent)
{
    return preset.gameFiles != parent.gameFiles ||
           (preset.imported != parent.imported && preset.inherited == parent.knobs);
}

/// A value that has changed in the parent's file since it was read is not this preset's change.
const KnobValues& inheritedBy(const Preset& preset, const Preset& parent)
{
    return parent.file.empty() ? parent.knobs : preset.inherited;
}

/// The preset as its file should say it, in the form that parsePreset() gives.
Preset ownPart(const Preset& preset, const Preset& parent, const QDir& folder,
               const Registry& registry)
{
    Preset own{.name = preset.name, .notes = preset.notes};
    own.extends = parent.file.empty() ? parent.name : relativePath(parent.file, folder);
    for (const Knob* knob : registry.differing({inheritedBy(preset, parent), preset.knobs})) {
        own.knobs[knob->id] = valueOf(*knob, preset.knobs);
    }
    for (const std::string& id : preset.stated) {
        if (registry.find(id) != nullptr && !holds(parent.stated, id)) {
            own.knobs[id] = registry.valueIn(preset.knobs, id);
        }
    }
    if (hasOwnImport(preset, parent)) {
        const bool addsFiles = preset.gameFiles != parent.gameFiles;
        own.imported = preset.imported;
        std::erase_if(own.imported, [&](const auto& entry) {
            return std::ranges::count(parent.imported, entry) > 0;
        });
        for (const std::string& file : preset.gameFiles) {
            if (!addsFiles || !holds(parent.gameFiles, file)) {
                own.gameFiles.push_back(relativePath(file, folder));
            }
        }
    }
    std::ranges::copy_if(preset.warnings, std::back_inserter(own.warnings),
                         [&](const std::string& text) { return !holds(parent.warnings, text); });
    return own;
}

/// Keeps each line of the preset's own file, and so any comment beside it. A wildcard or a
/// relative value stays as it is written, and a knob that it no longer gives has its value stated.
void keepLines(const KnobSettings& inFile, const KnobValues& values, const KnobValues& inherited,
               const Registry& registry, KnobSettings& own)
{
    for (const auto& [id, given] : resolvedSettings(registry, inFile, inherited)) {
        if (const KnobValue& value = registry.valueIn(values, id); value != given) {
            own[id] = value;
        } else {
            own.erase(id);
        }
    }
    own.insert(inFile.begin(), inFile.end());
}

/// Any wildcards come first.
Json inTableOrder(const KnobValues& values, const Registry& registry)
{
    Json object = Json::object();
    for (const auto& [id, value] : values) {
        if (registry.find(id) == nullptr) {
            object[id] = jsonValue(value);
        }
    }
    for (const Knob* knob : registry.knobsAndCurves()) {
        if (const auto value = values.find(knob->id); value != values.end()) {
            object[knob->id] = jsonValue(value->second);
        }
    }
    return object;
}

/// Every key of the file in its order, with null for those that it should not have.
Json fileKeysOf(const Preset& own, const std::string& game, const Registry& registry)
{
    Json imported;
    if (!own.gameFiles.empty()) {
        imported = {{"files", own.gameFiles}, {"knobs", inTableOrder(own.imported, registry)}};
    }
    return {{"format", presetFormat},
            {"name", own.name},
            {"extends", textOrNull(own.extends)},
            {"game", textOrNull(game)},
            {"notes", textOrNull(own.notes)},
            {"warnings", own.warnings.empty() ? Json() : Json(own.warnings)},
            {"knobs", inTableOrder(own.knobs, registry)},
            {"imported", imported}};
}

std::string newFile(const Json& keys)
{
    Json root;
    for (const auto& [key, value] : keys.items()) {
        if (!value.is_null()) {
            root[key] = value;
        }
    }
    return root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// What is in the file that is being saved over, if it is a preset that can be read.
std::optional<Preset> presetBefore(const std::optional<std::string>& bytes, const QDir& folder,
                                   const Game& game)
{
    try {
        return bytes ? std::optional(parsePreset(*bytes, game, folder)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Makes what the file leaves unsaid, or says in other words, compare equal to what it means.
void alignWording(Preset& before, const Preset& after, const std::string& path)
{
    const QDir folder = infoOf(path).absoluteDir();
    if (before.name.empty()) {
        before.name = infoOf(path).completeBaseName().toStdString();
    }
    if (equalIgnoringCase(before.extends, after.extends) ||
        isSameFile(absolutePath(before.extends, folder), absolutePath(after.extends, folder))) {
        before.extends = after.extends;
    }
    for (std::string& file : before.gameFiles) {
        file = relativePath(absolutePath(file, folder), folder);
    }
}

} // namespace

Preset savePreset(const Preset& preset, const std::string& path, const Game& game)
{
    const Registry& registry = *game.registry;
    const bool isOwnFile = !preset.file.empty() && isSameFile(preset.file, path);
    Destination destination{.path = path, .kind = FileKind::Preset, .known = dataFilesOf(game)};
    if (isOwnFile && !preset.fileDigest.empty()) {
        destination.readAs = preset.fileDigest;
    }
    checkWritable(destination);

    const QDir folder = infoOf(path).absoluteDir();
    const std::string gameKey = gameKeyFor(game, folder);
    const Preset parent = parentOf(preset, path, game).value_or(Preset());
    Preset own = ownPart(preset, parent, folder, registry);
    const std::optional<std::string> old = presentBytes(path, limits::presetBytes);
    std::string bytes;
    if (std::optional<Preset> before = presetBefore(old, folder, game)) {
        alignWording(*before, own, path);
        if (isOwnFile) {
            keepLines(before->knobs, preset.knobs, inheritedBy(preset, parent), registry,
                      own.knobs);
        }
        const bool namesGame = !before->game.empty() || isOwnFile;
        bytes =
            editedJson(*old, editsBetween(fileKeysOf(*before, namesGame ? gameKey : "", registry),
                                          fileKeysOf(own, gameKey, registry)));
    } else {
        bytes = newFile(fileKeysOf(own, gameKey, registry));
    }

    Preset saved = presetOfBytes(bytes, path, game);
    saved.id = preset.id;
    saved.colour = preset.colour;
    saved.linked = preset.linked;
    saved.knobNotes = preset.knobNotes;
    if (bytes != old) {
        writeFile(destination, bytes);
    }
    return saved;
}

} // namespace soundcheck
