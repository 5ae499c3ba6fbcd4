#include "model/files/presets/game_key.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/text/json_tree.h"
#include "model/files/text/text_encoding.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

std::optional<std::string> manifestAt(const std::string& key, const QDir& folder)
{
    const std::string path = absolutePath(key, folder);
    return kindOfFile(path) == FileKind::Manifest ? std::optional(path) : std::nullopt;
}

/// Nothing if the file cannot be read, or lacks the key.
std::optional<std::string> textAtKey(const std::string& path, std::string_view key)
{
    try {
        const std::string text = decodeText(readFile(path, limits::presetBytes)).text;
        const JsonNode root = locateValues(text);
        const JsonNode* value = root.member(key);
        return value != nullptr ? std::optional(valueIn(text, *value)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

std::string checkedGameKey(const std::string& key, const QDir& folder, const Game& game)
{
    if (key.empty() || equalIgnoringCase(key, game.name)) {
        return key.empty() ? key : game.manifest;
    }
    if (game.manifest.empty()) {
        throw InputError(fmt::format(
            "\"game\" says that this preset is for an external game, {}, which a preset never "
            "starts. Name its manifest with --external, or open that in the window first.",
            inQuotes(key)));
    }
    const std::optional<std::string> manifest = manifestAt(key, folder);
    const std::string name = manifest ? textAtKey(*manifest, "name").value_or(game.name) : key;
    // A preset may have been copied away from its manifest. Its knobs are still checked.
    const bool moved = !manifest && lowerCase(key).ends_with(".json");
    if (!moved && !equalIgnoringCase(trimmed(name), game.name)) {
        throw InputError(fmt::format("\"game\" says that this preset is for {}, not for {}. Use "
                                     "that game's manifest, or change \"game\".",
                                     inQuotes(name), inQuotes(game.name)));
    }
    return game.manifest;
}

std::string gameKeyFor(const Game& game, const QDir& folder)
{
    return game.manifest.empty() ? "" : relativePath(game.manifest, folder);
}

std::optional<std::string> manifestNamedBy(const std::string& presetPath)
{
    return manifestAt(textAtKey(presetPath, "game").value_or(""), infoOf(presetPath).absoluteDir());
}

} // namespace soundcheck
