#include "model/files/workspace/workspace_paths.h"

#include "model/files/disk/paths.h"
#include "model/files/text/json_writer.h"

#include <algorithm>

namespace soundcheck {
namespace {

void rebase(std::string& path, const PathMap& map)
{
    if (!path.empty()) {
        path = map(path);
    }
}

void forEachPreset(StoredWorkspace& workspace,
                   const std::function<void(Preset&, Scenario&)>& change)
{
    const auto changeAll = [&](std::vector<Preset>& presets, Scenario& scenario) {
        for (Preset& preset : presets) {
            change(preset, scenario);
        }
    };
    changeAll(workspace.setup.presets, workspace.setup.scenario);
    changeAll(workspace.setup.parked, workspace.setup.scenario);
    for (HistoryEntry& entry : workspace.history) {
        change(entry.preset, entry.scenario);
    }
    for (std::optional<StoredResults>* results : {&workspace.results, &workspace.botResults}) {
        if (*results) {
            changeAll((*results)->presets, (*results)->scenario);
        }
    }
}

void rebaseGame(std::string& saved, const PathMap& map)
{
    Json game = Json::parse(saved, nullptr, false);
    if (game.is_object() && game.contains("manifest") && game["manifest"].is_string()) {
        rebase(game["manifest"].get_ref<std::string&>(), map);
        saved = game.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

/// The folder that the file is really in, if its own name is a link.
QDir folderOf(const std::string& path)
{
    const QFileInfo file = infoOf(path);
    return (file.isSymLink() ? QFileInfo(file.symLinkTarget()) : file).absoluteDir();
}

/// With the links among its folders followed, so that ".." leads where it seems to.
std::string withRealFolder(const std::string& path)
{
    const QFileInfo file = infoOf(absolutePath(path));
    const QString folder = file.dir().canonicalPath();
    return (folder.isEmpty() ? file.filePath() : QDir(folder).filePath(file.fileName()))
        .toStdString();
}

bool leavesFolder(const std::string& relative)
{
    return relative == ".." || relative.starts_with("../");
}

/// A file that stands where an old path would, had its project come along with the workspace.
struct Counterpart {
    std::string path;
    bool isCertain = false; ///< The old file has gone, or the workspace's original is beside it.
};

std::optional<Counterpart> counterpartOf(const std::string& old, const std::string& workspace)
{
    const QDir home = folderOf(workspace);
    if (infoOf(old).isRelative() || !leavesFolder(relativePath(old, home))) {
        return std::nullopt;
    }
    const bool isGone = !infoOf(old).exists();
    std::optional<Counterpart> doubtful;
    // The project's top folder is the workspace's own, or one above it.
    for (QDir top = home; !top.isRoot(); top.cdUp()) {
        for (std::size_t cut = old.find('/'); cut != old.npos; cut = old.find('/', cut + 1)) {
            const std::string within = old.substr(cut + 1);
            const std::string here = absolutePath(within, top);
            if (here == old || !infoOf(here).exists()) {
                continue;
            }
            const std::string original = old.substr(0, cut + 1) + relativePath(workspace, top);
            const bool isSpecific = top == home || within.find('/') != within.npos;
            if (infoOf(original).isFile() || (isGone && isSpecific)) {
                return Counterpart{here, true};
            }
            if (isSpecific && !doubtful) {
                doubtful = Counterpart{here};
            }
        }
    }
    return doubtful;
}

/// A repository's folder has no name to go by when it is the project's top folder itself.
void followRepository(VersionSource& source, const std::string& workspace)
{
    if (source.files.empty() || infoOf(source.repository).isRelative()) {
        return;
    }
    const std::string& file = source.files.front();
    const std::optional<Counterpart> moved = counterpartOf(
        absolutePath(file, QDir(QString::fromStdString(source.repository))), workspace);
    if (moved && moved->isCertain && moved->path.ends_with("/" + file)) {
        source.repository = moved->path.substr(0, moved->path.size() - file.size() - 1);
    }
}

} // namespace

void rebasePaths(Preset& preset, const PathMap& map)
{
    rebase(preset.file, map);
    rebase(preset.game, map);
    for (std::string& path : preset.gameFiles) {
        rebase(path, map);
    }
    // A slash tells a path from a bundled preset's name.
    if (preset.extends.find('/') != std::string::npos) {
        rebase(preset.extends, map);
        preset.extends.insert(0, preset.extends.find('/') == std::string::npos ? "./" : "");
    }
}

void rebasePaths(StoredWorkspace& workspace, const PathMap& map)
{
    const Scenario* last = nullptr;
    forEachPreset(workspace, [&](Preset& preset, Scenario& scenario) {
        rebasePaths(preset, map);
        if (std::exchange(last, &scenario) != &scenario) {
            rebase(scenario.external, map);
        }
    });
    for (std::string& path : workspace.setup.playtestLogs) {
        rebase(path, map);
    }
    if (workspace.setup.versionSource) {
        rebase(workspace.setup.versionSource->repository, map);
    }
    rebaseGame(workspace.game, map);
}

void makePathsRelative(StoredWorkspace& workspace, const std::string& path)
{
    const QDir folder = folderOf(path);
    rebasePaths(workspace, [&](const std::string& each) {
        const std::string plain = relativePath(each, folder);
        return leavesFolder(plain) ? relativePath(withRealFolder(each), folder.canonicalPath())
                                   : plain;
    });
}

void makePathsAbsolute(StoredWorkspace& workspace, const std::string& path)
{
    const QDir folder = folderOf(path);
    rebasePaths(workspace, [&](const std::string& each) {
        return absolutePath(each, leavesFolder(each) ? QDir(folder.canonicalPath()) : folder);
    });
}

void followMovedFiles(StoredWorkspace& workspace, const std::string& path)
{
    std::map<std::string, std::optional<Counterpart>> known;
    const auto counterpart = [&](const std::string& old) {
        if (!known.contains(old)) {
            known[old] = counterpartOf(old, absolutePath(path));
        }
        return known[old];
    };
    // Where it is unclear which of two files is the preset's, its next save asks.
    forEachPreset(workspace, [&](Preset& preset, Scenario&) {
        if (const auto moved = counterpart(preset.file); moved && !moved->isCertain) {
            preset.file.clear();
        }
    });
    if (workspace.setup.versionSource) {
        followRepository(*workspace.setup.versionSource, absolutePath(path));
    }
    rebasePaths(workspace, [&](const std::string& old) {
        const std::optional<Counterpart> moved = counterpart(old);
        return moved && moved->isCertain ? moved->path : old;
    });
}

} // namespace soundcheck
