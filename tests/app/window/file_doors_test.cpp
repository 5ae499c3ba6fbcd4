#include "model/files/disk/file_io.h"
#include "model/files/workspace/workspace_file.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>

using namespace soundcheck;

// How files come into the window, and how they are saved again.
namespace {

constexpr const char* growth = "population.growth.perWave";

std::string textOf(const QString& path)
{
    return readFile(path.toStdString(), 1'000'000);
}

std::string presetText(const std::string& value)
{
    return R"({
  // Agreed on Friday.
  "name": "Commented",
  "team": "combat",
  "knobs": {
    "_why": "A gentler ramp",
    "population.growth.perWave": )" +
           value + R"(,
    "boot.time": 100
  }
}
)";
}

std::string goalsText(const std::string& name)
{
    return R"({"goals": [{"name": ")" + name + R"(", "metric": "minutes", "max": 40}]})";
}

} // namespace

class FileDoorsTest : public QObject {
    Q_OBJECT

    QString put(const QString& name, const std::string& text) const
    {
        putFile(m_home->file(name).toStdString(), text);
        return m_home->file(name);
    }

    std::optional<PrivateHome> m_home;

private slots:
    void init() { m_home.emplace(); }

    void savingAPresetChangesOneValueAndUndoRaisesNoAlarm()
    {
        const QString path = put("commented.json", presetText("0.4"));
        WindowRig rig;
        rig.triggerAndAnswer("openPreset", typing(path));
        rig.typeValue(growth, "0.3");
        rig.press(Qt::Key_S, Qt::ControlModifier | Qt::AltModifier);
        QCOMPARE(textOf(path), presetText("0.3"));

        rig.press(Qt::Key_Z, Qt::ControlModifier);
        rig.press(Qt::Key_S, Qt::ControlModifier | Qt::AltModifier);
        QCOMPARE(textOf(path), presetText("0.4"));
    }

    void aPresetEditedElsewhereIsNotOverwrittenUnasked_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("onDisk");
        QTest::addColumn<double>("shown");
        QTest::newRow("cancel") << "Cancel" << "0.9" << 0.3;
        QTest::newRow("keep both") << "Keep both" << "0.9" << 0.3;
        QTest::newRow("reload") << "Reload" << "0.9" << 0.9;
        QTest::newRow("overwrite") << "Overwrite" << "0.3" << 0.3;
    }

    void aPresetEditedElsewhereIsNotOverwrittenUnasked()
    {
        QFETCH(QString, answer);
        QFETCH(QString, onDisk);
        QFETCH(double, shown);
        const QString path = put("mine.json", presetText("0.4"));
        const QString taken = put("mine 2.json", presetText("2"));
        WindowRig rig;
        rig.window.openFiles({path});
        rig.typeValue(growth, "0.3");
        put("mine.json", presetText("0.9"));
        rig.triggerAndAnswer("savePreset", clicking(answer));
        QCOMPARE(textOf(path), presetText(onDisk.toStdString()));
        QCOMPARE(textOf(taken), presetText("2"));
        QCOMPARE(rig.selectedValue(growth), shown);
        QCOMPARE(QFileInfo::exists(m_home->file("mine 3.json")), answer == "Keep both");
        if (answer == "Reload") {
            rig.press(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(rig.selectedValue(growth), 0.3);
        }
    }

    void aPresetWithNoDigestIsCheckedByItsValues()
    {
        const QString path = put("old.json", presetText("0.4"));
        WindowRig rig;
        rig.window.openFiles({path});
        Workspace old = rig.session.document.workspace();
        old.setup.presets[2].fileDigest.clear();

        rig.session.store.adopt(old);
        rig.typeValue(growth, "0.3");
        rig.trigger("savePreset");
        QCOMPARE(textOf(path), presetText("0.3"));

        rig.session.store.adopt(old);
        rig.typeValue(growth, "0.2");
        rig.triggerAndAnswer("savePreset", clicking("Cancel"));
        QCOMPARE(textOf(path), presetText("0.3"));
    }

    void goalsEditedElsewhereCanBeReloaded()
    {
        const QString path = put("aims.json", goalsText("Brisk"));
        WindowRig rig;
        rig.window.openFiles({path});
        put("aims.json", goalsText("Brisker"));
        rig.press(Qt::Key_G, Qt::ControlModifier);
        answerInTurn({typing(path), clicking("Yes"), clicking("Reload")});
        QTest::mouseClick(rig.find<QPushButton>("saveGoals"), Qt::LeftButton);
        QCOMPARE(textOf(path), goalsText("Brisker"));
        QCOMPARE(rig.session.document.setup().goals.size(), 1);
        QCOMPARE(rig.session.document.setup().goals[0].name, "Brisker");
    }

    void anAddedSuffixReplacesNothingUnasked()
    {
        const QString path = put("theirs.json", presetText("0.9"));
        WindowRig rig;
        answerInTurn(
            {typing(m_home->file("theirs")), clicking("No"), typing(m_home->file("ours"))});
        rig.trigger("savePresetAs");
        QCOMPARE(textOf(path), presetText("0.9"));
        QVERIFY_CONTAINS(textOf(m_home->file("ours.json")), "Slower growth");

        rig.trigger("duplicatePreset");
        answerInTurn({typing(m_home->file("theirs")), clicking("Yes")});
        rig.trigger("savePresetAs");
        QVERIFY_CONTAINS(textOf(path), "Slower growth");
    }

    void everyDialogOpensAFileAsWhatItIs_data()
    {
        QTest::addColumn<QString>("door");
        for (const char* door : {"openWorkspace", "openPreset", "openParts", "openGame"}) {
            QTest::newRow(door) << door;
        }
    }

    void everyDialogOpensAFileAsWhatItIs()
    {
        QFETCH(QString, door);
        WindowRig rig;
        const Setup& setup = rig.session.document.setup();
        const QString workspace = m_home->file("backup.json");
        saveWorkspace(rig.session.document.workspace(), workspace.toStdString());
        rig.triggerAndAnswer(door, typing(workspace));
        rig.waitUntil([&] { return rig.session.store.path() == workspace; });
        rig.triggerAndAnswer(door, typing(put("aims.soundcheck", goalsText("Brisk"))));
        rig.waitUntil([&] { return setup.goals.size() == 1; });
        rig.triggerAndAnswer(door, typing(put("rules.soundcheck", presetText("0.9"))));
        rig.waitUntil([&] { return setup.presets.size() == 3; });
        QCOMPARE(rig.selectedValue(growth), 0.9);
        QVERIFY(rig.window.findChild<QMessageBox*>() == nullptr);
    }

    void whatIsDroppedWithAWorkspaceIsAddedToIt()
    {
        WindowRig rig;
        const QString workspace = m_home->file("day.bak");
        const QString second = m_home->file("second.soundcheck");
        saveWorkspace(rig.session.document.workspace(), workspace.toStdString());
        saveWorkspace(rig.session.document.workspace(), second.toStdString());
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(put("aims", goalsText("Brisk"))),
                       QUrl::fromLocalFile(workspace), QUrl::fromLocalFile(second)});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&rig.window, &enter);
        QCoreApplication::sendEvent(&rig.window, &drop);
        rig.waitUntil([&] { return rig.session.document.setup().goals.size() == 1; });
        QCOMPARE(rig.session.store.path(), workspace);
        QVERIFY(rig.find<QMessageBox>("problem")->text().contains("second.soundcheck"));
    }
};

SOUNDCHECK_TEST(FileDoorsTest)
#include "file_doors_test.moc"
