#include "model/files/presets/preset_file.h"
#include "model/report/experiments/experiment_reports.h"
#include "model/report/text/text_renderer.h"
#include "model/report/waterfall.h"
#include "tests/model/lab/experiments/function_model.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/known_problems.h"
#include "tests/support/test_list.h"

#include <algorithm>
#include <array>
#include <numbers>

using namespace soundcheck;
using Number = FunctionModel::Number;

namespace {

double ishigami(const Number& knob)
{
    const auto angle = [&](const char* id) { return std::numbers::pi * knob(id); };
    return std::sin(angle("a")) * (1 + 0.1 * std::pow(angle("c"), 4)) +
           7 * std::pow(std::sin(angle("b")), 2);
}

Ranking ranked(const Model& model, const std::vector<std::string>& ranges, int seeds,
               RankEffort effort, const Preset& preset = {"base"})
{
    return runRanking({}, planRanking({{&model, {preset}, {.players = {"idle"}, .seeds = {seeds}}},
                                       parseKnobRanges(*model.describe().registry, ranges),
                                       0,
                                       effort}));
}

const Screening& screeningOf(const Ranking& ranking, const std::string& id, int outcome = 0)
{
    const auto factor =
        std::ranges::find(ranking.factors, id, [](auto& each) { return each.range.id; });
    return ranking.outcomes.at(outcome).screenings.at(factor - ranking.factors.begin());
}

Explanation explained(const Model& model, KnobValues candidate, int seeds = 4, int orders = 0)
{
    return runExplanation(
        {}, planExplanation(
                {{&model, {{"before"}, {"after", "", std::move(candidate)}}, {.seeds = {seeds}}},
                 0,
                 orders}));
}

double sumOfShares(const Attribution& attribution)
{
    double sum = 0;
    for (const Difference& share : attribution.shares) {
        sum += share.mean;
    }
    return sum;
}

} // namespace

class RankAndExplainTest : public QObject {
    Q_OBJECT

private slots:
    void morrisRecoversSlopes()
    {
        const FunctionModel model([](const Number& knob, Seed seed) {
            return 2 * knob("a") - 5 * knob("b") + knob("d") * knob("e") +
                   10 * FunctionModel::noise(seed);
        });
        const Ranking ranking = ranked(model, {"a=0:3", "b=0:2", "c=0:1", "d=-1:1", "e=-1:1"}, 3,
                                       {.trajectories = 40, .leaders = 0});
        QVERIFY_NEAR(screeningOf(ranking, "a").effect.mean, 6, 1e-9);
        QVERIFY_NEAR(screeningOf(ranking, "a").effect.sd, 0, 1e-9);
        QVERIFY_NEAR(screeningOf(ranking, "b").size.mean, 10, 1e-9);
        QCOMPARE(screeningOf(ranking, "b").direction(), -1);
        QCOMPARE(screeningOf(ranking, "c").influence, Influence::None);
        // Twice the mean size of e on the levels -1, 0, 1/3 and 1, with no sign of its own.
        QVERIFY_NEAR(screeningOf(ranking, "d").size.mean, 7.0 / 6, 0.3);
        QCOMPARE(screeningOf(ranking, "d").direction(), 0);
        QCOMPARE(ranking.outcomes[0].order.front(), 1);
        QCOMPARE(ranking.outcomes[0].order.back(), 2);
        QVERIFY_CONTAINS(renderText(rankReport(ranking)), "c (c) changed no run.");
    }

    void aKnobThatOnlyStirsTheLuckIsNoise()
    {
        const FunctionModel model([](const Number& knob, Seed seed) {
            return knob("a") + FunctionModel::noise(seed, knob("a") + 7 * knob("b"));
        });
        const Ranking ranking =
            ranked(model, {"a=0:1", "b=0:1"}, 50, {.trajectories = 40, .leaders = 0});
        QCOMPARE(screeningOf(ranking, "a").influence, Influence::Clear);
        const Screening& stirrer = screeningOf(ranking, "b");
        QCOMPARE(stirrer.influence, Influence::InNoise);
        // √(2/π) of the error of a difference of two means of 50, over a step of two thirds.
        QVERIFY_NEAR(stirrer.noise, 0.239, 0.02);
        QVERIFY_NEAR(stirrer.size.mean, stirrer.noise, 0.08);
    }

