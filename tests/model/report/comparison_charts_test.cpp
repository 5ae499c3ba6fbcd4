#include "model/report/comparison_charts.h"

#include "model/report/chart_table.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <rapidcheck.h>

#include <algorithm>

using namespace soundcheck;

namespace {

/// One preset whose runs last these minutes, under a cap.
Comparison lasting(const std::vector<double>& minutes, double cap = 600)
{
    const FormulaModel model([&](double, double, int run) { return minutes[run]; });
    return model.compared({{"only"}}, {.seeds = {static_cast<int>(minutes.size())},
                                       .overrides = {{"sim.maxMinutes", cap}}});
}

QList<QPointF> pointsOf(const ChartSeries& series)
{
    QList<QPointF> points;
    for (const ChartPoint& point : series.points) {
        points.append({point.x, point.y});
    }
    return points;
}

} // namespace

class ComparisonChartsTest : public QObject {
    Q_OBJECT

private slots:
    void survivalFallsByAShareAtEachLoss()
    {
        const Chart chart = spreadChart(lasting({30, 10, 20, 20}), 0);
        QCOMPARE(pointsOf(chart.series.at(0)),
                 (QList<QPointF>{{0, 100}, {10, 75}, {20, 25}, {30, 0}}));
        QCOMPARE(chart.x.title(), "Run length (minutes)");
    }

    void anAxisNamesItsUnitOnce()
    {
        QCOMPARE((Axis{"Waves survived", "waves"}.title()), "Waves survived");
        QCOMPARE((Axis{"Knockouts", "knockouts"}.title()), "Knockouts");
        QCOMPARE((Axis{"Siege length", "s"}.title()), "Siege length (s)");
        QCOMPARE((Axis{"Rarity"}.title()), "Rarity");
    }

    void cappedRunsStopTheCurveAboveZero()
    {
        const ChartSeries curve = spreadChart(lasting({10, 90, 90, 20}, 50), 0).series.at(0);
        QCOMPARE(pointsOf(curve), (QList<QPointF>{{0, 100}, {10, 75}, {20, 50}, {50, 50}}));
        QVERIFY_CONTAINS(curve.points.back().note, "2 runs reached the cap");
    }

    void aRunCappedEarlyLeavesTheOthersToCarryItsShare()
    {
        Comparison comparison = lasting({10, 20, 30, 40});
        Batch batch = *comparison.outcomes[0][0].batch;
        batch.capped[1] = 1;
        comparison.outcomes[0][0].batch = std::make_shared<Batch>(batch);
        QCOMPARE(pointsOf(spreadChart(comparison, 0).series.at(0)),
                 (QList<QPointF>{{0, 100}, {10, 75}, {20, 75}, {30, 37.5}, {40, 0}}));
    }

    void survivalIsTheShareOfRunsThatLastLonger()
    {
        QVERIFY(rc::check([] {
            const auto whole =
                *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 5000)));
            std::vector<double> minutes;
            std::ranges::transform(whole, std::back_inserter(minutes),
                                   [](int n) { return n / 10.0; });
            const Chart chart = spreadChart(lasting(minutes), 0);
            for (const ChartPoint& point : chart.series.at(0).points) {
                const auto longer =
                    std::ranges::count_if(minutes, [&](double m) { return m > point.x; });
                RC_ASSERT(std::abs(point.y - 100.0 * longer / minutes.size()) < 1e-9);
            }
        }));
    }

    void theBandIsOverTheRunsStillGoingWhileATenthAre()
    {
        // Run n has the value minute × (n + 1). The first five end at 2 and the last alone goes on.
        const Chart chart = seriesChart(lasting({2, 2, 2, 2, 2, 4, 4, 4, 4, 4, 9}), 0);
        const auto& points = chart.series.at(0).points;
        QCOMPARE(points.size(), 5U);
        QCOMPARE(points[1].y, 6);
        QCOMPARE(points[1].low, 2);
        QCOMPARE(points[1].high, 10);
        QCOMPARE(points[4].y, 4 * 8.5);
        QCOMPARE(points[4].note, "6 of 11 runs");
    }

    void aComparisonWithoutDetailHasAnEmptySeries()
    {
        const FormulaModel model([](double, double, int) { return 5; });
        const Comparison comparison =
            compare(Lab(), {&model, {{"only"}}, {.seeds = {3}}}, {.withDetail = false});
        QVERIFY(seriesChart(comparison, 0).series.at(0).points.empty());
    }

    void everyDotLeadsBackToItsRun()
    {
        const FormulaModel model(
            [](double skill, double interval, int run) { return skill * 20 + interval + run; });
        const Comparison comparison = model.compared(
            {presetWithInterval("a", 10), presetWithInterval("b", 50)},
            {.players = {"idle", "good"}, .seeds = {6}, .overrides = {{"sim.maxMinutes", 153.0}}});
        int dots = 0;
        int capped = 0;
        for (const ChartSeries& series : seedChart(comparison).series) {
            for (const ChartPoint& point : series.points) {
                if (series.mark == Mark::Dots) {
                    const auto [player, preset, run] = placeOf(point.tag);
                    QCOMPARE(point.x, std::min(153, player * 100 + 10 + preset * 40 + run));
                    QCOMPARE(std::lround(point.y), player);
                    ++dots;
                    capped += point.atLeast ? 1 : 0;
                }
            }
        }
        QCOMPARE(dots, 24);
        QCOMPARE(capped, 3);
    }

    void aHugeCloudIsThinnedButKeepsItsExtremesAndTheWatchedRun()
    {
        std::vector<double> minutes(100'000, 5);
        minutes[70'000] = 1;
        minutes[80'000] = 9;
        const Chart chart = seedChart(lasting(minutes), RunPlace{0, 0, 99'999});
        const auto& dots = chart.series.at(0).points;
        QCOMPARE(dots.size(), 1003U);
        for (const int run : {70'000, 80'000, 99'999}) {
            QCOMPARE(std::ranges::count(dots, tagOf({0, 0, run}), &ChartPoint::tag), 1);
        }
        QCOMPARE(chart.title, "1,000 of 100,000 seeds");
    }

    void aChartBecomesATidyTable()
    {
        const Chart chart{
            .x = {"Version", "", {"old", "new"}},
            .y = {"Length", "minutes"},
            .series = {{.name = "=idle", .points = {{0, 1.25, 1, 1.5}, {.x = 1, .y = missing}}}}};
        QCOMPARE(renderCsv(chartTable(chart)),
                 "Series,Version,Length (minutes),Low,High,Lower bound,Note\n"
                 "'=idle,old,1.25,1,1.5,no,\n"
                 "'=idle,new,,,,no,\n");
    }
};

SOUNDCHECK_TEST(ComparisonChartsTest)
#include "comparison_charts_test.moc"
