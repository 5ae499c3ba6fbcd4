#include "model/files/preset_file.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/batch/batch_inputs.h"
#include "model/files/external/game_presets.h"
#include "model/files/file_io.h"
#include "model/files/json_fields.h"
#include "model/files/output/json_writer.h"
#include "model/files/paths.h"
#include "model/files/sheets/preset_sheet.h"
#include "model/knobs/assembly.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int presetFormat = 1;
constexpr std::size_t longestChain = 64;

struct Bundle {
    std::vector<Preset> presets;
    std::size_t versionCount = 0;
};

const Preset* findIn(const std::vector<Preset>& presets, std::string_view name)
{
    const auto found = std::ranges::find_if(presets, [&](const Preset& preset) {
        return equalIgnoringCase(preset.name, trimmed(name));
    });
    return found == presets.end() ? nullptr : &*found;
}

/// Other keys are the author's own business, unless they look like a slip that would be lost.
void checkOtherKey(const std::string& key, const Registry& registry)
{
    if (registry.find(key) != nullptr) {
        throw InputError(fmt::format("{} is a knob. Move it inside \"knobs\" or, if this is the "
                                     "game's own file, use \"soundcheck import\".",
                                     inQuotes(key)));
    }
    const std::string advice = didYouMean(key, {"format", "extends", "knobs"});
    if (!advice.empty() && !isNote(key)) {
        throw InputError(fmt::format("a preset has no {}.{}", inQuotes(key), advice));
    }
}

/// The game's files that the preset came from, as they are written, and what they gave then.
void readImported(const JsonInput& imported, const Registry& registry, Preset& preset)
{
    if (!imported.is_object() || !imported.value("files", JsonInput()).is_array() ||
        !imported.value("knobs", JsonInput()).is_object()) {
        throw InputError("\"imported\" should hold a list of \"files\" and an object of \"knobs\". "
                         "Remove it, or import the files again.");
    }
    for (const JsonInput& file : imported.at("files")) {
        preset.gameFiles.push_back(textOf("files", file));
    }
    readKnobs(imported.at("knobs"), "", registry, preset.imported);
}

/// The file's own words and knobs, with `extends` as it is written.
Preset readOwn(const std::string& bytes, const Registry& registry, const QDir& folder = QDir())
{
    const JsonInput root = parseJson(bytes);
    const JsonInput* knobs = nullptr;
    Preset preset;
    for (auto entry = root.begin(); root.is_object() && entry != root.end(); ++entry) {
        const std::string key = lowerCase(trimmed(entry.key()));
        if (key == "format") {
            checkFormat(*entry, presetFormat);
        } else if (key == "name") {
            preset.name = trimmed(textOf(key, *entry));
        } else if (key == "notes") {
            preset.notes = textOf(key, *entry);
        } else if (key == "extends") {
            preset.extends = trimmed(textOf(key, *entry));
        } else if (key == "game") {
            preset.game = checkedGame(std::string(trimmed(textOf(key, *entry))),
                                      folder.path().toStdString(), registry);
        } else if (key == "knobs") {
            knobs = &*entry;
        } else if (key == "imported") {
            readImported(*entry, registry, preset);
        } else {
            checkOtherKey(key, registry);
        }
    }
    if (knobs == nullptr || !knobs->is_object()) {
        throw InputError("a preset needs an object of \"knobs\", such as "
                         "{\"knobs\": {\"population.growth.perWave\": 0.4}}. \"soundcheck import\" "
                         "makes one from the game's files.");
    }
    readKnobs(*knobs, "", registry, preset.knobs);
    return preset;
}

void inherit(Preset& preset, const Preset& parent, const Registry& registry)
{
    preset.extends = parent.file.empty() ? parent.name : parent.file;
    preset.inherited = parent.knobs;
    preset.knobs = registry.withoutDefaults(overlaid(parent.knobs, preset.knobs));
}

Bundle readBundle()
{
    const Registry& registry = *builtinRegistry();
    const JsonInput index = parseJson(readFile(":/presets/index.json", limits::presetBytes));
    Bundle bundle{.versionCount = index.at("versions").size()};
    for (const auto& [folder, names] : index.items()) {
        for (const JsonInput& name : names) {
            const std::string path =
                fmt::format(":/presets/{}/{}.json", folder, name.get<std::string>());
            Preset preset = readOwn(readFile(path, limits::presetBytes), registry);
            const Preset* parent = findIn(bundle.presets, preset.extends);
            inherit(preset, parent != nullptr ? *parent : Preset(), registry);
            bundle.presets.push_back(std::move(preset));
        }
    }
    return bundle;
}

const Bundle& bundle()
{
    static const Bundle presets = readBundle();
    return presets;
}

