#include "model/files/preset_file.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/batch/batch_inputs.h"
#include "model/files/external/game_presets.h"
#include "model/files/file_io.h"
#include "model/files/json_input.h"
#include "model/files/paths.h"
#include "model/files/preset_text.h"
#include "model/files/write_guard.h"
#include "model/knobs/assembly.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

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

/// Lays a file's own knobs, as parsePreset() gives them, over those of the preset that it extends.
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

Bundle readBundle()
{
    const Registry& registry = *builtinRegistry();
    const JsonInput index = parseJson(readFile(":/presets/index.json", limits::presetBytes));
    Bundle bundle{.versionCount = index.at("versions").size()};
    for (const auto& [folder, names] : index.items()) {
        for (const JsonInput& name : names) {
            const std::string path =
                fmt::format(":/presets/{}/{}.json", folder, name.get<std::string>());
            Preset preset = parsePreset(readFile(path, limits::presetBytes), registry);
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

Preset load(const std::string& name, const QDir& folder, const Registry& registry,
            std::vector<std::string> chain);

/// The preset that a file with these bytes holds. `chain` has that file, and those that led to it.
Preset presetIn(const std::string& bytes, const QFileInfo& file, const Registry& registry,
                const std::vector<std::string>& chain)
{
    Preset preset = parsePreset(bytes, registry, file.dir());
    preset.file = absolutePath(file.filePath().toStdString());
    preset.fileDigest = digestOf(bytes);
    for (std::string& path : preset.gameFiles) {
        path = absolutePath(path, file.dir());
    }
    if (preset.name.empty()) {
        preset.name = file.completeBaseName().toStdString();
    }
    const Preset parent =
        preset.extends.empty() ? Preset() : load(preset.extends, file.dir(), registry, chain);
    preset.stated = statedIn(preset.knobs, parent);
    inherit(preset, parent, registry);
    return preset;
}

/// `chain` holds the files that led here.
Preset load(const std::string& name, const QDir& folder, const Registry& registry,
            std::vector<std::string> chain)
{
    if (const Preset* bundled = findBundledPreset(name)) {
        return bundledFor(*bundled, registry);
    }
    const QFileInfo info(folder, QString::fromStdString(name));
    if (name.empty() || !info.exists()) {
        refuseUnknown(name);
    }
    const bool isParent = !chain.empty();
    const std::string shown = isParent ? info.filePath().toStdString() : name;
    const std::string identity = info.canonicalFilePath().toStdString();
    const std::string bytes = readFile(shown, limits::presetBytes);
    try {
        checkChain(chain, identity);
        chain.push_back(identity);
        return presetIn(bytes, info, registry, chain);
    } catch (const InputError& error) {
        refuseOtherKind(shown, FileKind::Preset);
        throw error.at(isParent ? "extends " + name : name);
    }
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

const Preset* findBundledPreset(std::string_view name)
{
    return findIn(bundledPresets(), name);
}

Preset loadPreset(const std::string& nameOrPath, const Registry& registry,
                  const SheetListener& tell)
{
    Preset preset = recordedPreset(nameOrPath, [&] {
        return namesSheet(nameOrPath) ? loadSheetColumn(nameOrPath, registry, tell)
                                      : load(nameOrPath, QDir(), registry, {});
    });
    std::ranges::for_each(preset.gameFiles, noteRead);
    return preset;
}

std::vector<Preset> loadPresets(const std::string& nameOrPath, const Registry& registry,
                                const SheetListener& tell)
{
    return namesSheet(nameOrPath) ? loadSheet(nameOrPath, registry, tell)
                                  : std::vector{loadPreset(nameOrPath, registry)};
}

Preset presetOfBytes(const std::string& bytes, const std::string& path, const Registry& registry)
{
    return presetIn(bytes, infoOf(path), registry, {absolutePath(path)});
}

} // namespace soundcheck
