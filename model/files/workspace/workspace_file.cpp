#include "model/files/workspace/workspace_file.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_container.h"
#include "model/files/workspace/workspace_paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::uint32_t firstFormatWithRelativePaths = 4;

/// Whatever goes wrong, a lack of memory included, comes out as an InputError naming the file.
template <typename Work>
auto namingFile(const std::string& path, const Work& work)
{
    try {
        return work();
    } catch (const InputError& error) {
        throw error.at(path);
    } catch (const std::exception& error) {
        throw InputError(fmt::format("{}: the workspace could not be processed ({}). The file was "
                                     "left as it is. Free some memory and try again.",
                                     path, error.what()));
    }
}

/// Whether it holds more than workspaceOf() gives. One that cannot be read may.
bool holdsWork(const std::string& path)
{
    try {
        const StoredWorkspace stored =
            readArchive(unpackWorkspace(presentBytes(path, limits::workspaceBytes).value_or("")));
        return !stored.results || stored.botResults || !stored.history.empty() ||
               stored.viewpoint != Viewpoint() ||
               stored.setup !=
                   Setup{.presets = stored.results->presets, .scenario = stored.results->scenario};
    } catch (const InputError&) {
        return true;
    }
}

} // namespace

std::string saveWorkspace(const Workspace& workspace, const std::string& path,
                          const std::optional<std::string>& readAs)
{
    const std::string file = namingFile(path, [&] {
        StoredWorkspace stored = storedForm(workspace);
        makePathsRelative(stored, path);
        return packWorkspace(archiveText(stored));
    });
    writeFile({path, FileKind::Workspace, readAs, dataFilesOf(*workspace.setup.game)}, file);
    return digestOf(file);
}

Workspace loadWorkspace(const std::string& path, GameList& games, const FileReader& read)
{
    refuseOtherKind(path, FileKind::Workspace, dataFilesOf(games.firstIfAny()));
    const std::string file = read(path, limits::workspaceBytes);
    Workspace workspace = namingFile(path, [&] {
        StoredWorkspace stored = readArchive(unpackWorkspace(file));
        if (formatOfWorkspace(file) < firstFormatWithRelativePaths) {
            followMovedFiles(stored, path);
        } else {
            makePathsAbsolute(stored, path);
        }
        return restoredForm(std::move(stored), games);
    });
    workspace.fileDigest = digestOf(file);
    return workspace;
}

void refuseReplacingWork(const std::string& path)
{
    if (kindOfFile(path) == FileKind::Workspace && holdsWork(path)) {
        throw InputError(path +
                         " is a workspace with somebody's work in it, which would be lost. "
                         "Nothing was written. Name another file, or delete this one first.");
    }
}

Workspace workspaceOf(const Comparison& results)
{
    const int presets = static_cast<int>(results.presets.size());
    if (presets > limits::presetsInWindow) {
        throw InputError(fmt::format("A workspace holds up to {} presets, and this comparison has "
                                     "{}. Write it as a report or a table instead.",
                                     limits::presetsInWindow, presets));
    }
    return {.setup = {.presets = results.presets,
                      .scenario = results.scenario,
                      .game = &results.model.game->original()},
            .selected = presets - 1,
            .results = std::make_shared<const Comparison>(results)};
}

bool resultsAreStale(const Comparison& results)
{
    const Model* model = results.model.game->findModel(results.model.id);
    return model == nullptr || model->describe().revision != results.model.revision;
}

} // namespace soundcheck
