#include "model/games/coven_rush/full/rules/combat.h"
#include "tests/model/games/coven_rush/full/duel.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::full;

namespace {

/// The hits that she takes from the first charge or leap of an adult 20 m east of her.
int hitsFromFirstMove(const char* species, Point escape, const KnobValues& knobs = {})
{
    RulesStage stage(knobs);
    const Handle beast = stage.enraged(species, Adult, {20, 0});
    stage.until([&] { return stage[beast].moveReadyAt > 0; }, 5);
    const auto isOver = [&] {
        return stage[beast].phase == Phase::Free || stage[beast].phase == Phase::Braking;
    };
    stage.until(isOver, 10, {.move = escape});
    return stage.state.tally.hitsTaken;
}

const KnobValues shortCharges{{"fight.charge.reach", 1.0},     {"fight.charge.turn", 1.0},
                              {"fight.charge.brake", 1.0},     {"fight.charge.chase", 0.0},
                              {"fight.charge.contact", false}, {"fight.charge.miss", 0.0}};

} // namespace

class GameMovesTest : public QObject {
    Q_OBJECT

private slots:
    void aChaserSprintsInAndHoldsItsStandOff()
    {
        Duel duel("newt", Young, "elk", 80);
        duel[duel.attacker].readyAt = farOff;
        duel.play(2);
        QVERIFY_NEAR(length(duel[duel.attacker].velocity), 20, 1e-9);
        duel.play(4);
        QVERIFY_NEAR(duel.apart(), 2 + 1.7 + 0.85 * 12 - 0.3, 0.1);
        duel[duel.attacker].position = {4, 0};
        duel.play(0.5);
        QVERIFY_NEAR(duel[duel.attacker].velocity.x, 0.4 * 14, 0.01);
    }

    void aPackSurroundsItsTargetAndFoxesGoBehind()
    {
        const auto placesOf = [](const char* species) {
            Duel duel(species, Young, "elk", 25);
            const Handle mate = duel.wild(species, Young, {25, 5});
            duel[duel.attacker].readyAt = farOff;
            duel[mate].readyAt = farOff;
            duel.play(5.5);
            return std::array{duel[duel.attacker].position, duel[mate].position};
        };
        const auto wolves = placesOf("wolf");
        QVERIFY_NEAR(length(wolves[1]), 0.9 * 13.6, 0.3);
        QVERIFY(dot(unit(wolves[0]), unit(wolves[1])) < -0.95);
        const auto foxes = placesOf("fox");
        QVERIFY(foxes[0].x < -10 && foxes[1].x < -10);
    }

    void aDarterWithdrawsBetweenBlows()
    {
        Duel duel("hare", Adult, "elk", 15);
        duel.until([&] { return duel.damageTo(duel.victim) > 0; }, 5);
        duel.until([&] { return duel.state.world >= duel[duel.attacker].readyAt; }, 5);
        QVERIFY_NEAR(duel.apart(), 2.5 + 1.7 + 0.85 * 16 - 0.3 + 12, 1);
        QVERIFY(duel.untilPhase(Phase::WindingUp) > 0.4);
    }

    void shootersKeepToTheirBandAndSomeMoveRound()
    {
        for (const auto& [species, near, far, moves] : {std::tuple{"raven", 19.8, 32.4, true},
                                                        {"owl", 18.0, 30.0, true},
                                                        {"salamander", 10.0, 17.0, false}}) {
            Duel duel(species, Young, "elk", 6);
            duel[duel.attacker].readyAt = farOff;
            duel.play(5);
            QVERIFY(duel.apart() > near - 0.5 && duel.apart() < far + 1);
            QCOMPARE(length(duel[duel.attacker].velocity) > 3, moves);
        }
    }

    void aSwarmerCirclesItsTarget()
    {
        Duel duel("bat", Young, "elk", 6);
        duel[duel.attacker].readyAt = farOff;
        double turned = 0;
        for (int step = 0; step < 600; ++step) {
            const Point before = unit(duel[duel.attacker].position);
            duel.step();
            turned += dot(sideways(before), unit(duel[duel.attacker].position));
            QVERIFY_NEAR(duel.apart(), 1.3 * 4, 2);
        }
        QVERIFY(std::abs(turned) > fullTurn);
    }

