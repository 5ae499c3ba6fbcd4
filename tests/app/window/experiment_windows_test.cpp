#include "app/window/experiments/explain_window.h"
#include "app/window/experiments/rank_window.h"
#include "app/window/experiments/slider_curve.h"
#include "app/window/experiments/sweep_window.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/charts/chart_view.h"
#include "views/experiments/range_list.h"
#include "views/knobs/response_strip.h"
#include "views/panes/versions_pane.h"
#include "views/report/report_preview.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

using namespace soundcheck;

class ExperimentWindowsTest : public QObject {
    Q_OBJECT

    static void click(const QWidget* window, const char* button)
    {
        QTest::mouseClick(window->findChild<QPushButton*>(button), Qt::LeftButton);
    }

    static void type(const QWidget* window, const char* field, const QString& text)
    {
        auto* editor = window->findChild<QLineEdit*>(field);
        editor->selectAll();
        QTest::keyClicks(editor, text);
        QTest::keyClick(editor, Qt::Key_Return);
    }

    static void awaitLabel(WindowRig& rig, const QWidget* window, const char* name,
                           const QString& part)
    {
        rig.waitUntil([&] { return window->findChild<QLabel*>(name)->text().contains(part); });
    }

    static const Report& awaitReport(WindowRig& rig, const ExperimentWindow* window)
    {
        rig.waitUntil([&] { return !window->isRunning() && window->isPreviewComplete(); });
        rig.settle();
        return window->findChild<ReportPreview*>()->report();
    }

    static void clickPoint(ChartView* view, Pick pick)
    {
        QTest::mouseClick(view, Qt::LeftButton, {},
                          pixelOf(view->chart(), view->chartLayout(), pick).toPoint());
    }

    static void chooseFromMenu(const QWidget* window, const char* action)
    {
        auto* menu = window->findChildren<QMenu*>("cellMenu").back();
        menu->setActiveAction(menu->findChild<QAction*>(action));
        QTest::keyClick(menu, Qt::Key_Return);
    }

    PrivateHome m_home;

private slots:
    void aCellBecomesAPresetOrIsWatched()
    {
        WindowRig rig;
        rig.trigger("sweep");
        auto* window = rig.find<SweepWindow>();
        type(window, "from", "0.5");
        type(window, "to", "1");
        type(window, "step", "0");
        awaitLabel(rig, window, "experimentPlan", "goes nowhere");
        type(window, "step", "0.25");
        window->findChild<RangeList*>()->setRange(
            {.id = "boot.time", .from = 0, .to = 60, .step = 60});
        window->findChild<QSpinBox*>("experimentSeeds")->setValue(5);
        awaitLabel(rig, window, "experimentPlan", "60 runs, ");
        click(window, "runExperiment");
        awaitReport(rig, window);

        auto* chart = window->findChild<ChartView*>();
        QCOMPARE(chart->chart().title, "Skill gap of skilled play over idle");
        rig.session.watcher.watchSeed(777);
        rig.settle();
        const Viewpoint before = rig.session.document.viewpoint();
        clickPoint(chart, {1, 2});
        chooseFromMenu(window, "watchCell");
        rig.settle();
        QCOMPARE(rig.viewer()->runs().size(), 1);
        const KnobValues& watched = rig.viewer()->runs()[0].run.spec.knobs;
        QVERIFY(watched.at("boot.time") == KnobValue(60.0));
        QVERIFY(watched.at("player.style") == KnobValue(std::string("bot")));
        QVERIFY_CONTAINS(rig.session.watcher.caption().toStdString(),
                         "Growth per wave 1, Boot-up time 60 s");
        QVERIFY(rig.session.watcher.seed() != before.seed);
        click(&rig.window, "backToPresets");
        rig.settle();
        QCOMPARE(rig.viewer()->runs().at(0).run.spec.seed, *before.seed);
        QCOMPARE(rig.viewer()->time(), before.time);

        clickPoint(chart, {0, 1});
        chooseFromMenu(window, "adoptCell");
        QCOMPARE(rig.session.document.setup().presets.size(), 3);
        QCOMPARE(rig.selectedValue("population.growth.perWave"), 0.75);
        QCOMPARE(rig.selectedValue("boot.time"), 0);

        // Another metric needs no new run, but other seeds do.
        window->findChild<QComboBox*>("experimentMetric")->setCurrentIndex(1);
        rig.waitUntil(
            [&] { return awaitReport(rig, window).findings.at(0).starts_with("Gap in waves"); });
        auto* outdated = window->findChild<QLabel*>("experimentOutdated");
        QVERIFY(!outdated->isVisible());
        window->findChild<QSpinBox*>("experimentSeeds")->setValue(6);
        rig.waitUntil([&] { return outdated->isVisible(); });
    }

