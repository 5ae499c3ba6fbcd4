#include "model/lab/experiments/explain.h"
#include "model/lab/experiments/rank.h"
#include "model/lab/experiments/sweep.h"
#include "model/lab/finding.h"
#include "model/lab/goals/judge.h"
#include "model/lab/surveys/ripening.h"
#include "model/report/experiments/experiment_reports.h"
#include "tests/model/lab/experiments/function_model.h"
#include "tests/support/checks.h"
#include "tests/support/formula_model.h"
#include "tests/support/test_list.h"

#include <numbers>

using namespace soundcheck;

namespace {

constexpr int trials = 1000;

Draw luckOf(int trial, int run, int subject = 0)
{
    return Draw(trial, Purpose::Site).of(run).of(subject);
}

double bell(const Draw& draw)
{
    return std::sqrt(-2 * std::log(1 - draw.unit())) *
           std::cos(2 * std::numbers::pi * draw.of(1).unit());
}

template <typename Value>
std::vector<double> valuesOf(int runs, Value value)
{
    std::vector<double> values(runs);
    for (int run = 0; run < runs; ++run) {
        values[run] = value(run);
    }
    return values;
}

template <typename Holds>
double shareOf(int count, Holds holds)
{
    int held = 0;
    for (int trial = 0; trial < count; ++trial) {
        held += holds(trial) ? 1 : 0;
    }
    return static_cast<double>(held) / count;
}

std::vector<double> wins(int trial, int runs, double chance, int subject = 0)
{
    return valuesOf(runs, [=](int run) { return luckOf(trial, run, subject).unit() < chance; });
}

/// Two presets that differ only in their luck.
Difference nullDifference(int trial, int seeds, int usualSeeds)
{
    const auto side = [&](int preset) {
        return Observations{
            .values = valuesOf(seeds, [=](int run) { return bell(luckOf(trial, run, preset)); }),
            .usualSeeds = usualSeeds};
    };
    return differenceBetween(side(0), side(1));
}

Question questionOn(const Model& model, std::vector<Preset> presets, int seeds)
{
    return {&model, std::move(presets), {.model = model.describe().id, .seeds = {seeds}}};
}

std::string sweepFinding(const FunctionModel& model)
{
    const KnobRange range = steppedRange(model.describe().registry->require("a"), 0, 10, 1);
    const Sweep sweep =
        runSweep({.jobs = 1}, planSweep({questionOn(model, {{"base"}}, 20), {range}}));
    return sweepReport(sweep, {}, CellSheet::Unwanted).findings.front();
}

} // namespace

/// Each claim is set against a simulation whose truth is known.
class KnownTruthTest : public QObject {
    Q_OBJECT

private slots:
    void aRateStaysWithinItsRange()
    {
        std::vector<double> won(20, 1);
        won.front() = 0;
        const Summary summary = summarise({.values = won, .always = 1, .toPercent = 100});
        QVERIFY_NEAR(summary.low, 0.7513, 1e-4);
        QVERIFY_NEAR(summary.high, 0.9987, 1e-4);
        QCOMPARE(meanText(summary), "95%");
        QCOMPARE(intervalText(summary), "75.1 to 99.9%");
    }

    void aRateOverItsBoundRarelyPasses()
    {
        for (const int seeds : {30, 200, 400}) {
            const double passes = shareOf(trials, [seeds](int trial) {
                const Sample sample{.values = wins(trial, seeds, 0.0101),
                                    .capped = std::vector<unsigned char>(seeds),
                                    .always = 1};
                return estimateOf({}, sample).high <= 0.01;
            });
            QVERIFY2(passes <= 0.025, qPrintable(QString::number(passes)));
        }
    }

    void equalRatesRarelyDiffer()
    {
        for (const bool paired : {true, false}) {
            for (const double chance : {0.02, 0.5}) {
                QVERIFY(shareOf(trials / 2, [=](int trial) {
                            const auto side = [&](int preset) {
                                return Observations{.values = wins(trial, 40, chance, preset),
                                                    .always = 1,
                                                    .paired = paired};
                            };
                            return isClear(differenceBetween(side(0), side(1)));
                        }) <= 0.05);
            }
        }
    }

    void aRareLossNotYetSeenIsAllowedFor()
    {
        for (const int seeds : {12, 30, 60, 200}) {
            const double falseVerdicts = shareOf(trials, [seeds](int trial) {
                const auto score = [=](int run) { return 60 + 40 * luckOf(trial, run).unit(); };
                const auto changed = [=](int run) {
                    return score(run) + (luckOf(trial, run, 1).unit() < 0.05 ? -19 : 1);
                };
                return isClear(pairedDifference(valuesOf(seeds, score), valuesOf(seeds, changed)));
            });
            QVERIFY2(falseVerdicts <= 0.1,
                     qPrintable(QString("%1: %2").arg(seeds).arg(falseVerdicts)));
        }
    }