    void aChargeHitsAllInItsLaneOnceAndRunsOn()
    {
        Duel duel("boar", Adult, "elk", 20);
        const Handle behind = duel.pinned(duel.guard("stag", Adult, {-8, 2}));
        const Handle aside = duel.pinned(duel.guard("stag", Adult, {-8, 9}));
        duel.untilPhase(Phase::Pawing);
        QVERIFY_NEAR(duel.untilPhase(Phase::Charging), 0.5, 2 * aStep);
        duel.untilPhase(Phase::Braking);
        QVERIFY_NEAR(duel[duel.attacker].stride, 30.8, 1e-9);
        QVERIFY_NEAR(duel.apart(), 16, 0.6);
        QCOMPARE(duel.damageTo(duel.victim), 14.0);
        QCOMPARE(duel.damageTo(behind), 14.0);
        QCOMPARE(duel.damageTo(aside), 0.0);
        QVERIFY_NEAR(duel.untilPhase(Phase::Free), (30.8 - 14) / 15, 2 * aStep);
    }

    void aChargeThatMissesLeavesItWinded()
    {
        Duel duel("boar", Adult, "elk", 20);
        duel.untilPhase(Phase::Charging);
        duel[duel.victim].position = {0, 15};
        QVERIFY(duel.untilPhase(Phase::Winded) > 0);
        QVERIFY_NEAR(duel.untilPhase(Phase::Free), 1.2, 2 * aStep);
        QCOMPARE(duel.damageTo(duel.victim), 0.0);
    }

    void walkingAwayEscapedOnlyTheShortCharge()
    {
        QCOMPARE(hitsFromFirstMove("boar", {-1, 0}), 1);
        QCOMPARE(hitsFromFirstMove("boar", {0, 1}), 0);
        QCOMPARE(hitsFromFirstMove("boar", {-1, 0}, shortCharges), 0);
        QCOMPARE(hitsFromFirstMove("boar", {}, shortCharges), 1);
    }

    void theRamBacksOffTheElkRunsFartherAndStagsGoTogether()
    {
        Duel ram("ram", Adult, "elk", 20);
        ram.untilPhase(Phase::Charging);
        QVERIFY_NEAR(ram.apart(), 20 + 3.5, 0.15);

        Duel elk("elk", Adult, "bear", 20);
        elk.untilPhase(Phase::Braking);
        QVERIFY_NEAR(elk.apart(), 32, 0.6);

        for (const auto& [species, together] : {std::pair{"stag", true}, {"boar", false}}) {
            Duel herd(species, Adult, "elk", 20);
            const Handle close = herd.wild(species, Adult, {0, 8});
            herd.untilPhase(Phase::Pawing);
            QCOMPARE(herd[close].phase == Phase::Pawing, together);
        }
    }

    void leapersJumpWithNoWindUpToWhereSheWillBe()
    {
        for (const auto& [lead, hits] : {std::pair{1.0, 1}, {0.0, 0}}) {
            RulesStage stage({{"fight.leap.lead", lead}});
            const Handle toad = stage.wild("toad", Young, {20, 0});
            stage.until([&] { return stage[toad].phase == Phase::Leaping; }, 1, {.move = {0, 1}});
            QVERIFY_NEAR(
                stage.until([&] { return stage[toad].phase == Phase::Free; }, 2, {.move = {0, 1}}),
                0.9, aStep);
            QCOMPARE(stage.state.tally.hitsTaken, hits);
        }
        Duel lynx("lynx", Young, "elk", 20);
        lynx.untilPhase(Phase::Leaping);
        QVERIFY_NEAR(lynx.untilPhase(Phase::Free), 0.45, aStep);
        QVERIFY_NEAR(lynx[lynx.attacker].position.x, -5, 0.1);
        QCOMPARE(lynx.damageTo(lynx.victim), 6.0);
    }

