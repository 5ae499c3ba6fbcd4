#include "model/games/coven_rush/siege/bot_habits.h"
#include "model/games/coven_rush/siege/engine.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/lab/running/lab.h"
#include "model/lab/wording.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;
using namespace soundcheck::siege;

namespace {

KnobValues playedBy(const char* player, const KnobValues& knobs = {})
{
    return overlaid(knobs, siegeModel().describe().player(player).knobs);
}

/// One run of hers, to be stepped through.
struct SkilledRun {
    explicit SkilledRun(const KnobValues& knobs = {}, int seed = 0)
        : schedule(siegeModel().specFor(playedBy("skilled", knobs))),
          engine(schedule, nthSeed(seed)),
          state(engine.start())
    {
    }

    void playTo(double seconds) { engine.advance(state, stepsIn(seconds, 0.5)); }

    RuleSchedule schedule;
    Engine engine;
    State state;
};

std::vector<double> skillGaps(const KnobValues& knobs)
{
    const auto batches = Lab{.jobs = 1}.run({{&siegeModel(), playedBy("skilled", knobs), {100}},
                                             {&siegeModel(), playedBy("idle", knobs), {100}}});
    std::vector<double> gaps = batches[0]->column(0);
    std::ranges::transform(gaps, batches[1]->column(0), gaps.begin(), std::minus{});
    return gaps;
}

int legendsAbroad(const State& state)
{
    std::ptrdiff_t legends = 0;
    for (const Soundsystem& soundsystem : state.soundsystems) {
        legends += std::ranges::count(state.packsAt(soundsystem), Legend, &Pack::level);
    }
    return static_cast<int>(legends);
}

} // namespace

class SkilledPlayerTest : public QObject {
    Q_OBJECT

private slots:
    void sheIsShownFirstAndStandsForTheSkilledBot()
    {
        const std::string& shown = siegeModel().describe().showcasePlayer;
        QCOMPARE(shown, "skilled");
        QCOMPARE(covenRush().authorityPlayers.at(shown),
                 covenRush().authority->describe().showcasePlayer);
    }

    void thoseThatSheWinsDoNotBesiege()
    {
        SkilledRun run({{"population.start.young", 3.0}});
        run.playTo(500);
        const Context context = run.engine.firstContext();
        QVERIFY(run.state.recruiter.won.size() > 3);
        QVERIFY(run.state.player.value > 0);
        for (const auto& [area, won] : run.state.recruiter.won) {
            std::vector<Pack> packs;
            muster(context, run.state, area, 0, packs);
            QCOMPARE(std::ssize(packs), 3 - won[Young]);
            const int spared = context.forest.area(area).hasLegend ? 0 : 1;
            QVERIFY(won[Baby] + won[Young] <= 3 + habits::babiesInArea - spared);
        }
    }

    void shePostsGuardsAtTheWavesSoundsystem()
    {
        SkilledRun run({{"leash.runSpeed", 12.0}, {"combat.marchMult", 0.0}});
        run.playTo(640);
        const Soundsystem& first = run.state.soundsystems.at(1);
        QVERIFY(first.garrison > 0);
        QVERIFY(run.state.player.position == first.position);
        QCOMPARE(run.state.player.value, first.garrison + run.state.recruiter.posse);
    }

    void aLegendSleepsUntilItsSoundsystemFalls()
    {
        SkilledRun run({{"legends.share", 1.0}});
        const auto fallen = [&] {
            return std::ssize(run.state.soundsystems) - std::ssize(run.state.standing);
        };
        for (int minute = 1; run.state.ending == Ending::None; ++minute) {
            const bool hasHome = run.state.soundsystems[0].fallsAt > run.state.now;
            QCOMPARE(legendsAbroad(run.state), fallen() - (hasHome ? 0 : 1));
            run.playTo(60 * minute);
        }
        QVERIFY(fallen() > 5);
    }

    void pausingChangesNothing()
    {
        for (int seed = 0; seed < 6; ++seed) {
            const KnobValues knobs{{"sim.happyChance", 0.1 * seed},
                                   {"sim.lossPenalty", seed % 2 == 0},
                                   {"sim.maxWaves", 20.0}};
            SkilledRun whole(knobs, seed);
            SkilledRun paused(knobs, seed);
            whole.playTo(1e6);
            while (paused.state.ending == Ending::None) {
                paused.engine.advance(paused.state, paused.state.now + 7);
            }
            QCOMPARE(paused.state.now, whole.state.now);
            QVERIFY(paused.state.waveTallies == whole.state.waveTallies);
        }
    }

    /// The directions are the full rules' own, on changes that she was fitted to.
    void theGapMovesAsTheBotsDoes_data()
    {
        QTest::addColumn<double>("value");
        QTest::addColumn<bool>("widens");
        QTest::newRow("combat.soundsystemHealth") << 1500.0 << false;
        QTest::newRow("population.growth.perWave") << 0.8 << false;
        QTest::newRow("party.interval") << 380.0 << true;
        QTest::newRow("leash.runSpeed") << 6.0 << true;
    }

    void theGapMovesAsTheBotsDoes()
    {
        QFETCH(const double, value);
        QFETCH(const bool, widens);
        const Difference change =
            pairedDifference(skillGaps({}), skillGaps({{QTest::currentDataTag(), value}}));
        QVERIFY(isClear(change));
        QCOMPARE(change.mean > 0, widens);
    }

    void aKnobOfTheGrowingPlayersSaysWhyItDoesNothing()
    {
        const KnobValues growing = playedBy("skilled", {{"player.growth", 9.0}});
        const auto minutesOf = [](const KnobValues& knobs) {
            return siegeModel().run(siegeModel().specFor(knobs)).metrics[0];
        };
        QCOMPARE(minutesOf(growing), minutesOf(playedBy("skilled")));
        QVERIFY_CONTAINS(siegeModel().whyIdentical(playedBy("skilled"), growing),
                         "player.style is bot");
    }
};

SOUNDCHECK_TEST(SkilledPlayerTest)
#include "skilled_player_test.moc"
