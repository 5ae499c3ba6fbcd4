#include "model/files/batch/portable_settings.h"

#include "model/files/disk/paths.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_paths.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// Presets and games hold the paths that they do in a workspace, so they are moved in the same way.
void movePaths(BatchInput& input, const std::string& path,
               void (*move)(StoredWorkspace&, const std::string&))
{
    StoredWorkspace holder;
    if (input.kind == InputKind::Preset) {
        holder.setup.presets = {readPresetArchive(input.contents)};
        move(holder, path);
        input.contents = archiveText(holder.setup.presets.front());
    } else if (input.kind == InputKind::Game) {
        holder.game = input.contents;
        move(holder, path);
        input.contents = holder.game;
    }
}

std::string unusedNameFor(const std::string& path, const std::vector<BatchInput>& inputs)
{
    const std::string plain = shareablePath(path);
    // A bare word might be taken for something bundled.
    std::string name = plain.find_first_of("./") == std::string::npos ? "./" + plain : plain;
    for (int number = 2; std::ranges::count(inputs, name, &BatchInput::name) > 0; ++number) {
        name = fmt::format("{}/{}", number, plain);
    }
    return name;
}

void renameInput(BatchSettings& settings, const std::string& from, const std::string& to)
{
    const auto rename = [&](std::string& word) {
        if (namesInput(word, from)) {
            word.replace(0, from.size(), to);
        }
    };
    std::ranges::for_each(settings.inputs, rename, &BatchInput::name);
    std::ranges::for_each(settings.operands, rename);
    for (auto& [option, words] : settings.options) {
        std::ranges::for_each(words, rename);
    }
}

} // namespace

BatchSettings portableSettings(BatchSettings settings, const std::string& path)
{
    for (BatchInput& input : settings.inputs) {
        if (const std::string name = input.name; infoOf(name).isAbsolute()) {
            renameInput(settings, name, unusedNameFor(name, settings.inputs));
        }
        movePaths(input, path, makePathsRelative);
    }
    return settings;
}

void locateInputs(BatchSettings& settings, const std::string& path)
{
    for (BatchInput& input : settings.inputs) {
        movePaths(input, path, makePathsAbsolute);
    }
}

} // namespace soundcheck