    void aShortPounceLandsBeforeItsTargetAndStillStrikes()
    {
        Duel lynx("lynx", Young, "elk", 20,
                  {{"fight.leap.through", -1.5}, {"fight.leap.contact", false}});
        lynx.untilPhase(Phase::Leaping);
        lynx.untilPhase(Phase::Free);
        QVERIFY_NEAR(lynx[lynx.attacker].position.x, 1.5, 0.3);
        QCOMPARE(lynx.damageTo(lynx.victim), 6.0);
    }

    void theMoleTunnelsAndTheBadgerDigsIn()
    {
        Duel mole("mole", Young, "elk", 25);
        mole.untilPhase(Phase::Tunnelling);
        mole.step();
        QVERIFY(!takesPart(mole.run, mole[mole.attacker]));
        QVERIFY_NEAR(length(mole[mole.attacker].velocity), 1.4 * 13, 1e-9);
        mole.untilPhase(Phase::WindingUp);
        QVERIFY_NEAR(mole.until([&] { return mole.damageTo(mole.victim) > 0; }, 1), 0.35, aStep);

        Duel badger("badger", Young, "elk", 5.5);
        badger.play(2.5);
        QCOMPARE(badger[badger.attacker].position, (Point{5.5, 0}));
        QCOMPARE(badger.damageTo(badger.victim), 0.0);
        strike(badger.run, {Target::Creature, badger.attacker}, {.damage = 10}, {});
        QCOMPARE(badger.damageTo(badger.attacker), 5.0);
    }

    void theBeaverBracesAndThenStrikesAtOnce()
    {
        Duel duel("newt", Young, "beaver", 10);
        duel[duel.victim].phase = Phase::Free;
        duel[duel.victim].readyAt = farOff;
        duel[duel.attacker].readyAt = ticks(1);
        duel.until([&] { return duel[duel.victim].phase == Phase::Bracing; }, 2);
        QVERIFY_NEAR(duel.until([&] { return duel[duel.victim].phase == Phase::WindingUp; }, 2), 1,
                     2 * aStep);
        QCOMPARE(duel.damageTo(duel.victim), 3.0);
    }

    void spidersAndSnakesLieInWait()
    {
        for (const auto& [species, trigger, windup] :
             {std::tuple{"spider", 20.0, 0.6}, {"snake", 16.0, 0.0}}) {
            Duel duel(species, Young, "elk", trigger + 1);
            duel.play(3);
            QCOMPARE(duel[duel.attacker].position, (Point{trigger + 1, 0}));
            duel[duel.victim].position = {2, 0};
            QVERIFY_NEAR(duel.until([&] { return !duel.state.missiles.empty(); }, 2), windup, 0.05);
        }
    }

    void slimeAndTheFlashSlowHerButAShotDoesNot()
    {
        const auto slowing = [](const char* species, Point place, double seconds) {
            RulesStage stage({{"witch.knock.max", 0.0}});
            stage.witch.endlessHits = true;
            stage.wild(species, Adult, place);
            stage.until([&] { return stage.state.now < stage.witch.slowedUntil; }, seconds);
            return stage.witch.slowMult;
        };
        QCOMPARE(slowing("snail", {1, 0}, 1), 0.5);
        QCOMPARE(slowing("glowworm", {8, 0}, 1), 0.6);
        QCOMPARE(slowing("glowworm", {20, 0}, 6), 1.0);
    }

    void bodiesAreEasedApart()
    {
        RulesStage stage({{"creatureSpeed", 0.0}});
        stage.dismissWitch();
        const Handle a = stage.wild("bear", Adult, {});
        const Handle b = stage.wild("bear", Adult, {});
        stage.step();
        QVERIFY_NEAR(length(stage[a].position), 6.0 / 60, 1e-9);
        stage.play(2);
        QVERIFY_NEAR(distance(stage[a].position, stage[b].position), 1.3 * 2.8 + 0.5, 1e-6);
    }
};

SOUNDCHECK_TEST(GameMovesTest)
#include "full_moves_test.moc"