    void sobolMatchesIshigami_data()
    {
        QTest::addColumn<double>("noise");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("exact") << 0.0 << 0.02;
        // Left in, this much would add 0.16 to every total.
        QTest::newRow("noisy") << 3.0 << 0.05;
    }

    void sobolMatchesIshigami()
    {
        QFETCH(double, noise);
        QFETCH(double, tolerance);
        const FunctionModel model([noise](const Number& knob, Seed seed) {
            return ishigami(knob) +
                   noise * FunctionModel::noise(seed, knob("a") + 3 * knob("b") + 7 * knob("c"));
        });
        const Ranking ranking =
            ranked(model, {"a=-1:1", "b=-1:1", "c=-1:1", "d=-1:1"}, 20, {.samples = 2048});
        QCOMPARE(ranking.leaders.size(), 3);
        constexpr std::array alone{0.3139, 0.4424, 0.0};
        constexpr std::array total{0.5576, 0.4424, 0.2437};
        const SobolIndices& indices = ranking.outcomes[0].indices;
        for (std::size_t leader = 0; leader < 3; ++leader) {
            const int factor = ranking.leaders[leader];
            QVERIFY_NEAR(indices.alone[leader].value, alone.at(factor), tolerance);
            QVERIFY_NEAR(indices.total[leader].value, total.at(factor), tolerance);
            QVERIFY(indices.total[leader].low < total.at(factor) &&
                    total.at(factor) < indices.total[leader].high);
            QVERIFY(indices.total[leader].high - indices.total[leader].low < 0.2);
        }
        QVERIFY_NEAR(indices.factorSd, 3.721, 0.15);
        QVERIFY_NEAR(indices.seedSd, noise, 0.1);
    }

    void toldNothingItMovesEveryRuleAndTriesTheRestAlone()
    {
        const FunctionModel model([](const Number& knob, Seed) {
            return knob("a") + knob("b") * knob("skill") + knob("turbo") * (9 + knob("c"));
        });
        const Ranking ranking =
            runRanking({}, planRanking({{&model,
                                         {Preset{.knobs = {{"a", 8.0}, {"b", -2.0}}}},
                                         {.seeds = {2}, .overrides = {{"h", 1.0}}}},
                                        {},
                                        0,
                                        {.samples = 16}}));
        QCOMPARE(ranking.factors.size(), 8); // Not skill, paint or h.
        QCOMPARE(rangeText(ranking.factors[0].range), "a=6:10");
        QCOMPARE(rangeText(ranking.factors[1].range), "b=-2.5:-1.5");
        QVERIFY(ranking.factors[2].triedAlone && rangeText(ranking.factors[2].range) == "c=2.5");
        QCOMPARE(screeningOf(ranking, "c").influence, Influence::None);
        QCOMPARE(screeningOf(ranking, "turbo").direction(), 1);
        QCOMPARE(ranking.factors[ranking.outcomes.at(1).order.front()].range.id, "b");
        QVERIFY(ranking.leaders == std::vector({1, 0}));
        QVERIFY_CONTAINS(rankReport(ranking).findings.at(0),
                         "widens the skill gap of good play over idle: b (higher)");
    }

    void aKnobTriedAloneIsTheOnlyChangeToThePreset()
    {
        const FunctionModel model([](const Number& knob, Seed) {
            return knob("turbo") * (3 + (knob("a") - 8) * (knob("a") - 8));
        });
        const Ranking ranking =
            runRanking({}, planRanking({{&model, {Preset{.knobs = {{"a", 8.0}}}}, {.seeds = {2}}},
                                        {},
                                        0,
                                        {.leaders = 0}}));
        QCOMPARE(screeningOf(ranking, "turbo").effect.mean, 3.0);
    }

