#include "model/base/text.h"
#include "model/files/output/json_experiments.h"
#include "model/lab/experiments/likely_time.h"
#include "model/lab/experiments/slider_response.h"
#include "model/report/experiments/experiment_reports.h"
#include "model/report/text/text_renderer.h"
#include "tests/model/lab/experiments/function_model.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <thread>

using namespace soundcheck;
using Number = FunctionModel::Number;

class SweepTest : public QObject {
    Q_OBJECT

    static const Model& siege() { return covenRush().model("siege"); }
    static KnobRange range(std::string_view text)
    {
        return parseKnobRange(*siege().describe().registry, text);
    }

    static std::string valuesOf(std::string_view text)
    {
        std::vector<std::string> values;
        std::ranges::transform(range(text).values, std::back_inserter(values), valueText);
        return join(values, " ");
    }

    static Sweep swept(const Model& model, const std::vector<std::string>& ranges,
                       const Scenario& scenario)
    {
        return runSweep({}, planSweep({{&model, {Preset{"base"}}, scenario},
                                       parseKnobRanges(*model.describe().registry, ranges)}));
    }

    /// Each knob has a digit of its own, and good play doubles the score.
    FunctionModel m_digits{[](const Number& knob, Seed) {
        return (100 * knob("a") + 10 * knob("b") + knob("c")) * (1 + knob("skill"));
    }};

private slots:
    void rangesAreDecimalAndHaveBothEnds()
    {
        QCOMPARE(valuesOf("population.growth.perWave=0.1:0.4:0.1"), "0.1 0.2 0.3 0.4");
        QCOMPARE(valuesOf("population.growth.perWave=0:1:0.3"), "0 0.3 0.6 0.9 1");
        QCOMPARE(valuesOf("map.spot.south=-0.3:0.3:0.15"), "-0.3 -0.15 0 0.15 0.3");
        QCOMPARE(valuesOf("boot.time=5:5:1"), "5");
        QCOMPARE(valuesOf("BOOT.time= 1e1 : 30 : 1e1"), "10 20 30");
        QCOMPARE(range("population.growth.perWave=0:2:0.01").values.size(), 201);
    }

    void listsKeepTheirOrderAndType()
    {
        QCOMPARE(valuesOf("boot.time=60,0,30"), "60 0 30");
        QCOMPARE(valuesOf("party.picker=Route,NOISY"), "route noisy");
        QCOMPARE(valuesOf("world.enabled"), "false true");
        for (const char* text :
             {"boot.time=0:60", "boot.time=0:60:7.5", "party.picker=route,noisy"}) {
            QCOMPARE(rangeText(range(text)), text);
        }
    }

