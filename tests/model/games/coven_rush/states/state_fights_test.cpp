#include "tests/model/games/coven_rush/states/state_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::states;

namespace {

/// Home's legend lies at the origin.
const KnobValues homeLegend{{"home.legend", true}, {"home.legendDistance", 0.0}};
const KnobValues legendsEverywhere{{"legends.share", 1.0}, {"legends.lairDistance", 0.0}};

double legendHealth(const Stage& stage)
{
    return fromMillionths(stage.state.happyLegends.front().health);
}

} // namespace

class StateFightsTest : public QObject {
    Q_OBJECT

private slots:
    void defendersStrikeFirstAndWoundsPersist()
    {
        Stage stage;
        const Handle adult = stage.addLeashed(stage.kind(0), Adult);
        const Handle young = stage.addEnraged(stage.kind(1), Young, {30, 0});
        // 60 hp at 7 a step is nine steps, in the last of which it does not strike back.
        QCOMPARE(stage.playUntil([&] { return stage.creature(young).lot == Lot::Gone; }), 9);
        QVERIFY_NEAR(stage.position(young).x, 30, 1e-9);
        stage.play(500);
        QCOMPARE(stage.health(adult), 120 - 8 * 4);
        QVERIFY_NEAR(defenceValue(stage.run.rules, stage.state), std::sqrt(88 * 7), 1e-5);
    }

    void aFightBeginsAtTheGuardRadiusAndDelaysTheMarch()
    {
        Stage stage;
        const Handle baby = stage.addLeashed(stage.kind(0), Baby);
        const Handle adult = stage.addEnraged(stage.kind(1), Adult, {50, 0});
        stage.play(10);
        QCOMPARE(stage.health(baby), 30);
        // The baby soaks five steps of 7. Thirty more bring the adult into reach of home.
        stage.play(5);
        QCOMPARE(stage.creature(baby).lot, Lot::Gone);
        QVERIFY_NEAR(stage.position(adult).x, 40, 1e-9);
        QCOMPARE(stage.playUntil([&] { return stage.soundsystemHealth(0) < 8000; }), 31);
    }

    void oneThatIsFightingDoesNotStrike()
    {
        Stage stage;
        stage.addLeashed(stage.kind(0), Baby);
        stage.addEnraged(stage.kind(1), Adult, {0, 0});
        stage.play(8);
        QCOMPARE(stage.soundsystemHealth(0), 8000 - 3 * 7);
    }

    void aPoolFallsOnTheOldestAndSpillsOver()
    {
        Stage stage({{"levels.dps.adult", 35.0}});
        stage.addLeashed(stage.kind(0), Adult);
        stage.addLeashed(stage.kind(0), Adult);
        const Handle older = stage.addEnraged(stage.kind(1), Young, {39, 0});
        const Handle younger = stage.addEnraged(stage.kind(1), Young, {20, 0});
        stage.play(1);
        QCOMPARE(stage.creature(older).lot, Lot::Gone);
        QCOMPARE(stage.health(younger), 50);
    }

    void eachSpeciesSkipsItsOwnKind()
    {
        Stage stage;
        const Handle ourFirst = stage.addLeashed(stage.kind(0), Adult);
        const Handle ourSecond = stage.addLeashed(stage.kind(1), Young);
        const Handle theirs = stage.addEnraged(stage.kind(0), Adult, {30, 0});
        stage.play(1);
        QCOMPARE(stage.health(theirs), 120 - 4);
        QCOMPARE(stage.health(ourFirst), 120);
        QCOMPARE(stage.health(ourSecond), 60 - 7);
    }

    void kinWalkPastUnlessTheRuleIsOff()
    {
        for (const bool rule : {true, false}) {
            Stage stage({{"states.ownKind", rule}});
            const int area = stage.kind(0);
            const Point site = stage.run.forest.area(area).site;
            const Handle happy = stage.addHappy(area, Adult);
            const Handle kin = stage.addEnraged(area, Adult, site);
            stage.play(2);
            QCOMPARE(stage.health(happy), rule ? 120 : 106);
            QVERIFY_NEAR(distance(stage.position(kin), site), rule ? 2 : 0, 1e-9);
        }
    }