    void cellsThatReachTheCapAreMarked()
    {
        WindowRig rig;
        rig.trigger("sweep");
        auto* window = rig.find<SweepWindow>();
        auto* ranges = window->findChild<RangeList*>();
        ranges->setRange({.id = "population.growth.perWave", .from = 1, .to = 2, .step = 1});
        ranges->setRange({.id = "sim.maxMinutes", .from = 10, .to = 600, .step = 590});
        window->findChild<QSpinBox*>("experimentSeeds")->setValue(2);
        click(window, "runExperiment");
        awaitReport(rig, window);
        const std::vector<ChartPoint>& marks =
            window->findChild<ChartView*>()->chart().series.at(0).points;
        QCOMPARE(marks.size(), 2U);
        QVERIFY(std::ranges::all_of(
            marks, [](const ChartPoint& mark) { return mark.atLeast && mark.y == 0; }));
    }

    void longWorkIsPausedAndStopped()
    {
        WindowRig rig;
        rig.trigger("sweep");
        auto* window = rig.find<SweepWindow>();
        window->findChild<QSpinBox*>("experimentSeeds")->setValue(20'000);
        click(window, "runExperiment");
        click(window, "pauseExperiment");
        awaitLabel(rig, window, "experimentActivity", "paused");
        QTest::keyClick(window, Qt::Key_Escape);
        QVERIFY(window->isVisible() && window->isRunning());
        click(window, "stopExperiment");
        QVERIFY(rig.session.board.running().empty());
    }

    void aRankedKnobIsSweptByAClick()
    {
        WindowRig rig;
        rig.trigger("rank");
        auto* window = rig.find<RankWindow>();
        window->findChild<RangeList*>()->setRange(
            {.id = "population.growth.perWave", .from = 0.5, .to = 1.5});
        window->findChild<RangeList*>()->add("director.power");
        window->findChild<QSpinBox*>("experimentSeeds")->setValue(8);
        window->findChild<QSpinBox*>("rankSamples")->setValue(8);
        click(window, "runExperiment");
        QVERIFY_CONTAINS(awaitReport(rig, window).findings.at(0), "growth per wave (lower)");

        clickPoint(window->findChild<ChartView*>(), {0, 0});
        QVERIFY_CONTAINS(awaitReport(rig, rig.find<SweepWindow>()).title,
                         "Sweep of growth per wave");
    }

    void aStepOfTheVersionsIsExplained()
    {
        WindowRig rig;
        rig.session.document.edit("Fewer seeds", [](Setup& setup) { setup.scenario.seeds = {60}; });
        rig.trigger("showVersions");
        auto* chart = rig.find<ChartView>("versionsChart");
        rig.waitUntil([&] { return !chart->chart().series.empty() && chart->isVisible(); });
        rig.settle();
        const std::vector<std::string>& names = chart->chart().x.categories;
        const int step = static_cast<int>(std::ranges::find(names, "v211") - names.begin());
        const auto& series = chart->chart().series;
        const auto line =
            std::ranges::find_if(series, [](auto& each) { return each.points.size() > 1; });
        // Nearer to v129's dot than to v211's, but on the line that leads to v211.
        const auto dotAt = [&](int index) {
            return pixelOf(chart->chart(), chart->chartLayout(),
                           {static_cast<int>(line - series.begin()), index});
        };
        QTest::mouseClick(chart, Qt::LeftButton, {},
                          (0.6 * dotAt(step - 1) + 0.4 * dotAt(step)).toPoint());

        const Report& report = awaitReport(rig, rig.find<ExplainWindow>());
        QCOMPARE(report.title, "Why v211 differs from v129");
        QVERIFY_CONTAINS(report.findings.at(0), "from growth per wave");
    }

    void theFocusedSliderIsTracedAndGivesWay()
    {
        WindowRig rig;
        rig.session.document.edit("Fewer seeds", [](Setup& setup) {
            setup.scenario = {.model = "siege", .seeds = {16}};
        });
        auto* scout = rig.find<SliderCurve>();
        rig.find<QWidget>("boot.time:slider")->setFocus();
        rig.waitUntil([&] { return scout->isTracing(); });
        rig.session.results.rerun();
        QVERIFY(!scout->isTracing());

        const auto awaitCurve = [&] {
            rig.waitUntil([&] {
                const auto* strip = rig.window.findChild<ResponseStrip*>("boot.time:response");
                return strip != nullptr && strip->response().final && !strip->isStale();
            });
            return rig.find<ResponseStrip>("boot.time:response");
        };
        const std::vector<Summary> curve = awaitCurve()->response().curves.at(0);
        // Ten more minutes of boot-up are ten more minutes of an idle run.
        QVERIFY_NEAR(curve.back().mean - curve.front().mean, 10, 0.1);

        rig.dragSlider("boot.time", 0.5, 0.8);
        QVERIFY(!rig.find<ResponseStrip>()->isStale());
        rig.session.document.setKnob(rig.session.document.selected(), "population.growth.perWave",
                                     1.0);
        rig.session.document.finishGesture();
        QVERIFY(rig.find<ResponseStrip>()->isStale());
        QVERIFY(awaitCurve()->response().curves.at(0).front().mean < curve.front().mean);

        rig.trigger("sliderResponse");
        QVERIFY(rig.window.findChild<ResponseStrip*>() == nullptr);
        rig.trigger("sliderResponse");
    }
};

SOUNDCHECK_TEST(ExperimentWindowsTest)
#include "experiment_windows_test.moc"