    void badRangesAreRefused_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reason");
        QTest::newRow("zero") << "boot.time=0:60:0" << "goes nowhere";
        QTest::newRow("negative") << "boot.time=60:0:-10" << "runs backward";
        QTest::newRow("reversed") << "boot.time=60:0:10" << "runs backward";
        QTest::newRow("fraction") << "population.start.young=0:2:0.5" << "whole number";
        QTest::newRow("limit") << "boot.time=-10:60:10" << "past its limit";
        QTest::newRow("fine") << "boot.time=0:60:1e-9" << "the limit of";
        QTest::newRow("toggle") << "world.enabled=0:1:1" << "not a number";
        QTest::newRow("comma") << "boot.time=0:1:0,5" << "a point";
        QTest::newRow("twice") << "boot.time=0,5,0,7" << "listed twice";
        QTest::newRow("empty") << "boot.time=" << "not a number";
        QTest::newRow("misspelt") << "boot.tine=1,2" << "Did you mean boot.time";
    }

    void badRangesAreRefused()
    {
        QFETCH(QString, text);
        QFETCH(QString, reason);
        QVERIFY_CONTAINS(errorOf([&] { range(text.toStdString()); }), reason.toStdString());
    }

    void badSweepsAreRefusedBeforeAnyRun()
    {
        QVERIFY_CONTAINS(errorOf([&] { swept(m_digits, {"a=0:10"}, {}); }), "such as a=0:10:1");
        QVERIFY_CONTAINS(errorOf([&] { swept(m_digits, {"a=1,2", "A=3"}, {}); }), "varied twice");
        QVERIFY_CONTAINS(errorOf([&] { swept(m_digits, {"a=0:9:0.01", "b=0:9:0.01"}, {}); }),
                         "10,000,000 runs");
    }

    void aCellIsWhatRunWouldGive()
    {
        const Scenario scenario{.players = {"idle", "good"}, .seeds = {12}};
        const Sweep sweep = swept(siege(), {"population.growth.perWave=0.5,1"}, scenario);
        const Comparison plain =
            compare({}, {&siege(), {{.knobs = {{"population.growth.perWave", 1.0}}}}, scenario});
        QCOMPARE(sweep.summaryAt(1, {0, 0}).mean, plain.outcomes[0][0].summaries[0].mean);
        QCOMPARE(sweep.summaryAt(1, {0, 1, 0}).high, plain.findGap(0, 1)->gap.high);

        const RunSpec typical = *sweep.typicalRun(1, {0, 1});
        const std::vector<double> all = sweep.cells[1].runs[1]->column(0);
        const double length = siege().run(typical).metrics[0];
        const auto shorter =
            std::ranges::count_if(all, [&](double other) { return other < length; });
        QVERIFY(shorter == 5 || shorter == 6);
    }

    void timingIsSweptUnderOneCapUnlessTheCapIsSwept()
    {
        const Scenario scenario{.seeds = {2}};
        QVERIFY(swept(siege(), {"party.interval=60,300"}, scenario).testbed.timeCap());
        const Sweep caps = swept(siege(), {"sim.maxWaves=2,4"}, scenario);
        QCOMPARE(caps.summaryAt(0, {1}).mean, 2);
        QCOMPARE(caps.summaryAt(1, {1}).mean, 4);
        QVERIFY(caps.summaryAt(1, {1}).atLeast);
    }

    void sweepingThePlayerIsNotCalledIdle()
    {
        const Sweep sweep =
            swept(m_digits, {"skill=0,1"}, {.seeds = {1}, .overrides = {{"c", 3.0}}});
        QCOMPARE(sweep.summaryAt(1, {}).mean, 6);
        QCOMPARE(sweep.testbed.infoOf({}).label, "Score");
        QVERIFY_CONTAINS(swept(m_digits, {"paint=0,1"}, {}).testbed.warnings().at(0),
                         "does not read paint");
    }

    void aClickFindsItsCellInEverySlice()
    {
        const Sweep sweep = swept(m_digits, {"a=1,2", "b=3,4,5", "c=6,7"},
                                  {.players = {"good", "idle"}, .seeds = {2}});
        const std::vector<Chart> charts = sweepCharts(sweep, {});
        QCOMPARE(charts.size(), 2);
        QCOMPARE(charts[1].title, "c 7: skill gap of good play over idle");
        QCOMPARE(charts[1].heatMap->rows[2][0], 157);
        QCOMPARE(charts[0].heatMap->value.max, 257);
        const SweepPick pick = *pickInSweep(sweep, {}, charts[1].title, 2, 0);
        QCOMPARE(sweep.nameOf(pick.cell), "a 1, b 5, c 7");
        QVERIFY(pick.readout.over == 0);
        QCOMPARE(sweepCharts(sweep, {.slice = 1}).size(), 3);
    }

    void cellsThatCannotBePlayedAreLeftBlank()
    {
        FunctionModel model([](const Number& knob, Seed) { return knob("a"); });
        model.refuses = [](const Number& knob) { return knob("a") > 2; };
        const Sweep sweep = swept(model, {"a=1:3:1"}, {.seeds = {2}});
        QCOMPARE(sweep.workload().runs, 4);
        QVERIFY_CONTAINS(sweep.testbed.warnings().at(0), "1 of 3 cells");
        const std::string csv = renderCsv(sweepReport(sweep, {}, {}));
        QVERIFY(csv.starts_with("a,player,seeds,capped,score,score low,score high\n1,idle,2,0,1,"));
        QVERIFY(csv.ends_with("\n3,idle,0,0,,,\n"));
        QVERIFY_CONTAINS(errorOf([&] { swept(model, {"a=4,5"}, {}); }), "a 4: Those do not go");
    }

    void aToggleIsOnOrOffForReadersAndTrueOrFalseForScripts()
    {
        const Report report =
            sweepReport(swept(siege(), {"world.enabled=false,true"}, {.seeds = {2}}), {}, {});
        const Table& shown = std::get<Table>(report.sections.at(1).blocks.at(0));
        QCOMPARE(shown.rows.at(0).at(0).text, "off");
        QCOMPARE(shown.rows.at(1).at(0).text, "on");
        QVERIFY_CONTAINS(renderCsv(report), "\ntrue,idle,2,");
    }

    void theFindingNamesCliffsAndFlats()
    {
        const FunctionModel model([](const Number& knob, Seed seed) {
            return (knob("a") >= 3 ? 20 + knob("a") : 0) + FunctionModel::noise(seed);
        });
        const std::string finding =
            sweepReport(swept(model, {"a=0:5:1"}, {.seeds = {9}}), {}, {}).findings.at(0);
        QVERIFY_CONTAINS(finding, "It jumps from 2 to 3 (+23");
        QVERIFY_CONTAINS(finding, "No run changes from 0 to 2.");

        const FunctionModel luck(
            [](const Number& knob, Seed seed) { return FunctionModel::noise(seed, knob("a")); });
        QVERIFY_CONTAINS(
            sweepReport(swept(luck, {"a=0:9:1"}, {.seeds = {30}}), {}, {}).findings.at(0),
            "luck of the seeds");
    }

    void theFindingSaysWhereTheCapCutsRunsShort()
    {
        const Sweep sweep = swept(siege(), {"combat.soundsystemHealth=500,1000000"},
                                  {.seeds = {3}, .overrides = {{"sim.maxMinutes", 100.0}}});
        QVERIFY_CONTAINS(sweepReport(sweep, {}, {}).findings.at(0),
                         "The cap cuts runs short in 1 of the 2 settings, so");
    }

    void jsonHasRunsFiguresAndTheGaps()
    {
        std::string text;
        writeSweepJson(
            swept(siege(), {"boot.time=0,60"}, {.players = {"idle", "good"}, .seeds = {3}}), 0,
            [&](std::string_view part) { text += part; });
        const auto json = nlohmann::json::parse(text);
        const auto& cell = json.at("cells").at(3);
        QVERIFY(cell.at("set") == nlohmann::json({{"boot.time", 60}}) &&
                cell.at("player") == "good");
        QVERIFY(cell.at("seeds") == 3 && cell.contains("world") && !cell.contains("runs"));
        const auto minutes = [&](int index) {
            return json["cells"][index]["metrics"]["minutes"]["mean"].get<double>();
        };
        QVERIFY_NEAR(json.at("gaps").at(1).at("mean").get<double>(), minutes(3) - minutes(2), 1e-9);
    }

    void theLikelyTimeFollowsThePace()
    {
        const FunctionModel slow([](const Number&, Seed) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            return 0.0;
        });
        QVERIFY(likelySeconds({.jobs = 1}, {{&slow}}, 10'000) >= 20);
        QCOMPARE(workText(4000, 240), "4,000 runs, about 4 minutes");
    }

    void aSliderIsTracedRoughlyAndThenFinely()
    {
        const Registry& registry = *m_digits.describe().registry;
        const Scenario scenario{
            .players = {"idle", "good"}, .seeds = {16}, .overrides = {{"c", 1.0}}};
        const auto requestFor = [&](const char* id, KnobValues knobs) {
            return sliderRequest(m_digits, {.knobs = std::move(knobs)}, scenario,
                                 registry.require(id));
        };
        QVERIFY(requestFor("b", {{"b", 3.0}, {"paint", 1.0}}) == requestFor("b", {}));
        QVERIFY(requestFor("b", {{"a", 3.0}}) != requestFor("b", {}));
        for (const char* idle : {"c", "paint", "skill", "turbo"}) {
            QVERIFY(!requestFor(idle, {}));
        }
        std::vector<SliderResponse> curves;
        traceSlider({}, *requestFor("b", {}),
                    [&](const SliderResponse& curve) { curves.push_back(curve); });
        QVERIFY(curves.front().positions.size() < curves.back().positions.size());
        QVERIFY(!curves.front().final && curves.back().final && curves.back().seeds == 16);
        QCOMPARE(curves.back().positions.size(), 21);
        QCOMPARE(curves.back().curves[1].back().mean, 202);
    }
};

SOUNDCHECK_TEST(SweepTest)
#include "sweep_test.moc"
