#include "model/games/coven_rush/full/rules/combat.h"
#include "tests/model/games/coven_rush/full/duel.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::full;
using namespace std::string_literals;

namespace {

/// The share of a blow of 10 that a creature in some state takes.
double shareTaken(const char* species, Delivery delivery, Phase phase = Phase::Free)
{
    RulesStage stage;
    const Handle victim = stage.guard(species, Adult, {});
    stage[victim].phase = phase;
    strike(stage.run, {Target::Creature, victim}, {.delivery = delivery, .damage = 10}, {});
    return stage.damageTo(victim) / 10;
}

} // namespace

class GameFightsTest : public QObject {
    Q_OBJECT

private slots:
    void eachAttackDealsItsBlowEveryWindUpAndCooldown_data()
    {
        QTest::addColumn<QString>("species");
        QTest::addColumn<int>("level");
        QTest::addColumn<double>("blow");
        QTest::addColumn<double>("period");
        const auto row = [](const char* species, int level, double blow, double period) {
            QTest::addRow("%s %d", species, level) << species << level << blow << period;
        };
        row("newt", Young, 6, 1.95);
        row("newt", Adult, 14, 2.55);
        row("bear", Young, 7.2, 2.4);
        row("bear", Adult, 15.4, 2.9);
        row("glowworm", Young, 8.8, 2.9);
        row("glowworm", Adult, 18.2, 3.4);
        row("raven", Young, 9.6, 3.3);
        row("raven", Adult, 19.6, 3.8);
        row("spider", Young, 8.8, 2.8);
        row("spider", Adult, 18.2, 3.3);
        row("owl", Young, 12.48, 3.4);
        row("owl", Adult, 25.2, 3.9);
        row("salamander", Young, 12, 4);
        row("salamander", Adult, 23.8, 4.5);
        row("bat", Young, 5.76, 2.3);
        row("bat", Adult, 12.32, 2.75);
        row("mole", Young, 10.8, 3.6);
        row("mole", Adult, 21.42, 4);
        row("toad", Young, 9.36, 3.1);
        row("toad", Adult, 18.9, 3.5);
    }

    void eachAttackDealsItsBlowEveryWindUpAndCooldown()
    {
        QFETCH(QString, species);
        QFETCH(int, level);
        QFETCH(double, blow);
        QFETCH(double, period);
        Duel duel(qPrintable(species), static_cast<Level>(level), "elk", 5);
        duel.forbidMove();
        QVERIFY_NEAR(duel.firstBlow(), blow, 1e-6);
        duel.untilPhase(Phase::WindingUp);
        const Tick first = duel[duel.attacker].phaseBegan;
        duel.play(2);
        duel.untilPhase(Phase::WindingUp);
        // A swarmer has to come in from its orbit.
        QVERIFY_NEAR(secondsOf(duel[duel.attacker].phaseBegan - first), period,
                     species == "bat" ? 0.3 : aStep);
    }

    void aLungeFollowsACreatureButNeitherAFlierNorTheWitch()
    {
        for (const auto& [species, damage] : {std::pair{"elk", 6.0}, {"owl", 0.0}}) {
            Duel duel("newt", Young, species, 10);
            duel.untilPhase(Phase::WindingUp);
            duel[duel.victim].position = {0, 6};
            duel.play(1.2);
            QCOMPARE(duel.damageTo(duel.victim), damage);
        }
        RulesStage stage;
        const Handle newt = stage.wild("newt", Young, {10, 0});
        QVERIFY_NEAR(stage.until([&] { return stage[newt].phase == Phase::WindingUp; }, 2), 0.3,
                     2 * aStep);
        stage.putWitch({0, 6});
        stage.play(1.2);
        QCOMPARE(stage.state.tally.hitsTaken, 0);
    }

    void aShotStopsAtTheFirstFoeAndABeamOrLobHitsThemAll()
    {
        const auto damageBehind = [](const char* species, Point behind) {
            Duel duel(species, Young, "elk", 15);
            const Handle second = duel.pinned(duel.guard("stag", Adult, behind));
            const Handle kin = duel.pinned(duel.guard(species, Adult, {0, 3}));
            const Handle ally = duel.pinned(duel.wild("fox", Adult, {0, -3}));
            duel.firstBlow();
            return std::array{duel.damageTo(second), duel.damageTo(kin) + duel.damageTo(ally)};
        };
        QCOMPARE(damageBehind("glowworm", {-4, 0}), (std::array{0.0, 0.0}));
        QVERIFY_NEAR(damageBehind("salamander", {-4, 0})[0], 12, 1e-9);
        QVERIFY_NEAR(damageBehind("owl", {-4, 0})[0], 12.48, 1e-9);
        QCOMPARE(damageBehind("owl", {-6, 0}), (std::array{0.0, 0.0}));
    }

    void aPulseHitsEveryFoeRoundTheAttacker()
    {
        Duel duel("mole", Young, "elk", 3.6);
        const Handle near = duel.pinned(duel.guard("stag", Adult, {9, 0}));
        const Handle far = duel.pinned(duel.guard("stag", Adult, {3.6, 12}));
        duel.firstBlow();
        QVERIFY_NEAR(duel.damageTo(near), 10.8, 1e-9);
        QCOMPARE(duel.damageTo(far), 0.0);
    }

