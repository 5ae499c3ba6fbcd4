#include "model/games/coven_rush/world/forest_replay.h"
#include "model/report/run_charts.h"

#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;

class RunChartsTest : public QObject {
    Q_OBJECT

private slots:
    void everyTraceOfEveryModelIsDrawnOnceUnderItsUnit()
    {
        for (const Model* model : covenRush().models) {
            const ModelDescription& about = model->describe();
            const auto replay =
                model->open(model->specFor(about.player(about.showcasePlayer).knobs));
            const std::vector<Chart> charts = powerCharts({{"one", 3, replay}, {"two", 5, replay}});
            QCOMPARE(charts.at(0).y.unit, "F");

            for (const Chart& chart : charts) {
                const auto traces =
                    std::ranges::count(replay->traces(), chart.y.unit, &Trace::unit);
                QCOMPARE(std::ranges::count(chart.series, 3, &ChartSeries::colour), traces);
                QCOMPARE(std::ranges::count(chart.series, 5, &ChartSeries::colour), traces);
            }
            for (const Trace& trace : replay->traces()) {
                const auto inUnit = [&](const Chart& chart) { return chart.y.unit == trace.unit; };
                QCOMPARE(std::ranges::count_if(charts, inUnit), 1);
            }
        }
    }

    void timeIsInMinutesAndSingleSiegesAreFaint()
    {
        const Model& model = *covenRush().models.front();
        const auto replay = model.open(model.specFor({{"player.growth", 5.0}}));
        const Chart chart = powerCharts({{"run", 0, replay}}).at(0);

        const Trace& player = *std::ranges::find(replay->traces(), "Player", &Trace::label);
        const auto line =
            std::ranges::find(chart.series, "run: " + player.label, &ChartSeries::name);
        QVERIFY(line != chart.series.end() && !line->faint);
        QVERIFY_NEAR(line->points.back().x, replay->duration() / 60, 0.5);
        QCOMPARE(line->points.back().y, player.samples.back().value);
        QCOMPARE(std::ranges::count_if(chart.series, &ChartSeries::faint),
                 std::ranges::count(replay->traces(), eachSiege, &Trace::family));
    }

    void noRunsGiveNoCharts() { QVERIFY(powerCharts({}).empty()); }
};

SOUNDCHECK_TEST(RunChartsTest)
#include "run_charts_test.moc"
