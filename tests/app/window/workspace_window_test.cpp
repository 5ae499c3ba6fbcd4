#include "app/session/setup_edits.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_file.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QDir>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QStandardPaths>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

QDir recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

double growthIn(const QString& workspace)
{
    return std::get<double>(
        loadWorkspace(workspace.toStdString(), testGames()).setup.presets[1].knobs.at(growth));
}

} // namespace

class WorkspaceWindowTest : public QObject {
    Q_OBJECT

    qsizetype autosaves() const { return recoveryFolder().entryList({"*.soundcheck"}).size(); }

    /// It had saved to the path, and then set the growth to 0.15.
    void loseAWindow(const QString& path)
    {
        WindowRig lost;
        lost.saveAs(path);
        lost.typeValue(growth, "0.15");
        lost.waitUntil([this] { return autosaves() == 1; });
        QVERIFY2(!RecoverySlot::claimOrphan(), "a living window keeps its autosave");
    }

    std::optional<PrivateHome> m_home;

private slots:
    void init() { m_home.emplace(); }

    void aSavedWorkspaceOpensWithItsResultsAndHistory()
    {
        const QString path = m_home->file("day.soundcheck");
        WindowRig first;
        first.typeValue(growth, "0.25");
        first.settle();
        first.saveAs(path);
        QVERIFY(!first.window.isWindowModified());
        QCOMPARE(first.session.store.recentFiles(), QStringList{path});

        WindowRig second;
        const QSignalSpy reruns(&second.session.results, &Results::comparisonChanged);
        second.open(path);
        QCOMPARE(reruns.size(), 1);
        QCOMPARE(second.banner()->headline(), first.banner()->headline());
        QVERIFY(second.session.document.history() == first.session.document.history());
        QVERIFY(second.window.windowTitle().startsWith("day"));
        QVERIFY(!second.window.isWindowModified());
    }

    void resultsOfAnotherRevisionOpenMarkedStale()
    {
        WindowRig rig;
        Comparison old = rig.comparison();
        old.model.revision = 99;
        Workspace workspace = rig.session.document.workspace();
        workspace.results = std::make_shared<const Comparison>(old);
        saveWorkspace(workspace, m_home->file("old.soundcheck").toStdString());

        rig.open(m_home->file("old.soundcheck"));
        QVERIFY(rig.banner()->isStale());
        QVERIFY(rig.find<QLabel>("verdictNotes")->text().contains("revision 99"));
        QTest::mouseClick(rig.find<QPushButton>("verdictAction"), Qt::LeftButton);
        rig.settle();
        QVERIFY(!rig.banner()->isStale());
    }

    void aDamagedFileOrAFailedSaveLosesNothing()
    {
        WindowRig rig;
        rig.typeValue(growth, "0.25");
        const QSignalSpy failures(&rig.session.store, &WorkspaceStore::failed);
        putFile(m_home->file("bad.soundcheck").toStdString(), "rubbish");
        rig.session.store.open(m_home->file("bad.soundcheck"));
        rig.session.store.save(m_home->file("no/such/folder.soundcheck"));
        rig.waitUntil([&] { return failures.size() == 2; });
        QCOMPARE(rig.window.findChildren<QMessageBox*>("problem").size(), 2);
        QCOMPARE(rig.selectedValue(growth), 0.25);
        QVERIFY(rig.window.isWindowModified());
        QVERIFY(rig.session.store.path().isEmpty());
    }

    void closingAsksAboutUnsavedWork()
    {
        const QString path = m_home->file("closing.soundcheck");
        WindowRig rig;
        rig.saveAs(path);
        rig.typeValue(growth, "0.25");
        rig.triggerAndAnswer("quit", clicking("Cancel"));
        QVERIFY(rig.window.isVisible());
        rig.triggerAndAnswer("quit", clicking("Save"));
        rig.waitUntil([&] { return !rig.window.isVisible(); });
        QVERIFY(loadWorkspace(path.toStdString(), testGames()).setup.presets[1].knobs.at(growth) ==
                KnobValue(0.25));
    }

    void workIsRecoveredFromAWindowThatNeverClosed()
    {
        const QString path = m_home->file("crash.soundcheck");
        loseAWindow(path);
        {
            WindowRig next;
            answerNextDialog(clicking("Recover"));
            next.window.start({});
            next.waitUntil([&] { return next.session.store.path() == path; });
            QCOMPARE(next.selectedValue(growth), 0.15);
            QVERIFY(next.window.isWindowModified());
            next.triggerAndAnswer("quit", clicking("Don't save"));
        }
        QCOMPARE(autosaves(), 0);
    }

    void anExperimentsAnswerCanBeTakenUpAfterRecovery()
    {
        Preset answer;
        {
            WindowRig lost;
            lost.session.document.edit("Few seeds",
                                       [](Setup& setup) { setup.scenario.seeds = {8}; });
            lost.settle();
            lost.press(Qt::Key_W);
            lost.trigger("rescue");
            lost.settle();
            QTest::mouseClick(lost.find<QPushButton>("adoptAnswer1"), Qt::LeftButton);
            answer = lost.session.document.selectedPreset();
            lost.trigger("removePreset");
            lost.waitUntil([] {
                const QFileInfoList files = recoveryFolder().entryInfoList({"*.soundcheck"});
                return !files.isEmpty() &&
                       loadWorkspace(files[0].filePath().toStdString(), testGames())
                               .recovery->undo.size() == 3;
            });
        }
        WindowRig next;
        answerNextDialog(clicking("Recover"));
        next.window.start({});
        next.waitUntil(
            [&] { return next.window.findChild<QWidget*>("recoveredReport") != nullptr; });
        QTest::mouseClick(next.find<QPushButton>("adoptAnswer1"), Qt::LeftButton);
        QVERIFY(next.session.document.selectedPreset() == answer);
    }