    void aKnobThatDecidesFewRunsIsStillCovered()
    {
        constexpr int samples = 60;
        constexpr int seeds = 200;
        const Model& siege = *covenRush().models.front();
        const Knob& knob = covenRushKnobs()->require("creatureSpeeds.fastMult");
        const KnobValues oneStep{{knob.id, std::get<double>(knob.defaultValue) + knob.step}};
        const auto batches =
            Lab().run({{&siege, {}, {samples * seeds}}, {&siege, oneStep, {samples * seeds}}});
        const std::vector<double> before = batches[0]->column(0);
        const std::vector<double> after = batches[1]->column(0);
        const double truth = pairedDifference(before, after).mean;
        const double coverage = shareOf(samples, [&](std::size_t sample) {
            const Difference change =
                pairedDifference(std::span(before).subspan(sample * seeds, seeds),
                                 std::span(after).subspan(sample * seeds, seeds));
            return change.low <= truth && truth <= change.high;
        });
        QVERIFY(truth != 0);
        QVERIFY2(coverage >= 0.85, qPrintable(QString::number(coverage)));
    }

    void anOrdinaryIntervalIsUnderAFifthWiderThanStudents()
    {
        double widening = 0;
        constexpr int count = 100;
        for (int trial = 0; trial < count; ++trial) {
            const Difference difference = nullDifference(trial, 200, 200);
            const double sd = summarise(valuesOf(200, [=](int run) {
                                  return bell(luckOf(trial, run, 1)) - bell(luckOf(trial, run, 0));
                              })).sd;
            widening +=
                (difference.high - difference.low) / (2 * 1.972 * sd / std::sqrt(200)) / count;
        }
        QVERIFY2(widening > 1 && widening < 1.2, qPrintable(QString::number(widening)));
    }

    void followingTheAdviceOnSeedsKeepsFivePerCent()
    {
        for (const int first : {12, 30}) {
            const double falseVerdicts = shareOf(trials, [first](int trial) {
                Difference difference = nullDifference(trial, first, 30);
                while (difference.seedsToSettle.value_or(INT_MAX) <= 2000) {
                    difference = nullDifference(trial, *difference.seedsToSettle, 30);
                }
                return isClear(difference);
            });
            QVERIFY2(falseVerdicts <= 0.05, qPrintable(QString::number(falseVerdicts)));
        }
    }

    void doublingTheSeedsUntilThereIsAVerdictKeepsFivePerCent()
    {
        const double falseVerdicts = shareOf(2 * trials, [](int trial) {
            return std::ranges::any_of(std::array{12, 24, 48, 96}, [trial](int seeds) {
                return isClear(nullDifference(trial, seeds, 12));
            });
        });
        QVERIFY2(falseVerdicts <= 0.05, qPrintable(QString::number(falseVerdicts)));
    }

    void ripeningStopsWhenItCanTellOrAtItsCap()
    {
        const auto seedsPlayed = [](double effect) {
            FormulaModel model([effect](double, double interval, int run) {
                return 100 + (interval > 300 ? effect + (run % 2 == 0 ? 10 : -10) : 0);
            });
            model.description.defaultSeeds = 12;
            const std::vector presets{presetWithInterval("a", 300), presetWithInterval("b", 400)};
            return compareUntilDecided({}, questionOn(model, presets, 12), false).seedCount();
        };
        QCOMPARE(seedsPlayed(60), 8);
        QCOMPARE(seedsPlayed(20), 12);
        QCOMPARE(seedsPlayed(5), 48);
        QCOMPARE(seedsPlayed(0), 96);
    }

    void ripeningSpendsSeedsOnlyOnThoseInDoubtAndStillSharesTheRisk()
    {
        FormulaModel model([](double, double interval, int run) {
            return 100 + (interval - 300) / 10 + (interval > 300 ? (run % 2 == 0 ? 10 : -10) : 0);
        });
        model.description.defaultSeeds = 12;
        const std::vector presets{presetWithInterval("a", 300), presetWithInterval("slight", 350),
                                  presetWithInterval("plain", 900)};
        const Looks looks = ripen({}, questionOn(model, presets, 12), false);
        QCOMPARE(looks.size(), 2);
        QVERIFY(looks[0]->seedCount() == 12 && looks[0]->presets.size() == 3);
        QVERIFY(looks[1]->seedCount() == 48 && looks[1]->presets.back().name == "slight");
        QCOMPARE(looks[1]->outcomes[0][1].differences[0].low,
                 compare({}, questionOn(model, presets, 48)).outcomes[0][1].differences[0].low);
    }

