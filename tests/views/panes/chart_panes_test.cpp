#include "model/studies/published_curves.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/panes/models_pane.h"
#include "views/panes/overview_pane.h"
#include "views/panes/skill_spread_pane.h"
#include "views/panes/table_pane.h"
#include "views/panes/this_run_pane.h"
#include "views/panes/versions_pane.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>
#include <QTextEdit>

#include <algorithm>

using namespace soundcheck;

namespace {

const FormulaModel& formula()
{
    static const FormulaModel model(
        [](double skill, double interval, int run) { return interval * (1 + skill) + 5 * run; });
    return model;
}

std::vector<Preset> twoPresets()
{
    return {presetWithInterval("<b>Fast</b>", 10), presetWithInterval("=Slow", 30, 1)};
}

ComparisonPtr comparisonOf(int seeds)
{
    return std::make_shared<Comparison>(
        formula().compared(twoPresets(), {.players = {"idle", "good"}, .seeds = {seeds}}));
}

void open(Pane& pane)
{
    pane.resize(950, 200);
    pane.show();
    pane.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&pane));
}

/// Nothing while the pane shows a result.
QString messageOf(const Pane& pane)
{
    const auto* label = pane.findChild<QLabel*>("paneMessage");
    return label->isVisibleTo(&pane) ? label->text() : QString();
}

void clickAt(ChartView* view, double x, double y)
{
    QTest::mouseClick(view, Qt::LeftButton, {}, view->chartLayout().toPixel(x, y).toPoint());
}

} // namespace

class ChartPanesTest : public QObject {
    Q_OBJECT

private slots:
    void aPaneWaitsThenShowsThenGoesStale()
    {
        OverviewPane pane;
        QVERIFY(messageOf(pane).contains("first runs"));
        pane.setComparison(comparisonOf(4));
        open(pane);
        QCOMPARE(messageOf(pane), "");

        const QImage fresh = pane.grab().toImage();
        pane.setStale(true);
        QVERIFY(pane.grab().toImage() != fresh);
        pane.setComparison(comparisonOf(4));
        QCOMPARE(pane.grab().toImage(), fresh);

        pane.showMessage("It went wrong.");
        QCOMPARE(messageOf(pane), "It went wrong.");
        pane.setComparison(nullptr);
        QVERIFY(messageOf(pane).contains("first runs"));
    }

    void clickingASeedOrATimeAsksForIt()
    {
        OverviewPane pane;
        pane.setComparison(comparisonOf(4));
        open(pane);
        const QSignalSpy runs(&pane, &OverviewPane::runClicked);
        const QSignalSpy times(&pane, &OverviewPane::timeClicked);

        auto* seeds = pane.findChild<ChartView*>("seedChart");
        const ChartPoint dot = seeds->chart().series.at(2).points.at(3);
        clickAt(seeds, dot.x, dot.y);
        QCOMPARE(runs.value(0), (QVariantList{1, 0, 3}));
        QVERIFY(times.isEmpty());

        clickAt(pane.findChild<ChartView*>("seriesChart"), 50, 100);
        QVERIFY_NEAR(times.value(0).value(0).toDouble(), 50 * 60, 60);
    }

    void theOverviewFollowsTheWatchedRun()
    {
        OverviewPane pane;
        pane.setWatched(7, 7, 7);
        pane.setComparison(comparisonOf(1500));
        const Chart& series = pane.findChild<ChartView*>("seriesChart")->chart();
        QCOMPARE(series.title, "Ramp, good play");

        pane.setWatched(0, 1, 1400);
        QCOMPARE(series.title, "Ramp, idle play");
        QVERIFY(pickByTag(pane.findChild<ChartView*>("seedChart")->chart(), tagOf({0, 1, 1400})));
    }

