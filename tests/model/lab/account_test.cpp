#include "model/api/replay.h"
#include "model/base/text.h"
#include "model/lab/watching/divergence.h"
#include "tests/support/checks.h"
#include "tests/support/scripted_replay.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

/// As the workbench is told them.
std::vector<Event> told(std::vector<ForestEvent> events)
{
    return ScriptedReplay(std::move(events)).events();
}

} // namespace

class AccountTest : public QObject {
    Q_OBJECT

private slots:
    void tellsWhichSiegesMergedAndWhen()
    {
        const std::vector<std::string> expected{
            "Lost at 10:00, in wave 2, after 3 falls and 1 merger of sieges.",
            "The area 13 fell first, at 3:20, in wave 2, to a siege of F 46.",
            "At 3:20 the besiegers of the area 13 (F 46) marched to join the siege of the area 11, "
            "making F 86.",
            "Home fell last, at 10:00, in wave 2, to a siege of F 86.",
        };
        const ScriptedReplay replay(shortRun(200));
        QCOMPARE(QString::fromStdString(join(replay.account(), "\n")),
                 QString::fromStdString(join(expected, "\n")));
    }

    void aCappedRunIsNotCalledLost()
    {
        const ScriptedReplay replay({{.time = 60, .area = 13, .wave = 1},
                                     {.time = 90, .kind = ForestEventKind::End, .wave = 1}},
                                    true);
        QCOMPARE(replay.account(),
                 std::vector<std::string>{
                     "Still going at the cap at 1:30, in wave 1. No soundsystem fell."});
    }

    void tellsOnlyTheLargestMerges()
    {
        std::vector<ForestEvent> events;
        for (const double value : {10, 500, 20, 300, 400}) {
            events.push_back({.time = 60.0 * static_cast<double>(events.size() + 1),
                              .kind = ForestEventKind::Merge,
                              .area = 1,
                              .fromArea = 2,
                              .value = value,
                              .joined = 1000});
        }
        const std::vector<std::string> account = ScriptedReplay(events).account();
        QCOMPARE(account.size(), 4U);
        QVERIFY_CONTAINS(account[1], "(F 500)");
        QVERIFY_CONTAINS(account[2], "(F 300)");
        QVERIFY_CONTAINS(account[3], "(F 400)");
    }

    void tellsThePointOfNoReturn()
    {
        std::vector<ForestEvent> events = shortRun();
        events.insert(events.end() - 2, {.time = 450, .kind = ForestEventKind::NoReturn});
        QVERIFY_CONTAINS(join(ScriptedReplay(events).account(), " "),
                         "no return came at 7:30, 2.5 minutes before the end");
    }

    void theThickIsDuringAMarchWhileSeveralStand()
    {
        const double thick = ScriptedReplay(shortRun()).thickOfRun();
        QVERIFY(thick > 200.5 && thick < 400);
    }

    void equalRunsNeverDiverge()
    {
        std::vector<ForestEvent> branched = shortRun();
        branched.insert(branched.begin() + 1, {.time = 90, .kind = ForestEventKind::Branch});
        QVERIFY(!firstDivergence(told(shortRun()), told(branched)));
    }

    void theEarlierEventIsTheDivergence()
    {
        const auto divergence = firstDivergence(told(shortRun(150)), told(shortRun(300)));
        QCOMPARE(divergence->run, 0);
        QCOMPARE(divergence->event.time, 150);
        QCOMPARE(firstDivergence(told(shortRun(300)), told(shortRun(150)))->run, 1);
    }

    void aSmallerWaveAtTheSameTimeDiverges()
    {
        std::vector<ForestEvent> smaller = shortRun();
        smaller[1].count = 2;
        QCOMPARE(firstDivergence(told(shortRun()), told(smaller))->event, told(smaller)[1]);
    }

    void aRunThatGoesOnDiverges()
    {
        std::vector<ForestEvent> cutShort = shortRun();
        cutShort.resize(2);
        QCOMPARE(firstDivergence(told(shortRun()), told(cutShort))->event, told(shortRun())[2]);
    }

    void ofManyRunsTheEarliestCounts()
    {
        const ScriptedReplay baseline(shortRun(300));
        const ScriptedReplay later(shortRun(250));
        const ScriptedReplay earlier(shortRun(150));
        const auto divergence = firstDivergence({&baseline, &later, &earlier});
        QCOMPARE(divergence->run, 2);
        QCOMPARE(divergence->event.time, 150);
    }
};

SOUNDCHECK_TEST(AccountTest)
#include "account_test.moc"