    void aBeamSwingsAfterItsTarget()
    {
        Duel duel("salamander", Young, "elk", 15);
        duel.untilPhase(Phase::WindingUp);
        duel[duel.victim].position = {0, 3.5};
        duel.untilPhase(Phase::Beaming);
        duel.play(1);
        QVERIFY(duel.damageTo(duel.victim) >= 3 && duel.damageTo(duel.victim) < 12);
    }

    void aBeamCostsHerOneHit()
    {
        RulesStage stage({{"witchHealth.grace", 0.0}});
        stage.wild("salamander", Adult, {15, 0});
        stage.play(4);
        QCOMPARE(stage.state.tally.hitsTaken, 1);
        stage.play(4);
        QCOMPARE(stage.state.tally.hitsTaken, 2);
    }

    void neitherSideAlwaysWinsAnEvenExchange()
    {
        int wins = 0;
        for (int start = 0; start < 40; ++start) {
            RulesStage stage({{"levels.hp.young", 5.0}});
            stage.dismissWitch();
            stage.state.world = 100 * start;
            stage.wild("newt", Young, {2, 0});
            stage.guard("heron", Young, {});
            stage.play(2);
            wins += static_cast<int>(stage.state.parked.size());
        }
        QVERIFY_NEAR(wins, 20, 10);
    }

    void traitsAndStancesScaleDamage()
    {
        QCOMPARE(shareTaken("raven", Delivery::Melee), 0.5);
        QCOMPARE(shareTaken("raven", Delivery::Shot), 1.0);
        for (const Delivery ranged : {Delivery::Shot, Delivery::Lob, Delivery::Beam}) {
            QCOMPARE(shareTaken("beetle", ranged), 0.35);
        }
        QCOMPARE(shareTaken("beetle", Delivery::Pulse), 1.0);
        for (const Delivery area : {Delivery::Lob, Delivery::Beam, Delivery::Pulse}) {
            QCOMPARE(shareTaken("moth", area), 2.0);
        }
        QCOMPARE(shareTaken("beaver", Delivery::Melee, Phase::Bracing), 0.5);
        QCOMPARE(shareTaken("beaver", Delivery::Lob, Phase::Bracing), 0.15);
        QCOMPARE(shareTaken("hedgehog", Delivery::Melee, Phase::Charging), 0.3);
        QCOMPARE(shareTaken("boar", Delivery::Melee, Phase::Charging), 1.0);
        QCOMPARE(shareTaken("mole", Delivery::Melee, Phase::Tunnelling), 0.0);
    }

    void knockbackMovesMostStunsTheArmouredAndSparesTheHeavy()
    {
        for (const auto& [species, metres] :
             {std::pair{"fox", 7.2}, {"beetle", 14.4}, {"bear", 0}}) {
            Duel duel("newt", Adult, species, 10);
            duel.until([&] { return duel.damageTo(duel.victim) > 0; }, 5);
            QCOMPARE(duel[duel.victim].phase == Phase::Stunned, species == "beetle"s);
            // Out of the way, so that its body does not push too.
            const Point hitAt = duel[duel.victim].position;
            duel[duel.attacker].position = {100, 0};
            duel.play(0.5);
            QVERIFY_NEAR(distance(duel[duel.victim].position, hitAt), metres, 0.01);
        }
    }

    void aSlowRenewsAndIsShortOnTheHeavy()
    {
        for (const auto& [species, seconds] : {std::pair{"fox", 2.5}, {"bear", 1.25}}) {
            Duel duel("glowworm", Adult, species, 20);
            duel.until([&] { return duel.damageTo(duel.victim) > 0; }, 5);
            slow(duel.run, duel[duel.victim], 2.5, 0.5);
            QCOMPARE(speedFactor(duel.run, duel[duel.victim]), 0.5);
            QVERIFY_NEAR(
                duel.until([&] { return speedFactor(duel.run, duel[duel.victim]) == 1; }, 3),
                seconds, aStep);
        }
    }

    void theNimbleSidestepShotsAndLobs()
    {
        for (const char* shooter : {"glowworm", "owl"}) {
            for (const auto& [species, dodges] : {std::pair{"otter", true}, {"newt", false}}) {
                Duel duel(shooter, Young, species, 16.6, {{"species.owl.speed", 0.05}});
                duel[duel.victim].phase = Phase::Free;
                duel[duel.victim].readyAt = farOff;
                duel.play(3);
                QCOMPARE(duel.damageTo(duel.victim) == 0, dodges);
            }
        }
    }

    void theWorldKnobsScaleEnemiesAndContactReadsTheRarity()
    {
        const KnobValues common{{"world.enabled", true}, {"world.rarity", "common"s}};
        Duel bite("newt", Adult, "elk", 10, common);
        QCOMPARE(bite[bite.attacker].health, 120 * 0.5 * 0.5);
        QCOMPARE(bite.firstBlow(), 14 * 0.75 * 0.5);
        Duel charge("boar", Adult, "elk", 20, common);
        QCOMPARE(charge.firstBlow(), 14 * 0.5);
        makeHappy(bite.run, bite[bite.attacker]);
        QCOMPARE(bite[bite.attacker].health, 120.0);
    }
};

SOUNDCHECK_TEST(GameFightsTest)
#include "full_fights_test.moc"
