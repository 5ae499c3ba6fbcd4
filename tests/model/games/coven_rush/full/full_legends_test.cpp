#include "model/api/run_spec.h"
#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/model/games/coven_rush/full/rules_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::full;

namespace {

using Act = LegendLife::Act;

constexpr double aStep = 0.02;

/// A forest where no wave comes and no wild creature fights, and one of its legends.
struct Den : RulesStage {
    explicit Den(LegendAttack attack = LegendAttack::Lob, const KnobValues& knobs = {})
        : RulesStage(overlaid({{"party.interval", 30000.0},
                               {"legends.share", 1.0},
                               {"population.start.young", 0.0},
                               {"creatureSpeed", 0.0}},
                              knobs),
                     Ground::Whole)
    {
        while (bestiary[lair().species].legend != attack || length(lair().centre) < 150 ||
               length(lair().centre) > 400) {
            ++index;
        }
    }

    const Lair& lair() const { return grounds.lairs().at(index); }
    LegendLife& legend() { return state.legends[index]; }
    Creature& body() { return (*this)[legend().body]; }
    Point off(double metres, double angle = 0) const
    {
        return lair().centre + rotated(unit(lair().centre) * -metres, angle);
    }
    std::string_view kind() const { return allSpecies[lair().species].name; }
    std::string_view otherKind() const { return kind() == "newt" ? "heron" : "newt"; }

    void removeKin()
    {
        for (const Handle handle : std::vector(state.areas[lair().area].wild)) {
            setStanding(run, (*this)[handle], Standing::Gone);
        }
    }

    void anger()
    {
        removeKin();
        setMood(run, index, Mood::Angry);
    }

    double untilMood(Mood mood, double limit)
    {
        return until([&] { return legend().mood == mood; }, limit);
    }

    int index = 0;
};

} // namespace

class GameLegendsTest : public QObject {
    Q_OBJECT

private slots:
    void halfTheAreasHaveALairClearOfTheSoundsystem()
    {
        const Grounds grounds(assembleRules({}), nthSeed(1));
        const Forest& forest = grounds.forest();
        QVERIFY_NEAR(grounds.lairs().size() * 2.0, forest.areaCount() - 1.0, 1);
        for (const Lair& lair : grounds.lairs()) {
            QVERIFY(lair.area != forest.home() && lair.radius >= 9 && lair.radius <= 22);
            QVERIFY(distance(lair.centre, forest.area(lair.area).spot) >= 45);
            QVERIFY(lair.dream->species != lair.species && lair.dream->distance <= 840);
            QVERIFY_NEAR(lair.dream->far, lair.dream->distance / 840, 1e-12);
        }
        QCOMPARE(grounds.relics().size(), 6U);
        QCOMPARE(grounds.areaAt(grounds.relics().front()), forest.home());
        for (const Point relic : grounds.relics()) {
            const auto isNear = [&](Point other) { return isWithin(relic, other, 400); };
            QCOMPARE(std::ranges::count_if(grounds.relics(), isNear), 1);
        }
    }

    void withNoKinItGrowsRestlessAndThenAngry()
    {
        Den den;
        QCOMPARE(den.untilMood(Mood::Restless, 20), -1.0);
        den.removeKin();
        const double noticed = den.untilMood(Mood::Restless, 20);
        QVERIFY(noticed > 0 && noticed <= 5);
        strike(den.run, {Target::Creature, den.legend().body}, {.damage = 100}, {});
        QCOMPARE(den.body().health, 480.0);
        QVERIFY_NEAR(den.untilMood(Mood::Angry, 100), 60, aStep);
        QCOMPARE(den.state.tally.legendsAngered, 1);
    }

    void kinCalmsItAndClearsItsTimer()
    {
        Den den;
        den.removeKin();
        den.play(50);
        const Handle kin = den.guard(den.kind(), Baby, den.lair().centre);
        QVERIFY(den.untilMood(Mood::Asleep, 5) > 0);
        leash(den.run, den[kin]);
        QVERIFY(den.untilMood(Mood::Angry, 100) >= 60);
        park(den.run, den[kin], den.lair().centre);
        QVERIFY(den.untilMood(Mood::Asleep, 5) > 0);
    }

