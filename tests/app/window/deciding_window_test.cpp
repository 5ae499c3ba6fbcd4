#include "app/session/setup_edits.h"
#include "model/files/workspace/workspace_text.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/report/report_dialog.h"
#include "views/report/report_preview.h"
#include "views/run/run_viewer.h"
#include "views/scorecard/scorecard_pane.h"

#include <QApplication>
#include <QClipboard>
#include <QImageReader>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

using namespace soundcheck;

namespace {

/// The window on the scorecard of a baseline, Slow and Quick, with one goal that only Slow meets.
class ScorecardRig : public WindowRig {
public:
    ScorecardRig() : WindowRig({1500, 900})
    {
        session.document.edit("Set up", [](Setup& setup) {
            setup.scenario.players = {"idle"};
            setup.scenario.seeds = {30};
            removePreset(setup, 1);
            addPreset(setup, {.name = "Quick", .knobs = {{"party.interval", 120.0}}});
            addPreset(setup, {.name = "Slow", .knobs = {{"party.interval", 600.0}}});
            setup.goals = {{.name = "Long", .runs = {"minutes"}, .min = 54}};
        });
        trigger("showCandidates");
        awaitScores();
    }

    void awaitScores()
    {
        QTest::qWait(0);
        settle();
        waitUntil([this] { return find<ScorecardPane>()->isSettled(); });
    }

    QTableView* table() const { return find<QTableView>("scorecardTable"); }
    QString sentence() const { return find<QLabel>("scorecardSentence")->text(); }
    QString nameOver(int column) const
    {
        return table()->model()->headerData(column, Qt::Horizontal).toString();
    }

    QModelIndex cell(const QString& label, int column) const
    {
        const QAbstractItemModel* model = table()->model();
        return model->match(model->index(0, 0), Qt::DisplayRole, label, 1, Qt::MatchContains)
            .value(0)
            .siblingAtColumn(column);
    }

    void click(const QModelIndex& index) const
    {
        table()->scrollTo(index);
        QTest::mouseClick(table()->viewport(), Qt::LeftButton, {},
                          table()->visualRect(index).center());
    }

    void chooseFromMenu(int column, const char* item)
    {
        click(cell("Decision", column));
        auto* menu = find<QMenu>("scorecardMenu");
        menu->hide();
        menu->findChild<QAction*>(item)->trigger();
        awaitScores();
    }
};

} // namespace

class DecidingWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void theScorecardOutlivesItsWorkspace()
    {
        WindowRig rig;
        rig.trigger("showCandidates");
        rig.settle();
        rig.session.document.replace(Workspace(rig.session.document.workspace()));
        rig.trigger("showOverview");
        rig.trigger("showCandidates");
        QVERIFY_CONTAINS(rig.find<QLabel>("scorecardSentence")->text().toStdString(),
                         "appears when");
        rig.settle();
        QVERIFY(rig.find<QLabel>("scorecardSentence")->isEnabled());
    }

    void theScorecardSortsExplainsAndTakesEdits()
    {
        ScorecardRig rig;
        QCOMPARE(rig.sentence(), "Forecast: Slow meets the goal. Quick misses “Long”.");
        QVERIFY(rig.cell("Long", 2).data().toString().startsWith("✗"));
        rig.click(rig.cell("Long", 0));
        QCOMPARE(rig.nameOver(2), "Slow");
        rig.click(rig.cell("Long", 2));
        QVERIFY_CONTAINS(rig.find<QLabel>("scoreEvidence")->text().toStdString(),
                         "Siege model, 30 seeds.");

        const QString knob = QString::fromStdString(
            rig.session.document.game().registry->require("party.interval").label);
        rig.click(rig.cell(knob, 3));
        QTest::keyClick(rig.table(), Qt::Key_Return);
        auto* editor = rig.find<QLineEdit>("cellEditor");
        editor->selectAll();
        QTest::keyClicks(editor, "900");
        QTest::keyClick(editor, Qt::Key_Return);
        rig.waitUntil([&] { return rig.sentence().contains("Quick and Slow meet the goal."); });
        QCOMPARE(rig.session.document.setup().presets[1].knobs.at("party.interval"),
                 KnobValue(900.0));
        QCOMPARE(rig.nameOver(2), "Quick");
        QCOMPARE(rig.table()->currentIndex(), rig.cell(knob, 2));
    }

    void decisionsAndParkedPresetsOutlastTheWindow()
    {
        const QString path = m_home.file("decided.soundcheck");
        std::string saved;
        {
            ScorecardRig rig;
            answerNextDialog(typing("Over too soon."));
            rig.chooseFromMenu(2, "rejected");
            rig.chooseFromMenu(2, "parkPreset");
            answerNextDialog(typing("It lasts."));
            rig.chooseFromMenu(2, "chosen");
            QCOMPARE(rig.comparison().presets.size(), 2);
            QCOMPARE(rig.cell("Decision", 2).data(), "chosen ▾");
            saved = workspaceText(rig.session.document.setup());
            rig.saveAs(path);
        }
        QVERIFY_CONTAINS(saved,
                         "  reason: Over too soon.\n  parked: yes\n  party.interval = 120\n");

        WindowRig rig;
        rig.open(path);
        QCOMPARE(workspaceText(rig.session.document.setup()), saved);
        QMenu* parked = rig.find<QToolButton>("parkedPresets")->menu();
        emit parked->aboutToShow();
        parked->actions().front()->trigger();
        rig.settle();
        const Setup& setup = rig.session.document.setup();
        QCOMPARE(decisionOn(setup.decisions, setup.presets.back()).reason, "Over too soon.");
    }

    void oneIsChosenAtATimeAndNoTwoShareAnIdOrAColour()
    {
        Setup setup = openingWorkspace(testProgram().games().first()).setup;
        addPreset(setup, {.name = "B"});
        decide(setup, 1, Standing::Chosen, "First thought.", "2026-10-06");
        decide(setup, 2, Standing::Chosen, "", "2026-10-07");
        QCOMPARE(setup.decisions.at(1).standing, Standing::Shortlisted);
        QCOMPARE(setup.decisions.at(1).reason, "Chosen on 2026-10-06, until B was. First thought.");

        parkPreset(setup, 2);
        addPreset(setup, {.name = "B"});
        QCOMPARE(setup.presets.back().name, "B 2");
        QCOMPARE(decisionOn(setup.decisions, setup.presets.back()).standing, Standing::Open);
        unparkPreset(setup, 2);
        recolourPreset(setup, 3, 0);
        QCOMPARE(setup.presets[0].colour, 3);
    }

    void theReportFollowsItsPlanWhichIsSaved()
    {
        ScorecardRig rig;
        rig.find<ChartView>("tradeOffChart")->findChild<QAction*>("keepChart")->trigger();
        rig.trigger("exportReport");
        auto* dialog = rig.find<ReportDialog>();
        auto* title = rig.find<QLineEdit>("planTitle");
        QTest::keyClicks(title, "Pace\r");
        auto* sections = rig.find<QListWidget>("planSections");
        sections->findItems("Caveats", Qt::MatchExactly).front()->setCheckState(Qt::Unchecked);
        sections->setCurrentItem(sections->findItems("What changed", Qt::MatchExactly).front());
        rig.find<QPushButton>("sectionUp")->click();
        rig.waitUntil([&] { return rig.find<QPushButton>("copyMarkdown")->isEnabled(); });

        const Report& report = dialog->findChild<ReportPreview*>()->report();
        QCOMPARE(report.title, "Pace");
        QCOMPARE(report.sections[1].heading, "What changed");
        QCOMPARE(std::ranges::count(report.sections, "Caveats", &Section::heading), 0);
        const auto pinned = std::ranges::find(report.sections, "Chosen charts", &Section::heading);
        QCOMPARE(std::get<Chart>(pinned->blocks.at(0)).title, "Trade-off");

        dialog->close();
        const std::string saved = workspaceText(rig.session.document.setup());
        QVERIFY_CONTAINS(saved, "Report\n  title: Pace\n  sections: notes, changes, scorecard,");
        rig.saveAs(m_home.file("planned.soundcheck"));
        rig.open(m_home.file("planned.soundcheck"));
        QCOMPARE(workspaceText(rig.session.document.setup()), saved);
    }

    void aMomentIsSharedThreeWays()
    {
        WindowRig rig;
        rig.settle();
        rig.session.watcher.watchSeed(8919);
        rig.settle();
        rig.viewer()->setTime(750);
        rig.viewer()->setFraming({.centre = Point{-40, 120}, .metres = 600});
        rig.trigger("copyMaps");
        QCOMPARE(QApplication::clipboard()->image().width(), rig.viewer()->width());
        rig.trigger("copyMoment");
        const std::string command =
            QApplication::clipboard()->text().replace(" \\\n ", "").toStdString();
        QVERIFY_CONTAINS(command, "soundcheck watch current reproduced-preset-2.json");
        QVERIFY_CONTAINS(
            command, "--players skilled --seed 8919 --at 750 --centre=-40.0,120.0 --metres 600");

        const QString path = m_home.file("moment.gif");
        answerInTurn(
            {[](QWidget* dialog) { static_cast<QDialog*>(dialog)->accept(); }, typing(path)});
        rig.trigger("exportClip");
        rig.waitUntil([&] { return QFile::exists(path); });
        QCOMPARE(QImageReader(path).imageCount(), 60);
    }
};

SOUNDCHECK_TEST(DecidingWindowTest)
#include "deciding_window_test.moc"
