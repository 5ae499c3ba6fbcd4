#include "model/lab/surveys/versions.h"

#include "model/report/experiment_charts.h"
#include "model/studies/published_curves.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

const FormulaModel& model()
{
    static const FormulaModel instance(
        [](double skill, double interval, int) { return interval + skill; });
    return instance;
}

std::vector<Preset> threeVersions()
{
    std::vector<Preset> versions{presetWithInterval("v1", 10), presetWithInterval("v2", 20),
                                 presetWithInterval("v3", 30)};
    versions[0].knobs["sim.stallChance"] = 0.1;
    return versions;
}

/// Idle and growth 50 under a cap of 500 on each version, among figures that are not curves.
std::vector<Figure> figures()
{
    std::vector<Figure> all{{.model = "siege", .preset = "v1", .metric = "firstLoss"}};
    for (const Preset& version : threeVersions()) {
        Figure figure{.model = "siege",
                      .preset = version.name,
                      .set = {{"sim.maxMinutes", 500.0}},
                      .metric = "minutes",
                      .published = 7,
                      .publishedSeeds = 12};
        all.push_back(figure);
        figure.set["player.growth"] = 50.0;
        figure.published = 70;
        all.push_back(figure);
        figure.model = "other";
        all.push_back(figure);
    }
    return all;
}

Versions measured(Scenario scenario, std::vector<Preset> presets = {})
{
    scenario.seeds = {3};
    return measureVersions(Lab(), {&model(), std::move(presets), scenario}, threeVersions(),
                           publishedCurves(figures(), model().describe(), threeVersions()));
}

int publishedPointsIn(const Chart& chart)
{
    int count = 0;
    for (const ChartSeries& series : chart.series) {
        count += series.mark == Mark::Markers ? static_cast<int>(series.points.size()) : 0;
    }
    return count;
}

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT

private slots:
    void theDesignersPresetsFollowTheVersions()
    {
        Preset mine = presetWithInterval("mine", 25);
        mine.extends = "v2";
        const Versions versions =
            measured({.players = {"idle", "good"}},
                     {threeVersions()[2], presetWithInterval("v3", 40), mine});
        QCOMPARE(versionsChart(versions).x.categories,
                 (std::vector<std::string>{"v1", "v2", "v3", "v3 (edited)", "mine"}));
        QCOMPARE(versions.summary(1, 4, 0).mean, 30);
        QCOMPARE(versions.predecessor(3), 2);
        QCOMPARE(versions.predecessor(4), 1);
    }

    void aStepNamesTheKnobsThatChanged()
    {
        const auto points = versionsChart(measured({})).series.at(0).points;
        QVERIFY_CONTAINS(points.at(1).note, "Stall chance");
        QVERIFY_CONTAINS(points.at(2).note, "Changed since v2:\nTime between waves 20");
        QVERIFY(points.at(2).note.find("Stall chance") == std::string::npos);
    }

    void eachVersionKeepsItsOwnCap()
    {
        Preset capped = presetWithInterval("capped", 90);
        capped.knobs["sim.maxMinutes"] = 15.0;
        const Versions versions = measured({}, {capped});
        QCOMPARE(versions.summary(0, 2, 0).mean, 30);
        QCOMPARE(meanText(versions.summary(0, 3, 0)), "at least 15");
    }

    void publishedPointsAppearOnlyUnderTheirScenario()
    {
        const Versions before = measured({.players = {"good"}});
        QCOMPARE(publishedPointsIn(versionsChart(before)), 0);

        const Versions after = measured(before.publishedScenario());
        QCOMPARE(publishedPointsIn(versionsChart(after)), 6);
        QCOMPARE(publishedPointsIn(versionsChart(after, 1)), 0);
        QCOMPARE(after.players.size(), 2U);
        QCOMPARE(after.players[1].id, "growth 50");
        QCOMPARE(after.summary(1, 0, 0).mean, 60);
    }

    void anyFurtherChangeLeavesThePublishedScenario()
    {
        const Scenario published = measured({}).publishedScenario();
        Scenario atDefault = published;
        atDefault.overrides["sim.stallChance"] = 0.5; // The default, but not v1's value.
        QVERIFY(!measured(atDefault).underPublishedScenario());

        Scenario branched = published;
        branched.branch = {{60, "sim.stallChance", 0.0}};
        Versions versions = measured(published);
        versions.scenario = branched;
        QVERIFY(!versions.underPublishedScenario());
    }

    void theBundledFiguresGiveTwoCurvesOverSevenVersions()
    {
        const auto curves =
            measureGameVersions(Lab(), {covenRush().models.front(), {Preset()}, {.seeds = {1}}})
                .published;
        QVERIFY(curves);
        QCOMPARE(curves->metric, "waves");
        QCOMPARE(curves->overrides.at("party.interval"), KnobValue(60.0));
        QCOMPARE(curves->players.size(), 2U);
        QCOMPARE(curves->points.size(), 14U);
    }
};

SOUNDCHECK_TEST(VersionsTest)
#include "versions_test.moc"
