#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/running/parallel.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <atomic>

#include <fmt/format.h>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

Comparison compareWith(const KnobValues& candidate, const Scenario& scenario, const Lab& lab = {})
{
    return compare(lab, {&siegeModel(),
                         {{.name = "old"}, {.name = "new", .knobs = candidate, .colour = 1}},
                         scenario});
}

bool sameBits(const Batch& a, const Batch& b)
{
    return a.capped == b.capped && a.values.size() == b.values.size() &&
           std::equal(a.values.begin(), a.values.end(), b.values.begin(), [](double x, double y) {
               return x == y || (std::isnan(x) && std::isnan(y));
           });
}

std::string notesOf(const Comparison& comparison)
{
    return fmt::format("{}", fmt::join(findingFor(comparison, 1).notes, " "));
}

} // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void namesAreToldApartAndCannotTurnASentenceRound()
    {
        // A right-to-left override, in bytes that no editor acts on.
        const std::string override{'\xE2', '\x80', '\xAE'};
        const Comparison comparison =
            compare({}, {&siegeModel(),
                         {{.name = "Slow"}, {.name = "Slow" + override}, {.name = "Slow (2)"}},
                         {.seeds = {2}}});
        QCOMPARE(comparison.presets[0].name, "Slow");
        QCOMPARE(comparison.presets[1].name, "Slow (3)");
        QCOMPARE(comparison.presets[2].name, "Slow (2)");
        QVERIFY_CONTAINS(findingFor(comparison, 1).headlineText(), "Slow (3)");
        QCOMPARE(inQuotes("a" + override + "12"), "\"a12\"");
    }

    void aBatchDoesNotDependOnThreadsOrTheCache()
    {
        const BatchRequest request{&siegeModel(), {{"player.growth", 2.0}}, {60}, true};
        const BatchPtr alone = Lab{.jobs = 1}.run({request}).front();
        QVERIFY(sameBits(*alone, *Lab{.jobs = 7}.run({{&siegeModel(), {}, {9}}, request}).back()));

        const Lab cached{.cache = makeBatchCache()};
        BatchRequest fewer = request;
        fewer.seeds = {25};
        cached.run({fewer});
        const BatchPtr extended = cached.run({request}).front();
        QVERIFY(sameBits(*alone, *extended));
        QCOMPARE(extended->details[59].series[0].values, alone->details[59].series[0].values);
        QCOMPARE(cached.run({request}).front(), extended);
        QCOMPARE(cached.run({fewer}).front()->size(), 25);
        QCOMPARE(siegeModel().run(siegeModel().specFor(request.knobs, nthSeed(41))).metrics[0],
                 alone->value(41, 0));
    }

    void onlyTheFirstThousandRunsKeepTheirSeries()
    {
        const BatchPtr batch =
            Lab().run({{&siegeModel(), {{"sim.maxWaves", 1.0}}, {1005}, true}}).front();
        QCOMPARE(batch->size(), 1005);
        QCOMPARE(batch->details.size(), 1000);
    }

    void workStopsWhenCancelledAndReportsItsFirstFailure()
    {
        std::stop_source source;
        std::atomic<int> done = 0;
        const auto stopAtTen = [&](std::int64_t) {
            if (++done == 10) {
                source.request_stop();
            }
        };
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, forEachInParallel({.jobs = 1, .stop = source.get_token()}, 1000, stopAtTen));
        QCOMPARE(done.load(), 10);
        const auto failFromFive = [](std::int64_t index) {
            if (index >= 5) {
                throw InputError(std::to_string(index));
            }
        };
        QCOMPARE(errorOf([&] { forEachInParallel({.jobs = 4}, 1000, failFromFive); }), "5");
    }

    void tooManyRunsAreRefusedAtOnce()
    {
        QVERIFY_CONTAINS(errorOf([] { compareWith({}, {.seeds = {6'000'000}}); }), "10,000,000");
    }

    void theVerdictSpeaksForEachPlayerAndTheSkillGap()
    {
        const Comparison comparison = compareWith({{growth, 0.25}}, {.players = {"idle", "good"}});
        const double idle = comparison.outcomes[0][1].differences[0].mean;
        const double good = comparison.outcomes[1][1].differences[0].mean;
        QVERIFY_NEAR(comparison.findGap(1, 1)->change.mean, good - idle, 1e-9);
        const Finding finding = findingFor(comparison, 1);
        QCOMPARE(
            finding.headlineText(),
            fmt::format(
                "Forecast: new lasts {:.0f} minutes longer than old for good play, {:.0f} for idle",
                good, idle));
        QVERIFY_CONTAINS(finding.detail, "The gap between good play and idle widens");
        QVERIFY_CONTAINS(finding.detail, "200 paired seeds · siege model");
        QCOMPARE(finding.rows.size(), 3);
    }

    void skillGapsAreMeasuredFromIdleEvenIfItIsNotNamed()
    {
        const Comparison named =
            compareWith({{growth, 0.25}}, {.players = {"idle", "good"}, .seeds = {20}});
        const Comparison unnamed =
            compareWith({{growth, 0.25}}, {.players = {"fair", "good"}, .seeds = {20}});
        QCOMPARE(unnamed.findGap(1, 1)->change.mean, named.findGap(1, 1)->change.mean);
    }

    void theScenarioWinsOverAPreset()
    {
        const Comparison comparison =
            compareWith({{growth, 2.0}}, {.seeds = {10}, .overrides = {{growth, 1.0}}});
        QCOMPARE(findingFor(comparison, 1).headlineText(), "new is identical to old for idle");
        QVERIFY_CONTAINS(notesOf(comparison), "sets Growth per wave");
    }

    void anIdenticalVerdictSaysWhy()
    {
        const Scenario few{.seeds = {20}};
        QVERIFY_CONTAINS(notesOf(compareWith({}, few)), "same values");
        QVERIFY_CONTAINS(notesOf(compareWith({{"population.start.babies", 3.0}}, few)),
                         "does not read Babies");
        QVERIFY_CONTAINS(notesOf(compareWith({{growth, 0.505}}, few)), "staircase");
        QVERIFY_CONTAINS(notesOf(compareWith({{"party.lossPenalty", 10.0}}, few)),
                         "while sim.lossPenalty is off");
        QVERIFY_CONTAINS(notesOf(compareWith({{"look.fog", 1.0}}, few)),
                         "only changes the picture");
    }

    void aVerdictSaysWhichChangesItRestsOn()
    {
        const Comparison comparison =
            compareWith({{"population.start.babies", 3.0}, {growth, 1.0}}, {.seeds = {20}});
        QVERIFY_CONTAINS(notesOf(comparison), "does not read “Babies at the start”");
        QCOMPARE(findingFor(compareWith({{growth, 1.0}}, {.seeds = {1}}), 1).headlineText(),
                 "Forecast: unclear. 1 seed cannot tell new from old in run length for idle");
    }

    void anUnclearVerdictSaysWhatCouldHideAndWhatWouldSettleIt()
    {
        const Comparison comparison = compareWith({{"species.count", 29.0}}, {.seeds = {12}});
        QCOMPARE(comparison.outcomes[0][1].differences[0].verdict, Verdict::Unclear);
        QVERIFY_CONTAINS(notesOf(comparison), "could be hiding");
        QVERIFY(findingFor(comparison, 1).seedsToSettle > 12);
    }

    void runsThatAllReachTheCapProveNothing()
    {
        const Comparison comparison = compareWith(
            {{"party.interval", 200.0}}, {.seeds = {10}, .overrides = {{"player.growth", 500.0}}});
        QVERIFY(comparison.outcomes[0][0].summaries[0].atLeast);
        QCOMPARE(comparison.outcomes[0][1].differences[0].verdict, Verdict::Unclear);
        QCOMPARE(comparison.outcomes[0][1].differences[1].verdict, Verdict::Unclear);
        QVERIFY_CONTAINS(notesOf(comparison), "weaker player or a higher cap");
        QVERIFY_CONTAINS(findingFor(comparison, 0).headlineText(), "at least 310 minutes");
        QVERIFY_CONTAINS(findingFor(comparison, 0).detail, "Every run reached the cap");
    }

    void someCappedRunsMakeADifferenceALowerBound()
    {
        const Comparison comparison =
            compareWith({{growth, 0.1}}, {.seeds = {30}, .overrides = {{"sim.maxMinutes", 70.0}}});
        QVERIFY_CONTAINS(findingFor(comparison, 1).headlineText(), "new lasts at least ");
    }

    void differentWaveTimingSharesOneTimeCap()
    {
        const KnobValues quick{{"party.interval", 60.0}};
        QCOMPARE(compareWith(quick, {.seeds = {2}}).timeCap, 310.0);
        QCOMPARE(compareWith(quick, {.seeds = {2}, .overrides = {{"sim.maxWaves", 20.0}}}).timeCap,
                 26.0);
        QVERIFY(!compareWith({{growth, 1.0}}, {.seeds = {2}}).timeCap);
    }

    void theVerdictSaysBothWhenMinutesAndWavesDisagree()
    {
        const std::string headline =
            findingFor(compareWith({{"party.interval", 60.0}}, {.seeds = {50}}), 1).headlineText();
        QVERIFY_CONTAINS(headline, "minutes less than old for idle. Yet it survives");
        QVERIFY_CONTAINS(headline, "more waves");
    }

    void samplingStopsOnTheWidthOfTheInterval()
    {
        const auto sampled = [](double precision, int most) {
            return compareWith({{growth, 0.4}}, {.seeds = {most}, .precision = precision});
        };
        QCOMPARE(sampled(1000, 5000).seedCount(), 30);
        const Comparison precise = sampled(0.7, 5000);
        const Difference& difference = precise.outcomes[0][1].differences[0];
        QVERIFY(precise.seedCount() > 100 && precise.seedCount() < 5000);
        QVERIFY_NEAR(difference.high - difference.mean, 0.64, 0.06);
        QVERIFY_CONTAINS(sampled(0.01, 40).warnings.at(0), "Allow more seeds");
    }

    void estimatesAreMarkedAndDoNotChangeTheResult()
    {
        const Question request{
            &siegeModel(), {{.name = "old"}}, {.seeds = {500}, .precision = 0.7}};
        const Comparison plain = compare({}, request);
        std::vector<std::string> details;
        Sampling sampling;
        sampling.onEstimate = [&](const Comparison& estimate) {
            details.push_back(findingFor(estimate, 0).detail);
        };
        const Comparison filled = compare({}, request, sampling);
        QVERIFY(filled.final);
        QVERIFY(sameBits(*filled.outcomes[0][0].batch, *plain.outcomes[0][0].batch));
        QVERIFY_CONTAINS(details.at(0), "so far");
    }

    void oddSettingsDrawWarnings()
    {
        const auto warningFor = [](const KnobValues& overrides) {
            return compareWith({}, {.seeds = {1}, .overrides = overrides}).warnings.at(0);
        };
        QVERIFY_CONTAINS(warningFor({{"population.start.babies", 2.0}}),
                         "does not read population.start.babies");
        QVERIFY_CONTAINS(warningFor({{"world.planet", "voidstar"}}), "world.enabled");
        QVERIFY_CONTAINS(warningFor({{"sim.lossPenalty", true}, {"party.interval", 60.0}}),
                         "race to the cap");
        QVERIFY_CONTAINS(warningFor({{"player.fightTime", 5.0}}), "while the player is idle");
        const Scenario branched{.seeds = {1},
                                .overrides = {{"sim.lossPenalty", true}},
                                .branch = {{600, "party.interval", 60.0}}};
        QVERIFY_CONTAINS(compareWith({}, branched).warnings.at(0), "race to the cap");
    }
};

SOUNDCHECK_TEST(ComparisonTest)
#include "comparison_test.moc"
