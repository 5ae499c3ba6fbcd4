#include "model/files/workspace/workspace_file.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QStandardPaths>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

void open(WindowRig& rig, const QString& path)
{
    rig.window.openFiles({path});
    rig.waitUntil([&] { return rig.session.store.path() == path; });
    rig.settle();
}

void saveAs(WindowRig& rig, const QString& path)
{
    rig.triggerAndAnswer("saveWorkspaceAs", typing(path));
    rig.waitUntil([&] { return rig.session.store.path() == path; });
}

} // namespace

class WorkspaceWindowTest : public QObject {
    Q_OBJECT

    qsizetype autosaves() const
    {
        const QString folder =
            QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation);
        return QDir(folder + "/recovery").entryList({"*.soundcheck"}).size();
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
        saveAs(first, path);
        QVERIFY(!first.window.isWindowModified());
        QCOMPARE(first.session.store.recentFiles(), QStringList{path});

        WindowRig second;
        const QSignalSpy reruns(&second.session.results, &Results::comparisonChanged);
        open(second, path);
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

        open(rig, m_home->file("old.soundcheck"));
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
        saveAs(rig, path);
        rig.typeValue(growth, "0.25");
        rig.triggerAndAnswer("quit", clicking("Cancel"));
        QVERIFY(rig.window.isVisible());
        rig.triggerAndAnswer("quit", clicking("Save"));
        rig.waitUntil([&] { return !rig.window.isVisible(); });
        QVERIFY(loadWorkspace(path.toStdString()).setup.presets[1].knobs.at(growth) ==
                KnobValue(0.25));
    }

    void workIsRecoveredFromAWindowThatNeverClosed()
    {
        const QString path = m_home->file("crash.soundcheck");
        {
            WindowRig lost;
            saveAs(lost, path);
            lost.typeValue(growth, "0.15");
            lost.waitUntil([this] { return autosaves() == 1; });
            QVERIFY2(!RecoverySlot::claimOrphan(), "a living window keeps its autosave");
        }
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
};

QTEST_MAIN(WorkspaceWindowTest)
#include "workspace_window_test.moc"
