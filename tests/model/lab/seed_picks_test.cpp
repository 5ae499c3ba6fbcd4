#include "model/lab/watching/seed_picks.h"
#include "tests/support/test_list.h"

#include <QTest>

using namespace soundcheck;

namespace {

/// One player, with these headline values for each preset.
Comparison comparisonOf(const std::vector<std::vector<double>>& presets)
{
    Comparison comparison;
    comparison.model.metrics = {{"score"}};
    comparison.outcomes.emplace_back();
    for (const std::vector<double>& values : presets) {
        const Batch batch{.seeds = {static_cast<int>(values.size())},
                          .metricCount = 1,
                          .values = values,
                          .capped = std::vector<unsigned char>(values.size())};
        comparison.outcomes.front().push_back({.batch = std::make_shared<const Batch>(batch)});
    }
    return comparison;
}

} // namespace

class SeedPicksTest : public QObject {
    Q_OBJECT

private slots:
    void picksByTheHeadline()
    {
        const Comparison comparison = comparisonOf({{50, 10, 30, 40, 20}, {52, 12, 32, 15, 22}});
        QCOMPARE(pickRun(comparison, 0, 0, SeedPick::Typical), 2);
        QCOMPARE(pickRun(comparison, 0, 1, SeedPick::Typical), 4);
        QCOMPARE(pickRun(comparison, 0, 1, SeedPick::Best), 0);
        QCOMPARE(pickRun(comparison, 0, 1, SeedPick::Worst), 1);
        QCOMPARE(pickSeed(comparison, 0, 1, SeedPick::MostChanged), Seed{1000 + 3 * 7919});
    }

    void aTypicalSeedShowsATypicalChange()
    {
        // Run 2 is the candidate's median, but there the candidate is worse, against the trend.
        const Comparison comparison = comparisonOf({{5, 24, 60, 35, 45}, {10, 29, 30, 40, 50}});
        QCOMPARE(pickRun(comparison, 0, 1, SeedPick::Typical), 1);
    }

    void theBaselineLooksAtEveryCandidate()
    {
        const Comparison comparison = comparisonOf({{10, 10, 10}, {10, 12, 10}, {10, 10, 3}});
        QCOMPARE(pickRun(comparison, 0, 0, SeedPick::MostChanged), 2);
        QCOMPARE(pickRun(comparison, 0, 1, SeedPick::MostChanged), 1);
    }

    void missingValuesNeverWin()
    {
        const Comparison comparison = comparisonOf({{missing, 7, 9}});
        QCOMPARE(pickRun(comparison, 0, 0, SeedPick::Worst), 1);
        QCOMPARE(pickRun(comparison, 0, 0, SeedPick::Best), 2);
    }
};

SOUNDCHECK_TEST(SeedPicksTest)
#include "seed_picks_test.moc"
