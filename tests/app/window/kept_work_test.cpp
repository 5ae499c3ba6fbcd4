#include "model/files/workspace/workspace_file.h"
#include "model/report/run_sections.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"
#include "views/knobs/response_strip.h"
#include "views/map/map_view.h"
#include "views/report/figures.h"
#include "views/report/report_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QTableView>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

std::function<void(QWidget*)> writing(const QString& notes)
{
    return [notes](QWidget* dialog) {
        static_cast<QInputDialog*>(dialog)->setTextValue(notes);
        clicking("OK")(dialog);
    };
}

void shortenRuns(WindowRig& rig)
{
    rig.session.document.edit("Short runs", [](Setup& setup) {
        setup.scenario.seeds = {2};
        setup.scenario.overrides["sim.maxMinutes"] = 1.0;
    });
    rig.settle();
}

void chooseStateModel(WindowRig& rig)
{
    QMenu* menu = rig.find<QPushButton>("modelPicker")->menu();
    emit menu->aboutToShow();
    menu->actions().at(3)->trigger(); // After Automatic, a rule and the siege model.
}

void branch(WindowRig& rig)
{
    rig.viewer()->setTime(30);
    rig.triggerAndAnswer("branch", [](QWidget* dialog) {
        auto* field = dialog->findChild<QLineEdit*>(QString(growth) + ":editor");
        field->selectAll();
        QTest::keyClicks(field, "2");
        QTest::keyClick(field, Qt::Key_Return);
    });
    rig.settle();
}

/// Counting from the newest.
void useHistoryEntry(WindowRig& rig, int row, const QString& button)
{
    rig.trigger("showHistory");
    rig.settle();
    rig.find<QTableView>("historyTable")->selectRow(row);
    QTest::mouseClick(rig.find<QPushButton>(button), Qt::LeftButton);
    rig.settle();
}

QImage painted(const Block& figure)
{
    QImage image(640, 300, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    paintFigure(painter, image.rect(), figure, Theme::light());
    return image;
}

} // namespace

class KeptWorkTest : public QObject {
    Q_OBJECT

    double savedGrowth() const
    {
        return std::get<double>(
            loadWorkspace(m_path.toStdString(), testGames()).setup.presets[1].knobs.at(growth));
    }

    std::optional<PrivateHome> m_home;
    QString m_path;

private slots:
    void init()
    {
        m_home.emplace();
        m_path = m_home->file("day.soundcheck");
    }

    void aTypedValueCountsOnSaveRunExportAndQuit()
    {
        WindowRig rig;
        rig.saveAs(m_path);
        rig.window.activateWindow();
        rig.waitUntil([&] { return rig.window.isActiveWindow(); });
        QTest::keyClick(rig.beginTyping(growth, "0.31"), Qt::Key_S, Qt::ControlModifier);
        rig.waitUntil([&] { return !rig.window.isWindowModified(); });
        QCOMPARE(savedGrowth(), 0.31);

        QTest::keyClick(rig.beginTyping(growth, "0.32"), Qt::Key_F5);
        rig.settle();
        QVERIFY(rig.comparison().presets[1].knobs.at(growth) == KnobValue(0.32));

        QTest::keyClick(rig.beginTyping(growth, "0.33"), Qt::Key_R, Qt::ControlModifier);
        rig.settle();
        rig.find<ReportDialog>()->copyAsMarkdown();
        QVERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "| 0.5 | **0.33** |");
        delete rig.find<ReportDialog>();

