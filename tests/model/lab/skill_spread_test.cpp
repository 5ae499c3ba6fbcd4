#include "model/lab/surveys/skill_spread.h"

#include "model/report/experiment_charts.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using Kind = CliffFinding::Kind;

namespace {

/// Over the ladder 0, 1, 2, 4 and 8.
SkillSpread spreadOf(const std::function<double(double skill, int run)>& minutes, double cap = 600,
                     int seeds = 20)
{
    const FormulaModel model([&](double skill, double, int run) { return minutes(skill, run); });
    return measureSkillSpread(
        Lab(), {&model, {{"Rules"}}, {.seeds = {seeds}, .overrides = {{"sim.maxMinutes", cap}}}});
}

double proportional(double skill, int run)
{
    return std::max(skill, 0.5) * (10 + run % 2);
}

} // namespace

class SkillSpreadTest : public QObject {
    Q_OBJECT

private slots:
    void survivalInProportionToSkillIsNoCliff()
    {
        const CliffFinding finding = cliffFinding(spreadOf(proportional), 0);
        QCOMPARE(finding.kind, Kind::NoCliff);
        QVERIFY_NEAR(finding.doubling, 2, 1e-9);
        QVERIFY_CONTAINS(finding.text, "Rules has no common cliff. From 4 F/min to 8 F/min");
    }

    void everyoneLosingTogetherIsACliff()
    {
        const auto spread =
            spreadOf([](double skill, int run) { return 40 + skill / 2 + run % 3; });
        QCOMPARE(cliffFinding(spread, 0).kind, Kind::Cliff);
    }

    void aCliffThatOnlyTheBestEscapeIsNamed()
    {
        const auto spread =
            spreadOf([](double skill, int run) { return (skill > 4 ? 90 : 40) + run % 3; });
        QCOMPARE(cliffFinding(spread, 0).kind, Kind::LowCliff);
        QCOMPARE(cliffFinding(spread, 0).headline, "Rules has a common cliff up to 4 F/min.");
    }

    void theCapIsNeverMistakenForACliff()
    {
        const CliffFinding always = cliffFinding(spreadOf(proportional, 4), 0);
        QCOMPARE(always.kind, Kind::Unclear);
        QVERIFY_CONTAINS(always.text, "higher cap");

        // 42 minutes at 4 and 45 at 8 would look like one.
        const CliffFinding top = cliffFinding(spreadOf(proportional, 45), 0);
        QCOMPARE(top.kind, Kind::NoCliff);
        QVERIFY_CONTAINS(top.text, "From 2 F/min to 4 F/min");
        QVERIFY_CONTAINS(top.text, "the cap hides");
    }

    void aCappedRatioReadsAtLeast()
    {
        const SkillSpread spread = spreadOf(proportional, 63);
        QVERIFY_CONTAINS(cliffFinding(spread, 0).text, "at least 1.50 times");
        QVERIFY(skillSpreadChart(spread).series.at(0).points.back().atLeast);
    }

    void noiseAndSingleSeedsAreUnclear()
    {
        const auto noisy = [](double skill, int run) {
            return skill < 8 ? 40 : 20 + 60 * (run % 2);
        };
        QCOMPARE(cliffFinding(spreadOf(noisy, 600, 4), 0).kind, Kind::Unclear);
        QCOMPARE(cliffFinding(spreadOf(proportional, 600, 1), 0).kind, Kind::Unclear);
    }

    void rungsThatAreNoDoublingAreScaledToOne()
    {
        const FormulaModel model([](double skill, double, int) { return 10 * skill; });
        const SkillSpread spread = measureSkillSpread(Lab(), {&model, {{"Rules"}}}, {1, 3});
        QVERIFY_NEAR(cliffFinding(spread, 0).doubling, 2, 1e-9);
    }

    void theGuideRunsFromTheOriginThroughTheBaseline()
    {
        const Chart chart =
            skillSpreadChart(spreadOf([](double skill, int) { return 40 + skill; }));
        const auto& guide = chart.series.back().points;
        QCOMPARE(guide.at(0).y, 0);
        QVERIFY_NEAR(guide.at(1).y / guide.at(1).x, 44.0 / 4, 1e-9);
        QVERIFY_NEAR(guide.at(1).y, 48, 1e-9);
    }

    void aModelWithoutADialSaysSo()
    {
        FormulaModel model([](double, double, int) { return 1; });
        model.description.skillDial.reset();
        QVERIFY_CONTAINS(errorOf([&] { measureSkillSpread(Lab(), {&model, {{"Rules"}}}); }),
                         "no skill dial");
    }
};

SOUNDCHECK_TEST(SkillSpreadTest)
#include "skill_spread_test.moc"