    void undoStepsDoNotEachStoreTheDesignersNotes()
    {
        Workspace workspace = openingWorkspace(covenRush());
        workspace.setup.presets[0].knobNotes = {{growth, std::string(100'000, 'n')}};
        Setup older = workspace.setup;
        older.presets[0].knobNotes = {{growth, std::string(100'000, 'o')}};
        const auto shared = std::make_shared<const Setup>(older);
        workspace.recovery = {.undo = std::vector<UndoStep>(100, {"An edit", shared})};
        const std::string text = archiveText(storedForm(workspace));
        QVERIFY(text.size() < 300'000);
        QVERIFY(*restoredForm(readArchive(text), testGames()).recovery->undo.at(99).setup == older);
    }

    void recoveryGoesOnToOpenTheFilesThatWereNamed()
    {
        const QString path = m_home->file("crash.soundcheck");
        const QString preset = m_home->file("named.json");
        putFile(preset.toStdString(), R"({"knobs": {"boot.time": 100}})");
        loseAWindow(path);

        WindowRig next;
        answerNextDialog(clicking("Recover"));
        next.window.start({path, preset});
        const std::vector<Preset>& presets = next.session.document.setup().presets;
        next.waitUntil([&] { return presets.size() == 3; });
        QVERIFY(presets[1].knobs.at(growth) == KnobValue(0.15));
        QCOMPARE(presets[2].name, "named");
    }

    void presetsNamedAtLaunchReplaceTheSample()
    {
        WindowRig rig;
        rig.window.start({"current", "v129", "v211"});
        const std::vector<Preset>& presets = rig.session.document.setup().presets;
        QCOMPARE(presets.size(), 3);
        QVERIFY(presets[0].name == "current" && presets[1].name == "v129");
    }

    void anotherWorkspaceThatWasNamedOpensOnceTheRecoveredOneIsSaved()
    {
        const QString path = m_home->file("crash.soundcheck");
        const QString other = m_home->file("other.soundcheck");
        loseAWindow(path);
        WindowRig next;
        saveWorkspace(next.session.document.workspace(), other.toStdString());
        answerInTurn({clicking("Recover"), clicking("Save")});
        next.window.start({other});
        next.waitUntil([&] { return next.session.store.path() == other; });
        QCOMPARE(growthIn(path), 0.15);
    }

    void aWorkspaceThatAnotherWindowSavedIsNotOverwrittenUnasked_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<double>("onDisk");
        QTest::addColumn<double>("shown");
        QTest::addColumn<QString>("name");
        QTest::newRow("keep both") << "Keep both" << 0.3 << 0.2 << "day 2";
        QTest::newRow("reload") << "Reload" << 0.3 << 0.3 << "day";
        QTest::newRow("overwrite") << "Overwrite" << 0.2 << 0.2 << "day";
    }

    void aWorkspaceThatAnotherWindowSavedIsNotOverwrittenUnasked()
    {
        QFETCH(QString, answer);
        QFETCH(double, onDisk);
        QFETCH(double, shown);
        QFETCH(QString, name);
        const QString path = m_home->file("day.soundcheck");
        WindowRig theirs;
        theirs.saveAs(path);
        WindowRig mine;
        mine.open(path);
        theirs.typeValue(growth, "0.3");
        // Neither save takes the other for a stranger's.
        const QSignalSpy saves(&theirs.session.store, &WorkspaceStore::done);
        theirs.trigger("saveWorkspace");
        theirs.trigger("saveWorkspace");
        theirs.waitUntil([&] { return saves.size() == 2; });

        mine.typeValue(growth, "0.2");
        mine.triggerAndAnswer("saveWorkspace", clicking(answer));
        mine.waitUntil([&] { return !mine.window.isWindowModified(); });
        QCOMPARE(growthIn(path), onDisk);
        QCOMPARE(mine.selectedValue(growth), shown);
        QCOMPARE(mine.session.store.path(), m_home->file(name + ".soundcheck"));
        QCOMPARE(growthIn(mine.session.store.path()), shown);
    }

    void recoveredWorkDoesNotOverwriteWhatWasSavedMeanwhile()
    {
        const QString path = m_home->file("crash.soundcheck");
        loseAWindow(path);
        Workspace theirs = loadWorkspace(path.toStdString(), testGames());
        theirs.setup.presets[1].knobs[growth] = 0.3;
        saveWorkspace(theirs, path.toStdString());

        WindowRig next;
        answerNextDialog(clicking("Recover"));
        next.window.start({});
        next.waitUntil([&] { return next.session.store.path() == path; });
        const QSignalSpy asked(&next.session.store, &WorkspaceStore::changedOnDisk);
        answerInTurn({clicking("Save"), clicking("Cancel")});
        next.trigger("quit");
        next.waitUntil([&] { return asked.size() == 1; });
        QCOMPARE(growthIn(path), 0.3);
        QVERIFY(next.window.isVisible() && next.window.isWindowModified());
    }
};

SOUNDCHECK_TEST(WorkspaceWindowTest)
#include "workspace_window_test.moc"