[[noreturn]] void refuseUnknown(const std::string& name)
{
    std::vector<std::string> names;
    std::ranges::transform(bundledPresets(), std::back_inserter(names), &Preset::name);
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

/// `chain` holds the files that led here.
Preset load(const std::string& name, const QDir& folder, const Registry& registry,
            std::vector<std::string> chain)
{
    if (const Preset* bundled = findIn(bundledPresets(), name)) {
        return bundledFor(*bundled, registry);
    }
    const QFileInfo info(folder, QString::fromStdString(name));
    if (name.empty() || !info.exists()) {
        refuseUnknown(name);
    }
    const std::string shown = chain.empty() ? name : info.filePath().toStdString();
    const std::string bytes = readFile(shown, limits::presetBytes);
    try {
        const std::string identity = info.canonicalFilePath().toStdString();
        checkChain(chain, identity);
        chain.push_back(identity);

        Preset preset = readOwn(bytes, registry, info.dir());
        preset.file = QDir::cleanPath(info.absoluteFilePath()).toStdString();
        for (std::string& path : preset.gameFiles) {
            path = QDir::cleanPath(info.absoluteDir().filePath(QString::fromStdString(path)))
                       .toStdString();
        }
        if (preset.name.empty()) {
            preset.name = info.completeBaseName().toStdString();
        }
        inherit(preset,
                preset.extends.empty() ? Preset()
                                       : load(preset.extends, info.dir(), registry, chain),
                registry);
        return preset;
    } catch (const InputError& error) {
        throw error.at(chain.size() > 1 ? "extends " + name : name);
    }
}

/// What the preset's parent gives today, or nothing if it is gone or would lead back to `path`.
std::optional<Preset> parentOf(const Preset& preset, const std::string& path,
                               const Registry& registry)
{
    if (preset.extends.empty()) {
        return std::nullopt;
    }
    try {
        return load(preset.extends, QDir(), registry,
                    {infoOf(path).canonicalFilePath().toStdString()});
    } catch (const InputError&) {
        return std::nullopt;
    }
}

JsonInput jsonOfChanges(const KnobValues& before, const KnobValues& after, const Registry& registry)
{
    JsonInput changes = JsonInput::object();
    for (const Knob* knob : registry.differing({before, after})) {
        changes[knob->id] = jsonValue(valueOf(*knob, after));
    }
    return changes;
}

} // namespace

const std::vector<Preset>& bundledPresets()
{
    return bundle().presets;
}

std::vector<Preset> ruleVersions()
{
    return {bundledPresets().begin(), bundledPresets().begin() + bundle().versionCount};
}

Preset loadPreset(const std::string& nameOrPath, const Registry& registry)
{
    return recordedPreset(nameOrPath, [&] {
        return namesSheet(nameOrPath) ? loadSheetColumn(nameOrPath, registry)
                                      : load(nameOrPath, QDir(), registry, {});
    });
}

std::vector<Preset> loadPresets(const std::string& nameOrPath, const Registry& registry)
{
    return namesSheet(nameOrPath) ? loadSheet(nameOrPath, registry)
                                  : std::vector{loadPreset(nameOrPath, registry)};
}

Preset savePreset(Preset preset, const std::string& path, const Registry& registry)
{
    const std::optional<Preset> parent = parentOf(preset, path, registry);
    const KnobValues fromParent = parent ? parent->knobs : KnobValues();
    preset.inherited = fromParent;
    preset.extends = parent ? preset.extends : std::string();
    preset.file = QDir::cleanPath(infoOf(path).absoluteFilePath()).toStdString();

    JsonInput root{{"format", presetFormat}, {"name", preset.name}};
    if (parent) {
        const QString relative =
            infoOf(path).absoluteDir().relativeFilePath(QString::fromStdString(parent->file));
        root["extends"] = parent->file.empty() ? parent->name : relative.toStdString();
    }
    if (const std::string game = gameKeyFor(registry, infoOf(path).absolutePath().toStdString());
        !game.empty()) {
        root["game"] = game;
    }
    if (!preset.notes.empty()) {
        root["notes"] = preset.notes;
    }
    root["knobs"] = jsonOfChanges(fromParent, preset.knobs, registry);
    for (const std::string& file : preset.gameFiles) {
        root["imported"]["files"].push_back(infoOf(path)
                                                .absoluteDir()
                                                .relativeFilePath(QString::fromStdString(file))
                                                .toStdString());
    }
    if (!preset.gameFiles.empty()) {
        root["imported"]["knobs"] = jsonOfChanges({}, preset.imported, registry);
    }
    writeFile({path, FileKind::Preset},
              root.dump(2, ' ', false, JsonInput::error_handler_t::replace) + "\n");
    return preset;
}

} // namespace soundcheck