        rig.trigger("saveWorkspace");
        rig.waitUntil([&] { return !rig.window.isWindowModified(); });
        rig.beginTyping(growth, "0.34");
        answerNextDialog(clicking("Save"));
        rig.window.close();
        rig.waitUntil([&] { return !rig.window.isVisible(); });
        QCOMPARE(savedGrowth(), 0.34);
    }

    void aValueTypedIntoATableOrBehindAnotherWindowCountsToo()
    {
        WindowRig rig;
        rig.trigger("showKnobs");
        rig.settle();
        auto* table = rig.find<QTableView>("knobMatrixTable");
        table->setFocus();
        table->setCurrentIndex(table->model()->index(0, 1));
        QTest::keyClick(table, Qt::Key_0);
        QTest::keyClicks(rig.find<QWidget>("cellEditor"), ".27");
        QTest::keyClick(rig.find<QWidget>("cellEditor"), Qt::Key_F5);
        QCOMPARE(rig.selectedValue(growth), 0.27);

        rig.trigger("explain");
        rig.settle();
        rig.beginTyping(growth, "0.28");
        QTest::mouseClick(rig.find<QPushButton>("runExperiment"), Qt::LeftButton);
        rig.settle();
        rig.find<ReportDialog>()->copyAsMarkdown();
        QVERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "0.28");
    }

    void theBotsAnswerAndTheBranchOutlastNewWordsAndComeBackOnUndo()
    {
        WindowRig rig;
        shortenRuns(rig);
        rig.press(Qt::Key_F6);
        rig.settle();
        branch(rig);
        const auto* figures = rig.find<QLabel>("verdictDetail");
        const QString botsSaid = figures->text();
        const BatchPtr botRuns = rig.session.ripener.finalRuns()->outcomes[0][1].batch;
        const BatchPtr runs = rig.comparison().outcomes[0][1].batch;
        const RunSpec branched = rig.viewer()->runs()[1].run.spec;
        QCOMPARE(branched.branch.size(), 1);

        rig.session.board.forgetRuns();
        rig.triggerAndAnswer("renamePreset", typing("Gentle"));
        rig.triggerAndAnswer("presetNotes", writing("For the lead."));
        rig.triggerAndAnswer("savePreset", typing(m_home->file("gentle.json")));
        QVERIFY(rig.session.board.running().empty());
        QCOMPARE(rig.comparison().outcomes[0][1].batch, runs);
        QVERIFY(rig.banner()->headline().contains("Gentle") && !rig.banner()->isStale());
        QCOMPARE(rig.session.ripener.confirmation()->presets[0].name, "Gentle");
        QCOMPARE(rig.viewer()->runs()[0].run.name, "Gentle");
        QVERIFY(rig.viewer()->runs()[1].run.spec == branched);

        rig.typeValue(growth, "0.1");
        rig.settle();
        QVERIFY(figures->text().endsWith("siege model"));
        QVERIFY(rig.viewer()->runs()[1].run.spec.branch.empty());
        rig.press(Qt::Key_Z, Qt::ControlModifier);
        rig.settle();
        rig.press(Qt::Key_F6);
        rig.settle();
        QCOMPARE(figures->text(), botsSaid);
        QCOMPARE(rig.session.ripener.finalRuns()->outcomes[0][1].batch->column(0),
                 botRuns->column(0));
        QVERIFY(rig.viewer()->runs()[1].run.spec == branched);
        QVERIFY(rig.find<QLabel>("detour")->text().contains("Growth per wave is 2"));
    }

    void historyThatIsNotSavedIsAskedAboutOnQuitting()
    {
        WindowRig rig;
        rig.saveAs(m_path);
        rig.typeValue(growth, "0.25");
        rig.settle();
        rig.press(Qt::Key_Z, Qt::ControlModifier);
        rig.settle();
        QVERIFY(rig.window.isWindowModified());
        rig.triggerAndAnswer("quit", clicking("Save"));
        rig.waitUntil([&] { return !rig.window.isVisible(); });
        const std::vector<HistoryEntry> saved =
            loadWorkspace(m_path.toStdString(), testGames()).history;
        QCOMPARE(saved.size(), 3);
        QVERIFY(saved == rig.session.document.history());
    }

    void anEditThatIsSavedBeforeItsResultIsInTheHistory()
    {
        WindowRig first;
        first.saveAs(m_path);
        first.session.document.select(0);
        first.typeValue(growth, "0.75");
        first.trigger("saveWorkspace");
        first.waitUntil([&] { return !first.window.isWindowModified(); });
        first.settle();
        QVERIFY(!first.window.isWindowModified());

        WindowRig second;
        second.open(m_path);
        QVERIFY_CONTAINS(second.session.document.history().back().change, "0.5 → 0.75");
        QVERIFY(second.session.document.history() == first.session.document.history());
        QVERIFY(!second.window.isWindowModified());
    }

    void historyRecordsAChangeOfModel()
    {
        WindowRig rig;
        shortenRuns(rig);
        chooseStateModel(rig);
        rig.settle();
        const Document& document = rig.session.document;
        QCOMPARE(document.history().back().change, "Model: siege model → creature-state model");
        QCOMPARE(document.history().back().verdict, rig.banner()->headline().toStdString());
        useHistoryEntry(rig, 1, "restoreEntry");
        QCOMPARE(document.setup().scenario.model, "siege");
    }

    void historyKeepsAPresetsNotes()
    {
        WindowRig rig;
        const Document& document = rig.session.document;
        rig.typeValue(growth, "0.25");
        rig.settle();
        rig.triggerAndAnswer("presetNotes", writing("Why it is gentle."));
        rig.settle();
        useHistoryEntry(rig, 2, "restoreEntry");
        QCOMPARE(rig.selectedValue(growth), 0.4);
        QCOMPARE(document.selectedPreset().notes, "Why it is gentle.");

        rig.trigger("removePreset");
        useHistoryEntry(rig, 2, "presetFromEntry");
        QCOMPARE(rig.selectedValue(growth), 0.25);
        QCOMPARE(document.selectedPreset().notes, "Why it is gentle.");
    }

    void herNotesOnABundledPresetOutlastAnEdit()
    {
        WindowRig rig;
        rig.session.document.select(0);
        rig.triggerAndAnswer("presetNotes", writing("As shipped."));
        rig.typeValue(growth, "1");
        QCOMPARE(rig.session.document.baseline().notes, "As shipped.");
    }

    void aBookmarkKeepsItsCamera()
    {
        WindowRig first;
        first.press(Qt::Key_Plus);
        first.press(Qt::Key_Plus);
        auto* dragged = first.find<MapView>("map0");
        QTest::mousePress(dragged, Qt::LeftButton, {}, {200, 100});
        QTest::mouseMove(dragged, {120, 80});
        QTest::mouseRelease(dragged, Qt::LeftButton, {}, {120, 80});
        const Projection marked = dragged->projection();
        first.triggerAndAnswer("bookmark", typing("close up"));
        first.saveAs(m_path);

        WindowRig rig;
        rig.open(m_path);
        rig.trigger("showBookmarks");
        rig.settle();
        QTest::mouseClick(rig.find<QPushButton>("openBookmark"), Qt::LeftButton);
        rig.settle();
        const Camera camera = rig.find<MapView>("map0")->camera();
        const Projection again(camera, marked.viewport());
        QVERIFY_NEAR(again.scale(), marked.scale(), 1e-9);
        QVERIFY_NEAR(length(again.toGround({}) - marked.toGround({})), 0, 1e-6);

        const Document& document = rig.session.document;
        const Section section = bookmarkSection(document.model(), document.setup().bookmarks, {});
        MapPicture picture = std::get<MapPicture>(section.blocks.back());
        QVERIFY(picture.framing.centre == camera.centre);
        QCOMPARE(picture.framing.metres, camera.extent.x);
        picture.framing = {};
        QVERIFY(painted(section.blocks.back()) != painted(picture));
    }

    void aBookmarkGoesOnFollowingTheWitch()
    {
        WindowRig rig;
        shortenRuns(rig);
        chooseStateModel(rig);
        rig.settle();
        rig.press(Qt::Key_C);
        rig.triggerAndAnswer("bookmark", typing("on her"));
        rig.press(Qt::Key_F);
        QVERIFY(rig.viewer()->framing() == Framing());
        rig.trigger("showBookmarks");
        rig.settle();
        QTest::mouseClick(rig.find<QPushButton>("openBookmark"), Qt::LeftButton);
        rig.waitUntil([&] { return rig.viewer()->framing() != Framing(); });
        QVERIFY(rig.viewer()->framing().subject == Subject{Subject::Kind::Player});
    }

    void anotherWorkspacesSliderCurveDoesNotLinger()
    {
        WindowRig rig;
        rig.find<QWidget>(QString(growth) + ":slider")->setFocus();
        rig.waitUntil([&] { return rig.window.findChild<ResponseStrip*>() != nullptr; });
        rig.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        rig.settle();
        QVERIFY(rig.window.findChild<ResponseStrip*>() == nullptr);
    }
};

SOUNDCHECK_TEST(KeptWorkTest)
#include "kept_work_test.moc"
