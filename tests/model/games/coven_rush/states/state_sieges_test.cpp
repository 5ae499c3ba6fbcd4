#include "tests/model/games/coven_rush/states/state_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::states;

namespace {

constexpr int home = 0;

const KnobValues quickWaves{{"boot.time", 0.0}, {"party.interval", 100.0}};

bool holds(std::string_view metric, const TracePoint& point)
{
    return std::ranges::find(allSignals(), metric, &Signal::metric)->holds(point);
}

bool hasFired(const Stage& stage, std::string_view metric)
{
    const auto signal = std::ranges::find(allSignals(), metric, &Signal::metric);
    return stage.state.tally.signalAt[signal - allSignals().begin()].has_value();
}

} // namespace

class StateSiegesTest : public QObject {
    Q_OBJECT

private slots:
    void aWaveEnragesTheWildYoungAndAdultsOnly()
    {
        Stage stage(overlaid(quickWaves, {{"population.start.babies", 1.0},
                                          {"population.start.young", 2.0},
                                          {"population.start.adults", 1.0}}));
        const int area = stage.nextArea();
        const Handle happy = stage.addHappy(area, Adult);
        stage.play(100);
        QVERIFY(stage.state.enraged.empty());

        stage.play(1);
        QCOMPARE(stage.state.enraged.size(), 3U);
        QCOMPARE(stage.state.areas[area].wild.size(), 1U);
        QCOMPARE(stage.state.areas[area].wild[0].level, Baby);
        QCOMPARE(stage.creature(happy).lot, Lot::Happy);
        QVERIFY_NEAR(enragedValue(stage.state), 2 * std::sqrt(240) + std::sqrt(840), 1e-5);
        QVERIFY(findGuard(stage.state, area)->lookout.centre() == stage.run.forest.area(area).spot);
    }

    void anAreaGrowsUpToTheWaveThatWakesIt()
    {
        Stage stage(overlaid(quickWaves, {{"population.growth.on", true},
                                          {"population.growth.perWave", 1.0},
                                          {"population.growth.weights.young", 0.0},
                                          {"population.growth.weights.adult", 0.0}}));
        const int first = stage.nextArea();
        stage.play(301);
        QCOMPARE(stage.state.areas[first].wild.size(), 1U);
        QCOMPARE(stage.state.areas[stage.nextArea()].wild.size(), 3U);
        QVERIFY(stage.state.areas[stage.run.forest.home()].wild.empty());
    }

    void theWaveCapStopsTheRunAsItsLastWaveEnds()
    {
        Stage stage(overlaid(quickWaves, {{"sim.maxWaves", 2.0}}));
        stage.play(1000);
        QCOMPARE(stage.state.ending, Ending::WaveCap);
        QCOMPARE(stage.state.now, 300);
    }

    void aMarcherWalksToItsReachAndThenStrikes()
    {
        Stage stage;
        const Handle young = stage.addEnraged(stage.kind(0), Young, {110, 0});
        stage.play(100);
        QVERIFY_NEAR(stage.position(young).x, 10, 1e-9);
        QCOMPARE(stage.soundsystemHealth(home), 8000);
        stage.play(3);
        QCOMPARE(stage.soundsystemHealth(home), 8000 - 3 * 4);
    }

    void aStalledMarcherCountsButNeverStrikes()
    {
        Stage stage({{"sim.stallChance", 1.0}});
        stage.addEnraged(stage.kind(0), Adult, {20, 0});
        stage.addEnraged(stage.kind(0), Young, {5, 0}); // In reach already, so it cannot stall.
        stage.play(50);
        QCOMPARE(stage.soundsystemHealth(home), 8000 - 50 * 4);
        QCOMPARE(stage.state.soundsystems[home].siegeCount, 2);
    }

    void aRavenStrikesFromFourFifthsOfItsRange()
    {
        Stage stage({{"reach.rule", std::string("species")}});
        const auto& areas = stage.run.forest.areas();
        const auto ravens = std::ranges::find_if(
            areas, [](const Area& area) { return allSpecies[area.species].name == "raven"; });
        const Handle raven = stage.addEnraged(ravens - areas.begin(), Adult, {100, 0});
        stage.play(100);
        QVERIFY_NEAR(stage.position(raven).x, 0.8 * 40 + 9, 1e-9);
    }

    void eachPicksTheSoundsystemNearestToItselfAndMarchesOn()
    {
        Stage stage({{"combat.soundsystemHealth", 70.0}});
        const int near = stage.addSoundsystem(stage.kind(0), {200, 0});
        const int far = stage.addSoundsystem(stage.kind(1), {300, 0});
        const Handle stray = stage.addEnraged(stage.kind(0), Young, {90, 0});
        const Handle adult = stage.addEnraged(stage.kind(0), Adult, {201, 0});
        QCOMPARE(stage.creature(stray).target, home);

        stage.play(10);
        QCOMPARE(stage.state.soundsystems[near].fellAt, 10);
        QCOMPARE(stage.creature(adult).target, far);
        stage.play(5);
        QVERIFY_NEAR(stage.position(adult).x, 206, 1e-9);
    }

