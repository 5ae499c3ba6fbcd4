#include "model/api/run_spec.h"
#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/model/games/coven_rush/full/rules_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::full;

namespace {

using Ground = RulesStage::Ground;

const KnobValues quiet{{"naps.on", false}, {"party.interval", 30000.0}, {"legends.share", 0.0}};
const Target witchTarget{Target::Witch};

Target at(Handle handle)
{
    return {Target::Creature, handle};
}

/// A bare forest, and the middle of one of its areas.
struct Clearing : RulesStage {
    explicit Clearing(const KnobValues& knobs = {})
        : RulesStage(overlaid(quiet, knobs), Ground::Bare)
    {
    }

    Point off(double metres) const { return siteOf(area) + Point{metres, 0}; }
    /// The place east of the middle that is so far beyond the area's edge.
    Point beyond(double metres) const
    {
        double away = 0;
        while (grounds.beyondEdge(area, off(away)) < metres) {
            ++away;
        }
        return off(away);
    }
    int berries() const
    {
        return static_cast<int>(state.bushes.size() -
                                std::ranges::count(state.bushes, Fruit::None));
    }

    int area = roomyArea();
};

} // namespace

class GameForestTest : public QObject {
    Q_OBJECT

private slots:
    void outsideItsAreaACreatureNoticesHerOnlyWithinItsRange()
    {
        for (const double metres : {1.5, 8.0}) {
            RulesStage stage({{"naps.on", false}}, RulesStage::Ground::Bare);
            const Point site = stage.siteOf(stage.roomyArea());
            const Handle wolf = stage.enraged("wolf", Young, site + Point{metres, 0});
            stage[wolf].area = stage.grounds.forest().home();
            stage.putWitch(site);
            QCOMPARE(stage.until([&] { return stage[wolf].target.kind == Target::Witch; }, 0.6) >=
                         0,
                     metres < 2);
        }
    }

    void aRuneIsTakenFromFartherThanASigil()
    {
        RulesStage stage;
        const Handle fox = stage.pinned(stage.happy("fox", Baby, {3, 0}));
        const Handle owl = stage.pinned(stage.guard("owl", Baby, {-3, 0}));
        stage.play(2);
        stage.step({.collect = true});
        QVERIFY(stage[fox].isCarried());
        stage.step({.sigil = true});
        QVERIFY(stage[owl].parked);
    }

    void beforeRunesASecondMeterLeashed()
    {
        for (const bool again : {false, true}) {
            RulesStage stage(KnobValues{{"leash.by", std::string(again ? "again" : "pickup")}});
            const Handle fox = stage.pinned(stage.wild("fox", Baby, {10, 0}));
            stage.play(8, {.aim = {10, 0}, .fire = true});
            QCOMPARE(stage[fox].standing, again ? Standing::Leashed : Standing::Happy);
            QCOMPARE(stage.state.tally.lettersLanded, again ? 8 : 4);
        }
    }

    void theWildSeeHerAnywhereInTheirAreaAndGiveUpWhenSheRises()
    {
        Clearing stage;
        const Handle fox = stage.wild("fox", Young, stage.off(-45));
        const Handle baby = stage.wild("fox", Baby, stage.off(0));
        stage.putWitch(stage.beyond(5));
        stage.play(1);
        QCOMPARE(stage[fox].target, Target{});
        stage.putWitch(stage.beyond(-5));
        stage.witch.endlessHits = true;
        stage.play(0.6);
        QCOMPARE(stage[fox].target, witchTarget);
        QCOMPARE(stage[baby].target, Target{});

        stage.until([&] { return stage.state.tally.hitsTaken > 0; }, 20);
        stage.play(1);
        stage.step({.toggleMode = true});
        QVERIFY(stage.until([&] { return stage[fox].retreating; }, 2) > 0);
        stage.until([&] { return !stage[fox].retreating; }, 10);
        // It stops at its first glance within 40 m.
        QVERIFY_NEAR(distance(stage[fox].position, stage.off(0)), 39.25, 0.75);
    }

    void theWildChaseOnlyThirtyMetresPastTheirEdge()
    {
        Clearing stage;
        const Handle fox = stage.wild("fox", Young, stage.beyond(-10));
        stage[fox].readyAt = farOff;
        stage.putWitch(stage.beyond(-2));
        stage.play(1);
        stage.putWitch(stage.beyond(25));
        stage.play(2);
        QCOMPARE(stage[fox].target, witchTarget);
        stage.putWitch(stage.beyond(35));
        stage.play(0.1);
        QCOMPARE(stage[fox].target, Target{});
    }

