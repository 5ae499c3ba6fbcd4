#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_container.h"
#include "model/files/workspace/workspace_file.h"
#include "model/files/workspace/workspace_paths.h"
#include "tests/model/files/sample_workspace.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

#include <filesystem>

using namespace soundcheck;
namespace fs = std::filesystem;

/// A project has its workspace in one folder and its presets in another. The game is outside it.
class WorkspacePathsTest : public QObject {
    Q_OBJECT

    std::string pathOf(const QString& name) const { return m_folder->filePath(name).toStdString(); }

    Workspace project() const
    {
        Workspace workspace{{.scenario = {"siege"}, .game = &covenRush()}};
        workspace.setup.presets = {{.name = "Mine",
                                    .extends = pathOf("first/presets/base.json"),
                                    .file = pathOf("first/presets/mine.json"),
                                    .gameFiles = {pathOf("game/tuning.json")}}};
        workspace.history = {{.preset = workspace.setup.presets[0], .scenario = {"siege"}}};
        return workspace;
    }

    /// As the first release saved it, with absolute paths.
    void saveInFormat3() const
    {
        putFile(pathOf("first/work/a.soundcheck"),
                packWorkspace(archiveText(storedForm(project())), 3));
    }

    void copyProject() const
    {
        fs::copy(pathOf("first"), pathOf("second"), fs::copy_options::recursive);
    }

    void expectFilesOf(const QString& folder, const QString& workspaceName = "a") const
    {
        const Workspace opened =
            loadWorkspace(pathOf(folder + "/work/" + workspaceName + ".soundcheck"), testGames());
        const Preset& preset = opened.setup.presets.at(0);
        QCOMPARE(preset.file, pathOf(folder + "/presets/mine.json"));
        QCOMPARE(preset.extends, pathOf(folder + "/presets/base.json"));
        QCOMPARE(preset.gameFiles.at(0), pathOf("game/tuning.json"));
        QVERIFY(opened.history.at(0).preset == preset);
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        for (const char* folder : {"first/work", "first/presets", "game"}) {
            fs::create_directories(pathOf(folder));
        }
        // The copy of tuning.json beside the workspace is not the game's.
        for (const char* file : {"first/presets/mine.json", "first/presets/base.json",
                                 "game/tuning.json", "first/work/tuning.json"}) {
            putFile(pathOf(file), "{}");
        }
    }

    void noAbsolutePathIsSaved()
    {
        StoredWorkspace stored = storedForm(fullWorkspace());
        rebasePaths(stored, [&](const std::string&) { return pathOf("first/x.json"); });
        const std::string path = pathOf("first/work/a.soundcheck");
        saveWorkspace(restoredForm(stored, testGames()), path);
        const std::string text = unpackWorkspace(readFile(path, limits::workspaceBytes));
        QVERIFY_CONTAINS(text, " ../x.json");
        QCOMPARE(text.find(m_folder->path().toStdString()), std::string::npos);
    }

    void aCopiedProjectUsesItsOwnFiles()
    {
        saveWorkspace(project(), pathOf("first/work/a.soundcheck"));
        copyProject();
        expectFilesOf("first");
        expectFilesOf("second");
    }

    void anOldWorkspaceFollowsItsCopiedOrMovedProject()
    {
        saveInFormat3();
        copyProject();
        expectFilesOf("first");
        expectFilesOf("second");
        fs::rename(pathOf("first"), pathOf("third"));
        fs::rename(pathOf("third/work/a.soundcheck"), pathOf("third/work/b.soundcheck"));
        expectFilesOf("third", "b");
    }

    void anOldWorkspaceThatMayBeACopyAsksWhereToSave()
    {
        saveInFormat3();
        copyProject();
        fs::rename(pathOf("second/work/a.soundcheck"), pathOf("second/work/b.soundcheck"));
        QCOMPARE(
            loadWorkspace(pathOf("second/work/b.soundcheck"), testGames()).setup.presets.at(0).file,
            "");
    }
};

SOUNDCHECK_TEST(WorkspacePathsTest)
#include "workspace_paths_test.moc"