    void refusedValuesAndFailedRunsDoNotSinkARanking()
    {
        FunctionModel model([](const Number& knob, Seed seed) {
            return seed % 5 == 0 ? throw std::runtime_error("broke") : 3 * knob("a") + knob("b");
        });
        model.refuses = [](const Number& knob) { return knob("a") > knob("b") || knob("c") != 0; };
        const Ranking ranking = ranked(model, {"a=0:6", "b=0:6", "c=1:2"}, 10, {.samples = 64});
        QVERIFY_NEAR(screeningOf(ranking, "a").effect.mean, 18, 1e-9);
        QVERIFY_NEAR(screeningOf(ranking, "b").effect.mean, 6, 1e-9);
        QCOMPARE(screeningOf(ranking, "c").influence, Influence::Untested);
        QVERIFY(ranking.failures.count > 0 && ranking.outcomes[0].indices.rows > 0);
    }

    void groupsFindTenKnobsAmongEightHundredInAThousandRuns()
    {
        const RankingAttempt found = attemptRanking(800, 0);
        QVERIFY(found.needles == 10 && found.others == 0);
        QVERIFY(found.runs <= 1000);
    }

    void groupsMeasureSlopesPeaksAndTogglesAndClearTheRest()
    {
        NoisyGame game(150, [](const NoisyGame::Knobs& knobs) {
            return std::array{50 - 3 * knobs[5] - 4 * std::abs(knobs[60] - 4) + 7 * knobs.back(),
                              0.0};
        });
        game.noise = 0;
        const Ranking ranking = runRanking(
            {},
            planRanking(
                {{&game, {{"start"}}, {.seeds = {1}}}, {}, 0, usualEffort(game.describe(), {})}));
        QVERIFY(ranking.isInGroups());
        QVERIFY_NEAR(screeningOf(ranking, "k5").effect.mean, -6, 1e-6);
        QCOMPARE(screeningOf(ranking, "k5").direction(), -1);
        QVERIFY_NEAR(screeningOf(ranking, "k60").size.mean, 8, 1e-6);
        QVERIFY(screeningOf(ranking, "k60").influence == Influence::Clear &&
                screeningOf(ranking, "k60").direction() == 0);
        QVERIFY_NEAR(screeningOf(ranking, "on").effect.mean, 7, 1e-6);
        QCOMPARE(screeningOf(ranking, "k6").influence, Influence::None);
        QVERIFY_CONTAINS(renderText(rankReport(ranking)), "All the knobs moved at once");
    }

    void onV129SlowerGrowthWidensTheGap()
    {
        const Model& siege = covenRush().model("siege");
        const Preset preset = loadPreset("v129", covenRush());
        const Ranking ranking = runRanking(
            {}, planRanking({{&siege, {preset}, {.players = {"idle", "good"}, .seeds = {20}}},
                             {},
                             0,
                             {.trajectories = 4, .leaders = 0}}));
        QCOMPARE(screeningOf(ranking, "population.growth.perWave", 1).direction(), -1);
        QCOMPARE(screeningOf(ranking, "director.power", 1).influence, Influence::None);
        QVERIFY_CONTAINS(renderText(rankReport(ranking)), "does nothing while director.on is off");
    }

    void sharesAreShapleyValues()
    {
        const FunctionModel model([](const Number& knob, Seed seed) {
            return 5 * knob("a") - knob("b") + 6 * knob("a") * knob("b") * knob("c") +
                   FunctionModel::noise(seed);
        });
        const Explanation explanation =
            explained(model, {{"a", 1.0}, {"b", 1.0}, {"c", 1.0}, {"d", 1.0}, {"paint", 1.0}});
        QVERIFY(explanation.exact);
        const Attribution& attribution = explanation.attributions.at(0);
        QCOMPARE(attribution.shares.size(), 4);
        QVERIFY_NEAR(attribution.shares[0].mean, 7, 1e-9);
        QVERIFY_NEAR(attribution.shares[1].mean, 1, 1e-9);
        QVERIFY_NEAR(attribution.shares[2].mean, 2, 1e-9);
        QCOMPARE(attribution.shares[3].verdict, Verdict::Identical);
        QVERIFY_NEAR(attribution.alone[1], -1, 1e-9);
        QVERIFY_CONTAINS(explanation.inertChanges.at(0), "does not read it");

        const Report report = explainReport(explanation);
        const ChartSeries& steps = std::get<Chart>(report.sections.at(0).blocks.at(0)).series.at(0);
        QVERIFY_NEAR(barStart(steps, 1), 7, 1e-9);
        QVERIFY_NEAR(ownPart(steps, 1).x, 2, 1e-9);
        QVERIFY_NEAR(ownPart(steps, 4).x, 10, 1e-9);
    }