    void aFallBringsTheNextWaveForwardUnlessItIsHomes()
    {
        Stage stage(
            overlaid(quickWaves, {{"combat.soundsystemHealth", 7.0}, {"combat.homeHealth", 7.0}}));
        const auto nextWave = [&] { return stage.state.clock.nextWaveStep(stage.run.rules.waves); };
        for (int nth = 0; nth < 3; ++nth) {
            stage.addSoundsystem(stage.kind(nth), {1000.0 * (nth + 1), 0});
        }
        stage.addEnraged(stage.kind(0), Adult, {0, 0});
        stage.play(1);
        QCOMPARE(nextWave(), 100);

        stage.addEnraged(stage.kind(0), Adult, {1000, 0});
        stage.play(1);
        QCOMPARE(nextWave(), 40);

        stage.addEnraged(stage.kind(0), Adult, {2000, 0});
        stage.play(1);
        QCOMPARE(nextWave(), 3); // Less than the penalty was left.
    }

    void theRunIsLostWhenNothingStands()
    {
        Stage stage({{"combat.homeHealth", 70.0}});
        stage.addEnraged(stage.kind(0), Adult, {0, 0});
        stage.play(100);
        QCOMPARE(stage.state.ending, Ending::Lost);
        QCOMPARE(stage.state.now, 10);
    }

    void theLastStandHurriesMarchesAndBlowsForGood()
    {
        Stage stage({{"states.hurryAt", 0.5},
                     {"states.hurryFactor", 3.0},
                     {"states.hurryFromWave", 0.0},
                     {"combat.soundsystemHealth", 70.0}});
        stage.addSoundsystem(stage.kind(0), {1000, 0});
        stage.addEnraged(stage.kind(0), Adult, {1000, 0});
        stage.addEnraged(stage.kind(1), Young, {0, 0});
        const Handle marcher = stage.addEnraged(stage.kind(1), Young, {0, 200});
        stage.play(10);
        QVERIFY(stage.state.lastStand);

        stage.addSoundsystem(stage.kind(2), {5000, 0});
        stage.play(5);
        QVERIFY_NEAR(stage.position(marcher).z, 200 - 10 - 5 * 3, 1e-9);
        QCOMPARE(stage.soundsystemHealth(home), 8000 - 10 * 4 - 5 * 12);
    }

    void theLastStandWaitsForWaveThree()
    {
        Stage stage(overlaid(quickWaves, {{"states.hurryAt", 1.0}}));
        QCOMPARE(stage.playUntil([&] { return stage.state.lastStand; }), 301);
    }

    void theWorldKnobsScaleEnemiesOnly()
    {
        Stage stage({{"world.enabled", true}, {"world.enemySpeedMult", 2.0}});
        const Handle enemy = stage.addEnraged(stage.kind(0), Adult, {500, 0});
        const Handle ally = stage.addHappy(stage.kind(1), Adult);
        stage.play(10);
        QCOMPARE(stage.health(enemy), 60);
        QCOMPARE(stage.creature(enemy).dps, 5.25);
        QVERIFY_NEAR(stage.position(enemy).x, 480, 1e-9);
        QCOMPARE(stage.health(ally), 120);
    }

    void eachSignalHasItsThreshold()
    {
        QVERIFY(holds("signalHalf", {.standing = 2, .peak = 4}));
        QVERIFY(!holds("signalHalf", {.standing = 2, .peak = 3}));
        QVERIFY(!holds("signalHalf", {.standing = 1, .peak = 2}));
        QVERIFY(holds("signalQuarter", {.standing = 2, .peak = 8}));
        QVERIFY(!holds("signalQuarter", {.standing = 2, .peak = 7}));
        QVERIFY(holds("signalOneLeft", {.standing = 1, .peak = 3}));
        QVERIFY(!holds("signalOneLeft", {.standing = 1, .peak = 2}));
        QVERIFY(holds("signalTwice", {.enraged = 101, .defence = 50}));
        QVERIFY(!holds("signalTwice", {.enraged = 100, .defence = 0}));
        QVERIFY(holds("signalFourTimes", {.enraged = 201, .defence = 50}));
        QVERIFY(!holds("signalFourTimes", {.enraged = 200, .defence = 50}));
        QVERIFY(holds("signalThinned", {.standing = 2, .peak = 4, .enragedAtHome = 1}));
        QVERIFY(!holds("signalThinned", {.standing = 3, .peak = 4, .enragedAtHome = 1}));
        QVERIFY(holds("signalHomeHurt", {.homeHealthShare = 0.49}));
        QVERIFY(!holds("signalHomeHurt", {.homeHealthShare = 0.5}));
    }

    void homeIsUndefendedIfItsDefendersAreAllKinOfTheAttackers()
    {
        for (const int defenders : {0, 1}) {
            Stage stage;
            stage.addLeashed(stage.kind(defenders), Adult);
            stage.addEnraged(stage.kind(0), Young, {65, 0});
            stage.play(10);
            QVERIFY(!hasFired(stage, "signalUndefended"));
            stage.play(1);
            QCOMPARE(hasFired(stage, "signalUndefended"), defenders == 0);
        }
    }
};

SOUNDCHECK_TEST(StateSiegesTest)
#include "state_sieges_test.moc"
