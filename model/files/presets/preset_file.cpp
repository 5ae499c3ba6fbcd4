#include "model/files/presets/preset_file.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/native_path.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/preset_text.h"
#include "model/knobs/knob_settings.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

constexpr std::size_t longestChain = 64;

/// Lays a file's own values over those of the preset that it extends.
void inherit(Preset& preset, const Preset& parent, const Registry& registry)
{
    preset.extends = parent.file.empty() ? parent.name : parent.file;
    preset.inherited = parent.knobs;
    preset.knobs = registry.withoutDefaults(overlaid(parent.knobs, preset.knobs));
    preset.imported = overlaid(parent.imported, preset.imported);
    std::erase_if(preset.gameFiles, [&](const std::string& file) {
        return std::ranges::count(parent.gameFiles, file) > 0;
    });
    preset.gameFiles.insert(preset.gameFiles.begin(), parent.gameFiles.begin(),
                            parent.gameFiles.end());
    std::erase_if(preset.warnings, [&](const std::string& warning) {
        return std::ranges::count(parent.warnings, warning) > 0;
    });
    preset.warnings.insert(preset.warnings.begin(), parent.warnings.begin(), parent.warnings.end());
}

std::vector<std::string> statedIn(const KnobValues& own, const Preset& parent)
{
    std::set<std::string> ids(parent.stated.begin(), parent.stated.end());
    for (const auto& [id, value] : own) {
        ids.insert(id);
    }
    return {ids.begin(), ids.end()};
}

[[noreturn]] void refuseUnknown(const std::string& name, const Game& game)
{
    std::vector<std::string> names;
    std::ranges::transform(game.presets, std::back_inserter(names), &Preset::name);
    throw InputError(
        fmt::format("There is no preset or file \"{}\".{} \"soundcheck presets\" lists "
                    "the bundled ones.",
                    name, didYouMean(name, names)));
}

void checkChain(const std::vector<std::string>& chain, const std::string& next)
{
    if (std::ranges::count(chain, next) > 0) {
        throw InputError("\"extends\" is circular: this file is reached again. Make one of these "
                         "presets extend a bundled one instead.");
    }
    if (chain.size() == longestChain) {
        throw InputError(fmt::format("\"extends\" is more than {} files deep. Join some of them.",
                                     longestChain));
    }
}

struct PresetSource {
    const Game& game;
    const FileReader& read;
};

Preset load(const std::string& name, const QDir& folder, const PresetSource& source,
            std::vector<std::string> chain);

/// The preset that a file with these bytes holds. `chain` has that file, and those that led to it.
Preset presetIn(const std::string& bytes, const QFileInfo& file, const PresetSource& source,
                const std::vector<std::string>& chain)
{
    Preset preset = parsePreset(bytes, source.game, file.dir());
    preset.file = absolutePath(file.filePath().toStdString());
    preset.fileDigest = digestOf(bytes);
    for (std::string& path : preset.gameFiles) {
        path = absolutePath(withForwardSlashes(path), file.dir());
    }
    if (preset.name.empty()) {
        preset.name = file.completeBaseName().toStdString();
    }
    const Preset parent = preset.extends.empty()
                              ? Preset()
                              : load(withForwardSlashes(preset.extends), file.dir(), source, chain);
    preset.knobs = resolvedSettings(*source.game.registry, preset.knobs, parent.knobs);
    preset.stated = statedIn(preset.knobs, parent);
    inherit(preset, parent, *source.game.registry);
    return preset;
}

/// `chain` holds the files that led here.
Preset load(const std::string& name, const QDir& folder, const PresetSource& source,
            std::vector<std::string> chain)
{
    if (const Preset* bundled = source.game.findPreset(name)) {
        return *bundled;
    }
    const QFileInfo info(folder, QString::fromStdString(name));
    if (name.empty() || !info.exists()) {
        refuseUnknown(name, source.game);
    }
    const bool isParent = !chain.empty();
    const std::string shown = isParent ? info.filePath().toStdString() : name;
    const std::string identity = info.canonicalFilePath().toStdString();
    const std::string bytes = source.read(shown, limits::presetBytes);
    try {
        checkChain(chain, identity);
        chain.push_back(identity);
        return presetIn(bytes, info, source, chain);
    } catch (const InputError& error) {
        refuseOtherKind(shown, FileKind::Preset, dataFilesOf(source.game));
        throw error.at(isParent ? "extends " + name : name);
    }
}

} // namespace

void addBundledPreset(Game& game, const std::string& text)
{
    Preset preset = parsePreset(text, game);
    const Preset* found = game.findPreset(preset.extends);
    const Preset parent = found != nullptr ? *found : Preset();
    preset.knobs = resolvedSettings(*game.registry, preset.knobs, parent.knobs);
    inherit(preset, parent, *game.registry);
    game.presets.push_back(std::move(preset));
}

Preset loadPreset(const std::string& nameOrPath, const Game& game, const SheetListener& tell,
                  const FileReader& read)
{
    return namesSheet(nameOrPath, read) ? loadSheetColumn(nameOrPath, game, tell, read)
                                        : load(nameOrPath, QDir(), {game, read}, {});
}

Preset presetOfBytes(const std::string& bytes, const std::string& path, const Game& game)
{
    return presetIn(bytes, infoOf(path), {game, readFile}, {absolutePath(path)});
}

} // namespace soundcheck