    void thePowerMeterMovesTheClock()
    {
        const Model& model = *covenRush().models.front();
        ThisRunPane pane;
        pane.setRuns({{"current", 0, model.open(model.specFor({}))}});
        open(pane);
        const QSignalSpy times(&pane, &ThisRunPane::timeClicked);
        auto* strip = pane.findChild<ChartView*>("powerChart0");
        clickAt(strip, 20,
                strip->chartLayout().view.y.low + strip->chartLayout().view.y.span() / 2);
        QVERIFY_NEAR(times.value(0).value(0).toDouble(), 20 * 60, 10);

        const QImage before = pane.grab().toImage();
        pane.setTime(600);
        QVERIFY(pane.grab().toImage() != before);
        pane.setRuns({});
        QVERIFY(!messageOf(pane).isEmpty());
    }

    void theSkillSpreadStatesItsFindingAsText()
    {
        SkillSpreadPane pane;
        pane.setSpread(std::make_shared<SkillSpread>(
            measureSkillSpread(Lab(), {&formula(), twoPresets(), {.seeds = {4}}})));
        const QString words = pane.findChild<QTextEdit*>("statements")->toPlainText();
        QVERIFY(words.contains("<b>Fast</b> has no common cliff. From 4 F/min to 8"));
    }

    void oneClickSetsUpThePublishedScenario()
    {
        VersionsPane pane;
        const auto run = [&](const Scenario& scenario) {
            pane.setVersions(std::make_shared<Versions>(
                measureGameVersions(Lab(), {covenRush().models.front(), {}, scenario})));
        };
        connect(&pane, &VersionsPane::scenarioRequested, run);
        run({.players = {"idle", "good"}, .seeds = {2}});
        open(pane);
        const Chart& chart = pane.findChild<ChartView*>("versionsChart")->chart();
        const auto publishedCurves = [&] {
            return std::ranges::count(chart.series, Mark::Markers, &ChartSeries::mark);
        };
        QCOMPARE(publishedCurves(), 0);

        auto* button = pane.findChild<QPushButton*>("publishedScenario");
        QTest::mouseClick(button, Qt::LeftButton);
        QCOMPARE(publishedCurves(), 2);
        QVERIFY(!button->isEnabled());

        QTest::keyClick(pane.findChild<QComboBox*>("versionsMetric"), Qt::Key_Up);
        QCOMPARE(chart.y.unit, "minutes");
        QCOMPARE(publishedCurves(), 0);
    }

    void theModelsPaneNeedsACandidateAndNamesADisagreement()
    {
        const FormulaModel other([](double, double interval, int) { return 99 - interval; },
                                 "states");
        ModelsPane pane;
        const auto run = [&](const std::vector<Preset>& presets) {
            pane.setAgreement(std::make_shared<ModelAgreement>(measureModelAgreement(
                Lab(), {&formula(), presets, {.seeds = {4}}}, {&formula(), &other})));
        };
        run({twoPresets().front()});
        QVERIFY(messageOf(pane).contains("second preset"));
        run(twoPresets());
        QCOMPARE(messageOf(pane), "");
        QVERIFY(pane.findChild<QTextEdit*>("statements")->toPlainText().contains("disagree"));
    }

    void theTableKeepsItsSelectionAndCopiesIt()
    {
        TablePane pane;
        auto* view = pane.findChild<QTableView*>("resultsTable");
        const QAbstractItemModelTester tester(view->model());
        pane.setComparison(comparisonOf(3));
        open(pane);
        view->setFocus();
        view->setCurrentIndex(view->model()->index(1, 2));
        QTest::keyClick(view, Qt::Key_Right, Qt::ShiftModifier);
        pane.setComparison(comparisonOf(5));
        QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "Preset\tMean\n'=Slow\t40\n");

        pane.findChild<QComboBox*>("tableChoice")->setCurrentText("What changed");
        QTest::mouseClick(pane.findChild<QPushButton*>("copyTable"), Qt::LeftButton);
        QCOMPARE(QApplication::clipboard()->text(),
                 "Knob\tId\t<b>Fast</b>\t'=Slow\nTime between waves\tparty.interval\t10\t30\n");
    }
};

SOUNDCHECK_TEST(ChartPanesTest)
#include "chart_panes_test.moc"