    void ripeningNothingGivesFewFalseVerdicts()
    {
        constexpr int trials = 400;
        int falseVerdicts = 0;
        for (int trial = 0; trial < trials; ++trial) {
            FormulaModel model([trial](double, double interval, int run) {
                return 100 + 10 * FunctionModel::noise(1000 * trial + run, interval);
            });
            model.description.defaultSeeds = 12;
            const std::vector presets{presetWithInterval("a", 300), presetWithInterval("b", 400)};
            falseVerdicts +=
                isClear(compareUntilDecided({.jobs = 1}, questionOn(model, presets, 12), false)
                            .outcomes[0][1]
                            .differences[0])
                    ? 1
                    : 0;
        }
        QVERIFY2(falseVerdicts <= 0.05 * trials, qPrintable(QString::number(falseVerdicts)));
    }

    void failuresGiveNoVerdictUnlessTheyCouldNotChangeIt()
    {
        const auto withFailures = [](int count, double change) {
            const auto score = [](int run) { return 60 + 40 * luckOf(0, run).unit(); };
            Observations candidate{valuesOf(200, [=](int run) { return score(run) + change; })};
            for (int run = 0; run < count; ++run) {
                candidate.values[run] = missing;
                candidate.failed.push_back(run);
            }
            return differenceBetween({valuesOf(200, score)}, candidate);
        };
        QCOMPARE(withFailures(2, -17).verdict, Verdict::Lower);
        QCOMPARE(withFailures(117, -17).verdict, Verdict::Unclear);
        QCOMPARE(withFailures(117, -17).pairs, 83);
        QCOMPARE(withFailures(170, 0).verdict, Verdict::Unclear);
    }

    void neverIsLaterThanAnyTime()
    {
        const std::vector<double> kills =
            valuesOf(100, [](int run) { return run < 8 ? 5.0 : missing; });
        const Sample boss{kills, std::vector<unsigned char>(100), false, true};
        QVERIFY(std::isinf(estimateOf(parseStatistic("median"), boss).low));
        QVERIFY(std::isinf(estimateOf(parseStatistic("mean"), boss).high));
        QCOMPARE(estimateOf(parseStatistic("share above 10"), boss).value, 0.92);
        // The few kills are quicker, and yet the boss is not easier.
        const Difference change = differenceBetween(
            {.values = valuesOf(100, [](int run) { return 6.0 + run % 30; }), .neverIsLate = true},
            {.values = kills, .neverIsLate = true});
        QCOMPARE(change.verdict, Verdict::Higher);
        QVERIFY(change.atLeast);
    }

    void aMetricOfNoStatedKindGetsOnlyTheVerdictThatHoldsEitherWay()
    {
        const auto loot = [](double amount, int winsInFour) {
            return Observations{.values = valuesOf(80,
                                                   [=](int run) {
                                                       return run % 4 < winsInFour
                                                                  ? amount + 10 * (run % 7)
                                                                  : missing;
                                                   }),
                                .mayBeTime = true};
        };
        QCOMPARE(differenceBetween(loot(200, 3), loot(170, 1)).verdict, Verdict::Unclear);
        QCOMPARE(differenceBetween(loot(200, 3), loot(170, 3)).verdict, Verdict::Lower);
    }

    void atLeastCarriesThroughToTheGap()
    {
        const FormulaModel model([](double skill, double interval, int run) {
            return 40 + run % 7 + (skill > 0 ? 2 * (interval - 290) * (1 + run % 4) : 0);
        });
        const Comparison comparison =
            model.compared({presetWithInterval("now", 300), presetWithInterval("slow", 400)},
                           {.players = {"idle", "good"}, .seeds = {40}});
        QVERIFY(comparison.findGap(1, 1)->gap.atLeast);
        QVERIFY(comparison.findGap(1, 1)->change.atLeast);
        QVERIFY_CONTAINS(findingFor(comparison, 1).detail, "widens by at least ");
        QVERIFY_CONTAINS(findingFor(comparison, 1).detail, " or more)");
    }