    void theEnragedAreKinOnlyWhileTheyBesiegeTheirOwnArea()
    {
        Den den;
        den.removeKin();
        const int own = raiseSoundsystem(den.run, den.lair().area);
        den.enraged(den.kind(), Young, den.siteOf(den.lair().area));
        den.play(10);
        QVERIFY(hasKin(den.run, den.index));
        strikeSoundsystem(den.run, own, 4000, 0);
        const double took = den.untilMood(Mood::Angry, 100);
        QVERIFY(took >= 60 && took <= 65 + aStep);
    }

    void aRelicMakesItHappyAndWearingItDownKeepsTheBuff()
    {
        Den den;
        den.putWitch(den.state.relics.front());
        den.step({.collect = true});
        QCOMPARE(den.witch.relics, 1);
        QCOMPARE(den.state.relics.size(), 5U);
        den.step({.sigil = true});
        QCOMPARE(den.witch.relics, 1);
        den.putWitch(den.off(5));
        den.step({.sigil = true});
        QVERIFY(den.legend().mood == Mood::Happy && den.witch.relics == 0);
        QCOMPARE(den.state.buffs.size(), 1U);

        den.dismissWitch();
        den.body().health = 240;
        den.play(30);
        QVERIFY_NEAR(den.body().health, 360, 0.1);
        for (int index = 0; index < 6; ++index) {
            den.enraged(den.otherKind(), Adult, den.off(35, index));
        }
        QVERIFY(den.untilMood(Mood::Asleep, 60) > 0);
        QCOMPARE(den.body().health, 480.0);
        setMood(den.run, den.index, Mood::Happy);
        QCOMPARE(den.state.buffs.size(), 1U);
    }

    void herAnimalsWearAnAngryLegendDown()
    {
        Den den;
        den.anger();
        for (int index = 0; index < 6; ++index) {
            den.guard(den.otherKind(), Adult, den.off(30, index));
        }
        QVERIFY(den.untilMood(Mood::Asleep, 40) > 10);
        QCOMPARE(den.body().position, den.lair().centre);
    }

    void aVolleyComesEvery17SecondsAtTheNearestThree_data()
    {
        QTest::addColumn<bool>("beams");
        QTest::addColumn<double>("firstHit");
        QTest::newRow("lob") << false << 7.5 + 2.2 + 3;
        QTest::newRow("beam") << true << 7.5 + 2.2;
    }

    void aVolleyComesEvery17SecondsAtTheNearestThree()
    {
        QFETCH(bool, beams);
        QFETCH(double, firstHit);
        Den den(beams ? LegendAttack::Beam : LegendAttack::Lob, {{"legends.bombard.on", false}});
        den.dismissWitch();
        std::vector<Handle> foes;
        foes.reserve(4);
        for (int index = 0; index < 4; ++index) {
            foes.push_back(
                den.pinned(den.enraged(den.otherKind(), Adult, den.off(80 + 10 * index, index))));
        }
        const Handle kin = den.pinned(den.enraged(den.kind(), Adult, den.off(60)));
        setMood(den.run, den.index, Mood::Happy);
        QVERIFY_NEAR(den.until([&] { return den.damageTo(foes[0]) > 0; }, 30), firstHit, 2 * aStep);
        QVERIFY_NEAR(den.until([&] { return den.damageTo(foes[0]) > 10.01; }, 30), 17.2, aStep);
        den.play(2);
        QVERIFY_NEAR(den.damageTo(foes[2]), 20, 1e-9);
        QCOMPARE(den.damageTo(foes[3]) + den.damageTo(kin), 0.0);
    }

    void anAngryLegendShootsAtHerAndOtherwiseBombards_data()
    {
        QTest::addColumn<int>("attack");
        QTest::newRow("lob") << static_cast<int>(LegendAttack::Lob);
        QTest::newRow("beam") << static_cast<int>(LegendAttack::Beam);
        QTest::newRow("charge") << static_cast<int>(LegendAttack::Charge);
    }