    void anEnragedCreatureJoinsOnlyTheFirstFight()
    {
        Stage stage(overlaid(homeLegend, {{"legends.attack.damage", 0.0}}));
        const Handle ours = stage.addLeashed(stage.kind(0), Adult);
        const Handle theirs = stage.addEnraged(stage.kind(1), Adult, {30, 0});
        stage.play(3);
        QCOMPARE(legendHealth(stage), 480 - 3 * 7);
        QCOMPARE(stage.health(ours), 120);
        QCOMPARE(stage.health(theirs), 120);
    }

    void aHappyLegendHealsOnlyWhenLeftAlone()
    {
        Stage stage(overlaid(homeLegend, {{"legends.attack.damage", 40.0}}));
        stage.addEnraged(stage.kind(0), Adult, {30, 0});
        stage.play(31); // Shots at 0, 15 and 30 s.
        QVERIFY(stage.state.enraged.empty());
        QCOMPARE(legendHealth(stage), 480 - 31 * 7);
        stage.play(10);
        QCOMPARE(legendHealth(stage), 480 - 31 * 7 + 10 * 4);
        stage.play(120);
        QCOMPARE(legendHealth(stage), 480);
    }

    void aWornDownLegendSleeps()
    {
        Stage stage(overlaid(homeLegend, {{"states.legendDefence", 0.25}}));
        stage.addEnraged(stage.kind(0), Adult, {30, 0});
        QCOMPARE(stage.playUntil([&] { return stage.state.happyLegends.empty(); }), 18);
        QCOMPARE(stage.state.areas[stage.run.forest.home()].mood, Mood::Asleep);
    }

    void aShotHitsTheOldestInRangeButNeverItsOwnKind()
    {
        Stage stage(overlaid(homeLegend, {{"creatureSpeed", 0.0}}));
        const Handle kin = stage.addEnraged(stage.run.forest.home(), Young, {100, 0});
        const Handle far = stage.addEnraged(stage.kind(0), Young, {421, 0});
        std::vector<Handle> others;
        for (const double x : {420, 300, 200, 100}) {
            others.push_back(stage.addEnraged(stage.kind(0), Young, {x, 0}));
        }
        stage.play(16);
        for (const Handle spared : {kin, far, others[3]}) {
            QCOMPARE(stage.health(spared), 60);
        }
        for (const Handle hit : {others[0], others[1], others[2]}) {
            QCOMPARE(stage.health(hit), 40);
        }
    }

    void theWaitStartsOnlyWithAHit()
    {
        Stage stage(homeLegend);
        const Handle young = stage.addEnraged(stage.kind(0), Young, {427, 0});
        QCOMPARE(stage.playUntil([&] { return stage.health(young) < 60; }), 8);
        QCOMPARE(stage.playUntil([&] { return stage.health(young) < 50; }), 15);
    }

    void aLegendWithoutKinGrowsRestlessAndThenAngry()
    {
        Stage stage(legendsEverywhere);
        const AreaLife& area = stage.state.areas[stage.kind(0)];
        stage.play(60);
        QCOMPARE(area.mood, Mood::Restless);
        stage.play(1);
        QCOMPARE(area.mood, Mood::Angry);
        stage.addHappy(stage.kind(0), Baby);
        stage.play(10);
        QCOMPARE(area.mood, Mood::Angry);

        makeLegendHappy(stage.run, stage.kind(0));
        QCOMPARE(area.mood, Mood::Happy);
        QCOMPARE(std::ranges::count(stage.state.angryLegends, stage.kind(0), &AngryLegend::area),
                 0);
    }

