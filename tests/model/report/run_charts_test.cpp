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

            std::size_t strip = 0;
            for (const Trace& trace : replay->traces()) {
                if (trace.family.empty()) {
                    const Chart& chart = charts.at(strip++);
                    QCOMPARE(chart.y.title(), (Axis{trace.label, trace.unit}.title()));
                    QCOMPARE(chart.series.size(), 2);
                    QCOMPARE(chart.series.back().colour, 5);
                }
            }
            QCOMPARE(charts.size(), strip);
        }
    }

    void timeIsInMinutesAndSingleSiegesShareAStrip()
    {
        const Model& model = *covenRush().models.front();
        const auto replay = model.open(model.specFor({{"player.growth", 5.0}}));
        const std::vector<Chart> charts = powerCharts({{"run", 0, replay}});

        const Trace& player = *std::ranges::find(replay->traces(), "Player", &Trace::label);
        const ChartSeries& line = std::ranges::find(charts, "Player", &Chart::title)->series.at(0);
        QVERIFY_NEAR(line.points.back().x, replay->duration() / 60, 0.5);
        QCOMPARE(line.points.back().y, player.samples.back().value);
        QCOMPARE(std::ranges::count_if(charts.back().series, &ChartSeries::faint),
                 std::ranges::count(replay->traces(), eachSiege, &Trace::family));
    }

    void noRunsGiveNoCharts() { QVERIFY(powerCharts({}).empty()); }
};

SOUNDCHECK_TEST(RunChartsTest)
#include "run_charts_test.moc"