    void sampledSharesAddUpAndCoverTheExactOnes()
    {
        const FunctionModel model([](const Number& knob, Seed seed) {
            return 12 * knob("a") * knob("b") * knob("c") + 4 * knob("d") * knob("e") +
                   knob("f") * (1 + FunctionModel::noise(seed)) + knob("turbo");
        });
        const KnobValues all{{"a", 1.0}, {"b", 1.0}, {"c", 1.0}, {"d", 1.0},
                             {"e", 1.0}, {"f", 1.0}, {"g", 1.0}, {"turbo", true}};
        const Explanation sampled = explained(model, all, 10, 24);
        const Explanation exact = explained(model, all, 10, 100);
        QVERIFY(!sampled.exact && exact.exact);
        const Attribution& rough = sampled.attributions.at(0);
        QVERIFY_NEAR(sumOfShares(rough), rough.total.mean, 1e-9);
        for (std::size_t group = 0; group < all.size(); ++group) {
            const double truth = exact.attributions[0].shares[group].mean;
            QVERIFY(rough.shares[group].low - 1e-9 <= truth &&
                    truth <= rough.shares[group].high + 1e-9);
        }
        QVERIFY(rough.shares[0].high > rough.shares[0].low + 0.5);
    }

    void knobsThatGoTogetherMoveTogether()
    {
        FunctionModel model([](const Number& knob, Seed) {
            return knob("a") + knob("b") + knob("c") + knob("g") * knob("h");
        });
        model.refuses = [](const Number& knob) { return knob("a") > knob("c"); };
        const Explanation explanation =
            explained(model, {{"a", 1.0}, {"b", 2.0}, {"c", 4.0}, {"g", 2.0}, {"h", 3.0}});
        QCOMPARE(explanation.groups.size(), 3);
        QCOMPARE(explanation.groups[0].name, "a with c");
        QCOMPARE(explanation.groups[2].name, "The pair");
        QVERIFY_NEAR(explanation.attributions[0].shares[0].mean, 5, 1e-9);
        QVERIFY_NEAR(explanation.attributions[0].shares[2].mean, 6, 1e-9);
    }

    void aSeedWithNoValueIsLeftOutOfEveryShare()
    {
        const FunctionModel model([](const Number& knob, Seed seed) {
            const bool never = seed == nthSeed(0) && knob("a") > knob("b");
            return never ? missing : (knob("a") + knob("b")) * static_cast<double>(seed);
        });
        const Attribution attribution =
            explained(model, {{"a", 1.0}, {"b", 1.0}}).attributions.at(0);
        QCOMPARE(attribution.total.pairs, 3);
        QVERIFY_NEAR(sumOfShares(attribution), attribution.total.mean, 1e-6);
    }

    void theTotalIsWhatCompareGives()
    {
        const Model& siege = covenRush().model("siege");
        const Preset before = loadPreset("v59", covenRush());
        Preset after = loadPreset("current", covenRush());
        after.knobs["party.interval"] = 200.0;
        const Scenario scenario{.players = {"idle", "good"}, .seeds = {4}};
        const Explanation explanation =
            runExplanation({}, planExplanation({{&siege, {before, after}, scenario}, 0, 4}));
        const Comparison comparison = compare({}, {&siege, {before, after}, scenario});
        QVERIFY_NEAR(sumOfShares(explanation.attributions[0]),
                     comparison.outcomes[0][1].differences[0].mean, 1e-9);
        QVERIFY_NEAR(sumOfShares(explanation.attributions[2]),
                     comparison.findGap(1, 1)->change.mean, 1e-9);
        QCOMPARE(std::ranges::count(explanation.groups, "Map's shape", &ChangeGroup::name), 1);
    }

    void equalPresetsHaveNothingToExplain()
    {
        const FunctionModel model([](const Number&, Seed) { return 1.0; });
        QCOMPARE(explainReport(explained(model, {})).findings.at(0),
                 "The two presets have the same values");
    }
};

SOUNDCHECK_TEST(RankAndExplainTest)
#include "rank_and_explain_test.moc"