    void kinCalmARestlessLegendWhereverTheyAreUnlessLeashed()
    {
        Stage stage(legendsEverywhere);
        stage.play(30);
        stage.addHappy(stage.kind(0), Baby);
        stage.addEnraged(stage.kind(1), Young, {0, 5000});
        stage.addLeashed(stage.kind(2), Young);
        stage.play(100);
        QCOMPARE(stage.state.areas[stage.kind(0)].mood, Mood::Asleep);
        QCOMPARE(stage.state.areas[stage.kind(1)].mood, Mood::Asleep);
        QCOMPARE(stage.state.areas[stage.kind(2)].mood, Mood::Angry);
    }

    void anArmyOfItsKindNearbyCountsAsKin()
    {
        for (const double away : {83, 85}) {
            Stage stage(legendsEverywhere);
            const int area = stage.kind(0);
            stage.addLeashed(area, Young);
            stage.state.army.position = stage.run.forest.area(area).site + Point{away, 0};
            stage.state.witch.position = stage.state.army.position;
            stage.play(10);
            QCOMPARE(stage.state.areas[area].mood, away < 84 ? Mood::Asleep : Mood::Restless);
        }
    }

    void anAngryLegendShootsOnlyTheArmy()
    {
        Stage stage(overlaid(legendsEverywhere, {{"legends.attack.range", 5.0}}));
        const int area = stage.kind(0);
        stage.play(61);
        const Handle kin = stage.addLeashed(area, Young);
        const Handle other = stage.addLeashed(stage.kind(1), Young);
        const Handle happy = stage.addHappy(area, Young);
        stage.state.witch.position = stage.run.forest.area(area).site;
        stage.state.army.position = stage.state.witch.position;
        stage.play(31);
        QCOMPARE(stage.health(other), 30);
        QCOMPARE(stage.health(kin), 60);
        QCOMPARE(stage.health(happy), 60);
    }

    void aLairIsAtItsSetDistanceOrTheFarthestOfNinePoints()
    {
        const Stage near;
        const Stage far({{"legends.lair", std::string("farthest")}});
        const Forest& forest = near.run.forest;
        double total = 0;
        for (int nth = 0; nth < 20; ++nth) {
            const int area = near.kind(nth);
            const Point site = forest.area(area).site;
            QVERIFY_NEAR(distance(lairOf(near.run.rules, forest, 1, area), site), 0.4 * 168, 1e-9);
            total += distance(lairOf(far.run.rules, forest, 1, area), site);
        }
        // One random point of a disc of 0.75 areas is 0.5 areas out on average, and less in an
        // area.
        QVERIFY(total / 20 > 0.55 * 168);
    }

    void oneBeatenNearHerLiesDazedForATime()
    {
        for (const double radius : {29, 30}) {
            Stage stage({{"states.dazedTime", 20.0}, {"states.dazeRadius", radius}});
            stage.addLeashed(stage.kind(0), Adult);
            const Handle young = stage.addEnraged(stage.kind(1), Young, {30, 0});
            stage.play(9);
            QCOMPARE(stage.creature(young).lot, radius == 30 ? Lot::Dazed : Lot::Gone);
            QCOMPARE(stage.playUntil([&] { return stage.creature(young).lot == Lot::Gone; }),
                     radius == 30 ? 20 : 0);
        }
    }

    void aLocalFightIsWonOrLost()
    {
        for (const Level defender : {Young, Adult}) {
            Stage stage({{"boot.time", 0.0},
                         {"party.interval", 100.0},
                         {"states.ownKind", false},
                         {"population.start.young", 2.0},
                         {"sim.startSpread", 0.0},
                         {"levels.dps.adult", 20.0}});
            const AreaLife& area = stage.state.areas[stage.nextArea()];
            stage.addHappy(stage.nextArea(), defender);
            stage.play(101);
            QCOMPARE(area.localFight, LocalFight::Open);
            stage.play(30);
            QCOMPARE(area.localFight, defender == Adult ? LocalFight::Won : LocalFight::Lost);
        }
    }
};

SOUNDCHECK_TEST(StateFightsTest)
#include "state_fights_test.moc"