    void anAngryLegendShootsAtHerAndOtherwiseBombards()
    {
        QFETCH(int, attack);
        Den den(static_cast<LegendAttack>(attack));
        den.anger();
        den.witch.endlessHits = true;
        QVERIFY(den.until([&] { return den.state.tally.hitsTaken > 0; }, 40) > 0);
        QCOMPARE(den.state.soundsystems[0].health, 8000.0);
        den.play(3);
        QCOMPARE(den.state.tally.hitsTaken, 1);
        den.step({.toggleMode = true});
        den.until([&] { return den.state.soundsystems[0].health < 8000; }, 120);
        den.play(17.2 + 3);
        QVERIFY_NEAR(den.state.soundsystems[0].health, 8000 - 2 * 150, 1e-6);
    }

    void aLegendChargesTramplesAndWalksHome()
    {
        Den den(LegendAttack::Charge);
        den.dismissWitch();
        const Handle foe = den.pinned(den.enraged("bear", Adult, den.off(100)));
        const Handle hers = den.pinned(den.guard("bear", Adult, den.off(50)));
        setMood(den.run, den.index, Mood::Happy);
        QVERIFY_NEAR(den.until([&] { return den.legend().act == Act::Charging; }, 20), 10,
                     2 * aStep);
        den.until([&] { return den.legend().act == Act::Returning; }, 20);
        QVERIFY_NEAR(distance(den.body().position, den.lair().centre), 130, 1);
        QCOMPARE(den.damageTo(foe), 10.0);
        QCOMPARE(den.damageTo(hers), 0.0);
        QVERIFY_NEAR(den.until([&] { return den.legend().act == Act::Pawing; }, 40), 130.0 / 6 + 2,
                     0.3);
    }

    void aCircleSheltersHerSlowsTheWorldAndKeepsLettersIn()
    {
        Den den;
        const Handle outside = den.pinned(den.wild("fox", Baby, den.off(den.lair().radius + 4)));
        den.putWitch(den.off(den.lair().radius - 2));
        den.play(10, {.aim = den[outside].position - den.witch.position, .fire = true});
        QCOMPARE(den.state.world, ticks(1));
        QCOMPARE(den[outside].affection, 0.0);
        QVERIFY(!hitWitch(den.run, {}, {}));
        den.putWitch(den.off(den.lair().radius + 1));
        QVERIFY(hitWitch(den.run, {}, {}));
    }

    void aMarchGoesRoundACircleAsFastOnEitherClock()
    {
        std::vector<double> seconds;
        for (const bool shortcuts : {true, false}) {
            Den den(LegendAttack::Lob, {{"creatureSpeed", 0.6}, {"sim.shortcuts", shortcuts}});
            const Handle marcher = den.enraged("fox", Adult, den.off(-30));
            while (length(den[marcher].position) > length(den.lair().centre) - 30) {
                den.play(0.5);
                QVERIFY(distance(den[marcher].position, den.lair().centre) >
                        den.lair().radius - 1e-6);
                QVERIFY(den.state.now < ticks(400));
            }
            seconds.push_back(secondsOf(den.state.now));
        }
        QVERIFY_NEAR(seconds[0], seconds[1], 2);
    }

    void theDreamPutDownInItsCircleGivesTheBuffAndBefriendsTheArea()
    {
        Den den(LegendAttack::Lob, {{"population.start.young", 1.0}});
        const Dream dream = *den.lair().dream;
        const std::string_view species = allSpecies[dream.species].name;
        const Handle gift = den.carried(species, dream.level, den.off(5));
        den.carried(species, dream.level == Baby ? Young : Baby, den.off(5));
        den.putWitch(den.off(5));
        den.step({.sigil = true});
        QCOMPARE(den.state.tally.quests, 0);
        den.putWitch(den.off(-5));
        den.step({.sigil = true});
        QCOMPARE(den.state.tally.questsInTime, 1);
        QVERIFY(den.legend().mood == Mood::Asleep && den[gift].parked);
        QCOMPARE(den.state.buffs.at(0).species, den.lair().species);
        QVERIFY_NEAR(den.state.buffs.at(0).strength, 1 + 0.5 * dream.distance / 840, 1e-12);

        den.step({.sigil = true});
        den.step({.sigil = true});
        QCOMPARE(den.state.buffs.size(), 1U);
        den.putWitch(den.siteOf(den.lair().area));
        den.play(20);
        QCOMPARE(den.state.tally.hitsTaken, 0);
    }
};

SOUNDCHECK_TEST(GameLegendsTest)
#include "full_legends_test.moc"
