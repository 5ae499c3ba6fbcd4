#include "model/base/random.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/lab/statistics.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <numbers>

using namespace soundcheck;

namespace {

constexpr int trials = 3000;

double normal(const Draw& draw)
{
    return std::sqrt(-2 * std::log(1 - draw.unit())) *
           std::cos(2 * std::numbers::pi * draw.of(1).unit());
}

/// Skewed like the length of a run: a map's share that every preset has in common, plus its own
/// luck. Its true mean is 50 + shift.
std::vector<double> lengths(int trial, int preset, int seeds, double shift = 0)
{
    const Draw draws = Draw(trial, Purpose::Site);
    std::vector<double> values(seeds);
    for (int seed = 0; seed < seeds; ++seed) {
        const double map = -10 * std::log(1 - draws.of(seed).unit());
        values[seed] = 40 + map + shift + 4 * normal(draws.of(seed).of(preset + 1));
    }
    return values;
}

template <typename Holds>
double shareOfTrials(Holds holds)
{
    int count = 0;
    for (int trial = 0; trial < trials; ++trial) {
        count += holds(trial) ? 1 : 0;
    }
    return static_cast<double>(count) / trials;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void aSummaryWorkedByHand()
    {
        // sd √(10/3), and t for 3 degrees of freedom is 3.1824.
        const Summary summary = summarise(std::vector{1.0, 2.0, missing, 4.0, 5.0});
        QCOMPARE(summary.count, 4);
        QCOMPARE(summary.absent, 1);
        QCOMPARE(summary.mean, 3.0);
        QCOMPARE(summary.median, 3.0);
        QVERIFY_NEAR(summary.sd, 1.82574, 1e-5);
        QVERIFY_NEAR(summary.high, 3 + 3.18245 * 1.82574 / 2, 1e-4);
        QCOMPARE(quantile({4, 1, 3, 2, 5}, 0.9), 4.6);
    }

    void tooFewValuesGiveNoInterval()
    {
        QVERIFY(std::isnan(summarise(std::vector{missing}).mean));
        QVERIFY(std::isnan(summarise(std::vector{7.0}).low));
        QCOMPARE(pairedDifference(std::vector{1.0}, std::vector{9.0}).verdict, Verdict::Unclear);
    }

    void pairingSeesASmallSteadyDifference()
    {
        const std::vector<double> baseline = lengths(0, 0, 200);
        std::vector<double> candidate = baseline;
        for (std::size_t seed = 0; seed < candidate.size(); ++seed) {
            candidate[seed] -= seed % 2 == 0 ? 0.9 : 1.1;
        }
        const Difference difference = pairedDifference(baseline, candidate);
        QCOMPARE(difference.verdict, Verdict::Lower);
        QVERIFY_NEAR(difference.mean, -1, 1e-9);
        QCOMPARE(differenceBetween({.values = baseline, .paired = false}, {candidate}).verdict,
                 Verdict::Unclear);
    }

    void anEventThatHappensOnOneSideOnlyIsNotIdentical()
    {
        QCOMPARE(pairedDifference(std::vector{1.0, missing}, std::vector{1.0, missing}).verdict,
                 Verdict::Identical);
        QCOMPARE(
            pairedDifference(std::vector{1.0, 2.0, missing}, std::vector{1.0, 2.0, 3.0}).verdict,
            Verdict::Unclear);
    }

    void intervalsCoverTheTruth95TimesInAHundred()
    {
        for (const int seeds : {30, 200}) {
            const double means = shareOfTrials([seeds](int trial) {
                const Summary summary = summarise(lengths(trial, 0, seeds));
                return summary.low <= 50 && 50 <= summary.high;
            });
            QVERIFY_NEAR(means, 0.95, 0.025);
            const double differences = shareOfTrials([seeds](int trial) {
                const Difference difference =
                    pairedDifference(lengths(trial, 0, seeds), lengths(trial, 1, seeds, 3));
                return difference.low <= 3 && 3 <= difference.high;
            });
            QVERIFY_NEAR(differences, 1 - firstLookRisk, 0.012);
        }
    }

    void noRealDifferenceRarelyGivesAVerdictHoweverManyCandidates()
    {
        const auto anyFalseVerdict = [](int candidates, int adjustedFor) {
            return shareOfTrials([=](int trial) {
                const std::vector<double> baseline = lengths(trial, 0, 30);
                bool any = false;
                for (int preset = 1; preset <= candidates; ++preset) {
                    any = any || isClear(pairedDifference(baseline, lengths(trial, preset, 30),
                                                          adjustedFor));
                }
                return any;
            });
        };
        QVERIFY_NEAR(anyFalseVerdict(1, 1), firstLookRisk, 0.012);
        QVERIFY(anyFalseVerdict(7, 7) <= 0.055);
        QVERIFY(anyFalseVerdict(7, 1) > 0.1);
    }

    void theSeedsNamedSettleADifferenceOfThatSizeFourTimesInFive()
    {
        // A mean of 1 and an sd of 4√2, as lengths() gives with a shift of 1.
        const double swing = std::sqrt(32 * 19 / 20.0);
        std::vector<double> candidate;
        for (int pair = 0; pair < 10; ++pair) {
            candidate.insert(candidate.end(), {1 + swing, 1 - swing});
        }
        const Difference unclear = pairedDifference(std::vector<double>(20, 0), candidate);
        QCOMPARE(unclear.verdict, Verdict::Unclear);
        QCOMPARE(unclear.seedsToSettle, 420); // 32 (2.75 + 0.84)², rounded up.
        const double settled = shareOfTrials([](int trial) {
            return differenceBetween({.values = lengths(trial, 0, 420), .usualSeeds = 20},
                                     {lengths(trial, 1, 420, 1)})
                       .verdict == Verdict::Higher;
        });
        QVERIFY_NEAR(settled, 0.8, 0.04);
    }
};

SOUNDCHECK_TEST(StatisticsTest)
#include "statistics_test.moc"
