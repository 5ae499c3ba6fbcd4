#include "model/games/coven_rush/files/game_import.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/games/coven_rush/files/file_kinds.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::vector<std::string> configFilesIn(const QDir& folder)
{
    std::vector<std::string> paths;
    for (const std::string_view name : configFiles) {
        // The filter ignores letter case.
        const QStringList filter{QString::fromStdString(std::string(name))};
        for (const QString& found : folder.entryList(filter, QDir::Files)) {
            paths.push_back(QDir::cleanPath(folder.filePath(found)).toStdString());
        }
    }
    return paths;
}

/// The game's own top folder serves as well as its config folder.
std::vector<std::string> filesOfFolder(const std::string& path)
{
    const QDir folder(QString::fromStdString(path));
    std::vector<std::string> paths = configFilesIn(folder);
    if (paths.empty()) {
        paths = configFilesIn(QDir(folder.filePath("config")));
    }
    if (paths.empty()) {
        throw InputError(
            fmt::format("{}: the folder has none of {}. Name the game's config folder, "
                        "or the files themselves.",
                        path, fmt::join(configFiles, ", ")));
    }
    return paths;
}

GameFile parseNamed(const std::string& path, std::string_view bytes, const GameLayout& layout,
                    Notes notes)
{
    try {
        return parseGameFile(path, bytes, layout, notes);
    } catch (const InputError& error) {
        throw error.at(path.empty() ? "the overrides" : path);
    }
}

/// Any JSON object passes for a part of tuning.json, so one that holds no knob is in doubt too.
GameFile readGameFile(const std::string& path, const GameLayout& layout, Notes notes)
{
    GameFile file;
    try {
        file = parseNamed(path, readFile(path, limits::presetBytes), layout, notes);
    } catch (const InputError&) {
        refuseOtherKind(path, FileKind::GameFile, covenRushFiles());
        throw;
    }
    if (file.values.empty() && file.kind != GameFileKind::Config) {
        refuseOtherKind(path, FileKind::GameFile, covenRushFiles());
    }
    return file;
}

/// After the topmost layer, which is what tells it from the rest.
std::string nameFor(const std::vector<GameFile>& files)
{
    const GameFile& top = files.back();
    if (top.path.empty()) {
        return std::string(overridesPart);
    }
    const QFileInfo info = infoOf(top.path);
    const bool isFolder = files.size() > 1 && top.kind == GameFileKind::Config;
    return (isFolder ? info.absoluteDir().dirName() : info.completeBaseName()).toStdString();
}

std::vector<std::string> warningsOf(const std::vector<GameFile>& files)
{
    std::vector<std::string> warnings;
    for (const GameFile& file : files) {
        for (const std::string& warning : file.warnings) {
            warnings.push_back(fmt::format("{}: {}", file.name(), warning));
        }
        if (file.values.empty() && file.warnings.empty() && file.kind != GameFileKind::Config) {
            warnings.push_back(fmt::format("{}: none of its keys is one that we model. Check that "
                                           "it is what you meant.",
                                           file.name()));
        }
    }
    return warnings;
}

} // namespace

std::vector<GameFile> readGameFiles(const std::vector<std::string>& sources,
                                    const Registry& registry, Notes notes)
{
    const GameLayout layout(registry);
    std::vector<GameFile> files;
    std::set<QString> alreadyRead;
    for (const std::string& source : sources) {
        const QFileInfo info = infoOf(source);
        if (!info.exists() && source.find('=') != std::string::npos &&
            !lowerCase(source).ends_with(".json")) {
            files.push_back(parseNamed({}, source, layout, notes));
            continue;
        }
        for (const std::string& path : info.isDir() ? filesOfFolder(source) : std::vector{source}) {
            GameFile file = readGameFile(path, layout, notes);
            if (alreadyRead.insert(infoOf(path).canonicalFilePath()).second) {
                files.push_back(std::move(file));
            }
        }
    }
    sortIntoLayers(files);
    return files;
}

bool isGameSource(const std::string& path, const Registry& registry)
{
    const QFileInfo info = infoOf(path);
    if (info.isDir() ||
        std::ranges::count(configFiles, lowerCase(info.fileName().toStdString())) > 0) {
        return true;
    }
    // Against no knobs only its form is checked, so that a bad value does not hide what it is.
    const Registry noKnobs({});
    bool hasTheForm = false;
    try {
        const std::string bytes = readFile(path, limits::presetBytes);
        parseGameFile(path, bytes, GameLayout(noKnobs), Notes::Skipped);
        hasTheForm = true;
        const GameFile file = parseGameFile(path, bytes, GameLayout(registry), Notes::Skipped);
        return file.kind >= GameFileKind::Overlay || !file.values.empty() || !file.warnings.empty();
    } catch (const InputError&) {
        return hasTheForm;
    }
}

Import importGameFiles(const std::vector<std::string>& sources, const Model& model)
{
    Import result{.files = readGameFiles(sources, *model.describe().registry)};
    if (result.files.empty()) {
        throw InputError("There is nothing to import. Name the game's files or their folder.");
    }
    Preset& preset = result.preset;
    preset.name = nameFor(result.files);
    std::vector<std::string> names;
    std::vector<GameFile> onDisk;
    for (const GameFile& file : result.files) {
        names.push_back(file.name());
        if (infoOf(file.path).isFile()) {
            preset.gameFiles.push_back(absolutePath(file.path));
            onDisk.push_back({.values = file.values});
        }
        for (const GameValue& value : file.values) {
            if (!value.note.empty() &&
                !(value.alias && preset.knobNotes.contains(value.knob->id))) {
                preset.knobNotes[value.knob->id] = value.note;
            }
        }
    }
    preset.notes = fmt::format("Imported from {}.", listInWords(names));
    const HeldValues held = heldValues(result.files);
    preset.knobs = knobsOf(held);
    for (const auto& [id, winner] : held) {
        if (winner.file->path.empty()) {
            preset.stated.push_back(id);
        }
    }
    preset.imported = knobsOf(heldValues(onDisk));
    preset.warnings = warningsOf(result.files);
    try {
        model.prepare(model.specFor(preset.knobs));
    } catch (const InputError& error) {
        throw error.at(listInWords(names));
    }
    return result;
}

Preset withFreshFiles(Preset preset, const Preset& fresh, const Registry& registry)
{
    for (const Knob* knob : registry.differing({preset.imported, fresh.imported})) {
        preset.knobs[knob->id] = valueOf(*knob, fresh.imported);
    }
    preset.knobs = registry.withoutDefaults(preset.knobs);
    preset.imported = fresh.imported;
    preset.knobNotes = fresh.knobNotes;
    for (const std::string& path : fresh.gameFiles) {
        const std::string start = GameFile{path}.name() + ": ";
        std::erase_if(preset.warnings,
                      [&](const std::string& warning) { return warning.starts_with(start); });
    }
    preset.warnings.insert(preset.warnings.end(), fresh.warnings.begin(), fresh.warnings.end());
    return preset;
}

} // namespace soundcheck