    void guardsFightNearTheirSigilAndTheCarriedOnlyDefend()
    {
        Clearing stage;
        stage.putWitch(stage.off(0));
        const Handle carried = stage.carried("bear", Adult, stage.off(3));
        const Handle guard = stage.guard("elk", Adult, stage.off(-3));
        const Handle fox = stage.pinned(stage.wild("fox", Young, stage.off(39)));
        stage.play(0.2);
        QCOMPARE(stage[guard].target, Target{});
        stage[fox].position = stage.off(33);
        stage.play(0.2);
        QCOMPARE(stage[guard].target, at(fox));
        QCOMPARE(stage[carried].target, Target{});
        stage[fox].target = witchTarget;
        stage.play(0.2);
        QCOMPARE(stage[carried].target, at(fox));
    }

    void aGuardStillOnItsWaySeesAFoeAtItsSigil()
    {
        Clearing stage;
        const Handle guard = stage.guard("elk", Adult, stage.off(-50));
        park(stage.run, stage[guard], stage.off(10));
        const Handle fox = stage.pinned(stage.wild("fox", Young, stage.off(45)));
        stage.play(0.2);
        QCOMPARE(stage[guard].target, at(fox));
    }

    void nobodyFightsItsOwnKindOrABaby()
    {
        Clearing stage;
        const Handle wild = stage.wild("fox", Adult, stage.off(0));
        const Handle kin = stage.guard("fox", Adult, stage.off(10));
        const Handle baby = stage.guard("owl", Baby, stage.off(-10));
        const Handle happy = stage.happy("owl", Adult, stage.off(-20));
        stage.play(10);
        for (const Handle handle : {wild, kin, baby, happy}) {
            QCOMPARE(stage.damageTo(handle), 0.0);
        }
    }

    void happyCreaturesDefendTheirAreaOnlyInCompany()
    {
        Clearing stage;
        const Handle happy = stage.happy("owl", Adult, stage.off(0));
        const Handle foe = stage.pinned(stage.enraged("fox", Adult, stage.off(-40)));
        stage.dismissWitch();
        stage.witch.area = noArea;
        stage.play(5);
        QCOMPARE(stage[happy].target, Target{});
        stage.guard("fox", Baby, stage.off(20));
        stage.play(1);
        QCOMPARE(stage[happy].target, at(foe));
    }

    void aBeatenWildCreatureLiesDazedAndCanStillBeWon()
    {
        Clearing stage;
        const Handle lost = stage.wild("fox", Young, stage.off(-20));
        const Handle won = stage.wild("fox", Young, stage.off(10));
        const Handle enraged = stage.enraged("fox", Young, stage.off(30));
        for (const Handle handle : {lost, won, enraged}) {
            strike(stage.run, at(handle), {.damage = 60}, {});
        }
        QVERIFY(stage[lost].standing == Standing::Dazed &&
                stage[enraged].standing == Standing::Gone);
        stage.putWitch(stage.off(0));
        QVERIFY_NEAR(stage.until([&] { return stage[lost].standing == Standing::Gone; }, 30,
                                 {.aim = {1, 0}, .fire = true}),
                     20, 0.02);
        QVERIFY(stage[won].standing == Standing::Happy);
        QCOMPARE(stage.state.tally.hitsTaken, 0);
    }

    void aNapperIsOutOfPlayUntilSheLands()
    {
        Clearing stage({{"naps.on", true}, {"naps.chance", 1.0}});
        const Handle fox = stage.wild("fox", Young, stage.off(0));
        stage.play(10);
        QVERIFY(stage[fox].napping && !takesLetters(stage.run, stage[fox]) &&
                !takesPart(stage.run, stage[fox]));
        stage.putWitch(stage.off(10));
        // It wakes 1.2 s after the glance at which it sees her.
        QVERIFY_NEAR(stage.until([&] { return !stage[fox].napping; }, 5), 1.3, 0.1);
    }

    void roamersAmbleWithinTheirOwnArea()
    {
        Clearing stage;
        const Handle fox = stage.wild("fox", Young, stage.off(0));
        double walked = 0;
        for (int second = 0; second < 900; ++second) {
            const Point before = stage[fox].position;
            stage.play(1);
            walked += distance(before, stage[fox].position);
            QVERIFY(stage.grounds.beyondEdge(stage.area, stage[fox].position) <= 0);
        }
        QVERIFY(walked > 0.5 * 900 && walked <= 0.6 * 900);
    }

    void aSiegeIsTheSameOnEitherClock_data()
    {
        QTest::addColumn<bool>("shortcuts");
        QTest::newRow("coarse") << true;
        QTest::newRow("fine") << false;
    }