    void aGapBelowZeroNarrowsAsItRises()
    {
        const FunctionModel deaths([](const FunctionModel::Number& knob, Seed seed) {
            return 1 - knob("skill") * (0.8 - 0.35 * knob("a")) + FunctionModel::noise(seed) / 100;
        });
        Question question = questionOn(deaths, {{"base"}, {"soft", "", {{"a", 1.0}}}}, 50);
        question.scenario.players = {"idle", "good"};
        QVERIFY_CONTAINS(findingFor(compare({}, question), 1).detail, "narrows by 0.35");
    }

    void aPresetThatCannotDifferChangesNoOtherVerdict()
    {
        const FunctionModel model([](const FunctionModel::Number& knob, Seed seed) {
            return knob("a") + FunctionModel::noise(seed, knob("a"));
        });
        std::vector<Preset> presets{{"base"}, {"more", "", {{"a", 1.0}}}};
        const auto lowEnd = [&] {
            return compare({}, questionOn(model, presets, 30)).outcomes[0][1].differences[0].low;
        };
        const double alone = lowEnd();
        presets.push_back({"painted", "", {{"paint", 3.0}}});
        QCOMPARE(lowEnd(), alone);
        presets.push_back({"less", "", {{"a", -1.0}}});
        QVERIFY(lowEnd() < alone);
    }

    void precisionNeverStopsWithoutEvidence()
    {
        const FunctionModel model([](const auto&, Seed) { return 0.0; });
        Question question = questionOn(model, {{"base"}}, 10'000);
        question.scenario.precision = 0.01;
        const Comparison comparison = compare({}, question);
        QVERIFY(comparison.seedCount() >= 368); // No run in 368 still allows one in a hundred.
        QVERIFY(comparison.outcomes[0][0].summaries[0].high > 0);
    }

    void digitsFollowTheInterval()
    {
        QCOMPARE(intervalText(0.0016, 0.0024), "0.0016 to 0.0024");
        QCOMPARE(intervalText(100.21, 100.27), "100.21 to 100.27");
        QCOMPARE(intervalText(2.5 - 1e-15, 2.5 + 1e-15), "2.5 to 2.5");
    }

    void aNoisyStraightLineHasNoCliffAndAStepHasOne()
    {
        const double cliffs = shareOf(60, [](int trial) {
            const FunctionModel line([trial](const FunctionModel::Number& knob, Seed seed) {
                return knob("a") + 1.5 * FunctionModel::noise(seed, knob("a") + 100 * trial);
            });
            return sweepFinding(line).find("jumps") != std::string::npos;
        });
        QVERIFY(cliffs <= 1 / 60.0);
        const FunctionModel step([](const FunctionModel::Number& knob, Seed seed) {
            return (knob("a") > 4 ? 20 : 0) + FunctionModel::noise(seed, knob("a"));
        });
        QVERIFY_CONTAINS(sweepFinding(step), "It jumps from 4 to 5");
    }

    void aSampledShareCoversItsTrueValue()
    {
        // Three knobs earn 5 only together, so each has a third. The other four add 1 each.
        const FunctionModel model([](const FunctionModel::Number& knob, Seed) {
            return 5 * knob("a") * knob("b") * knob("c") + knob("d") + knob("e") + knob("f") +
                   knob("g");
        });
        Preset all{"all"};
        for (const char* id : {"a", "b", "c", "d", "e", "f", "g"}) {
            all.knobs[id] = 1.0;
        }
        for (const int orders : {4, 8, 16}) {
            const Explanation explanation = runExplanation(
                {}, planExplanation({questionOn(model, {{"base"}, all}, 200), 0, orders}));
            QVERIFY(!explanation.exact);
            for (const int group : {0, 1, 2}) {
                const Difference& share = explanation.attributions.front().shares[group];
                QVERIFY2(share.low <= 5.0 / 3 && 5.0 / 3 <= share.high,
                         qPrintable(QString("%1 to %2").arg(share.low).arg(share.high)));
            }
        }
    }

    void screeningFindsASweetSpotAtThePresetsValue()
    {
        const FunctionModel model([](const FunctionModel::Number& knob, Seed seed) {
            return (std::abs(knob("a")) < 1 ? 10 : 0) + knob("b") / 10 + FunctionModel::noise(seed);
        });
        const Registry& registry = *model.describe().registry;
        Question question = questionOn(model, {{"base"}}, 10);
        question.scenario.players = {"idle"};
        const Ranking ranking = runRanking(
            {}, planRanking({question,
                             {wholeRange(registry.require("b")), wholeRange(registry.require("a"))},
                             0,
                             {.leaders = 0}}));
        QCOMPARE(ranking.knobOf(ranking.outcomes.front().order.front()).id, "a");
    }
};

SOUNDCHECK_TEST(KnownTruthTest)
#include "known_truth_test.moc"