    void aSiegeIsTheSameOnEitherClock()
    {
        QFETCH(bool, shortcuts);
        Clearing stage({{"sim.shortcuts", shortcuts}});
        const int index = raiseSoundsystem(stage.run, stage.area);
        const Soundsystem& soundsystem = stage.state.soundsystems[index];
        const Handle fox = stage.enraged("fox", Adult, soundsystem.position + Point{85, 0});
        // 45 m at 0.9, then 20.2 m at 18, then the wind-up.
        QVERIFY_NEAR(stage.until([&] { return soundsystem.health < 4000; }, 100), 51.67, 0.6);
        QCOMPARE(stage[fox].detail == Detail::Coarse, shortcuts);
        // 286 blows of 14, 2.55 s apart.
        QVERIFY_NEAR(stage.until([&] { return !soundsystem.stands(); }, 900), 285 * 2.55, 0.6);
        QVERIFY(stage.state.ending == Ending::Lost);
    }

    void aBesiegerLeavesOffForADefenderAndThenGoesBack()
    {
        Clearing stage;
        const int index = raiseSoundsystem(stage.run, stage.area);
        const Point spot = stage.state.soundsystems[index].position;
        const Handle bear = stage.enraged("bear", Adult, spot + Point{8, 0});
        stage.play(3);
        QCOMPARE(stage[bear].target, (Target{Target::Soundsystem, index}));
        const Handle guard = stage.guard("newt", Young, spot + Point{30, 0});
        QVERIFY(stage.until([&] { return stage[bear].target == at(guard); }, 3) > 0);
        QVERIFY(stage.until([&] { return stage[guard].standing == Standing::Gone; }, 60) > 0);
        stage.play(2);
        QCOMPARE(stage[bear].target, (Target{Target::Soundsystem, index}));
        QVERIFY(stage.state.parked.empty());
    }

    void aWaveEnragesTheGrownCheersTheBabiesAndAFallBringsTheNextSooner()
    {
        RulesStage stage({{"legends.share", 0.0}}, Ground::Whole);
        const int area = stage.state.order.upcoming().front();
        const std::vector<Handle> residents = stage.state.areas[area].wild;
        stage[residents[1]].affection = 0.5;
        QCOMPARE(stage.until([&] { return stage.state.clock.wave() == 1; }, 700),
                 600 + tickSeconds);
        QVERIFY(stage[residents[0]].standing == Standing::Happy);
        QVERIFY(stage[residents[1]].standing == Standing::Enraged);
        QCOMPARE(stage[residents[1]].affection, 0.0);

        stage[residents[1]].health = 7;
        stage.play(1);
        strikeSoundsystem(stage.run, stage.state.areas[area].soundsystem, 4000, 0);
        QVERIFY(stage[residents[0]].standing == Standing::Gone);
        QCOMPARE(stage[residents[1]].target, (Target{Target::Soundsystem, 0}));
        QCOMPARE(stage[residents[1]].health, 7.0);
        QCOMPARE(nextWaveAt(stage.run), ticks(840));

        const std::size_t before = stage.state.creatures.size();
        stage.until([&] { return stage.state.clock.wave() == 2; }, 300);
        QCOMPARE(stage.state.creatures.size() - before, stage.state.areas.size() - 2);
    }

    void anAreaHas45BushesAnd23To34Berries()
    {
        const Grounds grounds(assembleRules({}), nthSeed(3));
        const int areas = grounds.forest().areaCount() - 1;
        QCOMPARE(std::ssize(grounds.bushes()), 45 * areas);
        std::vector<int> crops(areas);
        for (const int bush : grounds.firstBerries()) {
            ++crops[bush / 45];
        }
        QCOMPARE(std::ranges::min(crops), 23);
        QVERIFY(std::ranges::max(crops) == 33 || std::ranges::max(crops) == 34);
    }

    void fourBerriesBuyEachLevelAndAnAdultEatsOnlyWhenHurt()
    {
        Clearing stage({{"berries.patch.bushes.min", 15.0}, {"berries.patch.bushes.max", 15.0}});
        std::fill_n(stage.state.bushes.begin(), 15, Fruit::Berry);
        stage.putWitch(stage.grounds.bushes().front());
        const Handle fox = stage.carried("fox", Baby, stage.witch.position);
        QVERIFY(stage.until([&] { return stage.state.tally.berries == 4; }, 60) > 0);
        const double wait = stage.until([&] { return stage[fox].level == Young; }, 10);
        QVERIFY(wait >= 2 && wait <= 4);
        QCOMPARE(stage[fox].health, 60.0);
        stage.play(120);
        QVERIFY(stage[fox].level == Adult);
        QCOMPARE(stage.state.tally.berries, 8);
        QCOMPARE(stage.berries(), 15);

        stage[fox].health = 5;
        stage.play(60);
        QCOMPARE(stage[fox].health, 120.0);
        QCOMPARE(stage.state.tally.berries, 9);
    }
};

SOUNDCHECK_TEST(GameForestTest)
#include "full_forest_test.moc"
