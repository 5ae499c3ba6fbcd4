#include "model/games/coven_rush/full/rules/systems.h"
#include "tests/model/games/coven_rush/full/rules_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::full;

namespace {

using Ground = RulesStage::Ground;

constexpr Point east{1, 0};
constexpr double aStep = 0.02;
const KnobValues steadyAnimals{{"creatureSpeed", 0.0}, {"leash.runSpeed", 0.01}};

void rise(RulesStage& stage)
{
    stage.step({.toggleMode = true});
    stage.until([&] { return stage.witch.mode == Mode::Aloft; }, 10);
}

bool hit(RulesStage& stage, double knockback = 0, bool ramming = false)
{
    return hitWitch(stage.run, {.knockback = knockback, .ramming = ramming},
                    stage.witch.position - east);
}

} // namespace

class GameWitchTest : public QObject {
    Q_OBJECT

private slots:
    void sheNearsHerGroundSpeedExponentially()
    {
        RulesStage stage;
        stage.play(0.05, {.move = east * 3});
        QVERIFY_NEAR(stage.witch.velocity.x, 19.25 * (1 - std::exp(-28 * 0.05)), 1e-9);
        stage.play(1, {.move = east, .fire = true});
        QVERIFY_NEAR(stage.witch.velocity.x, 19.25 * 0.8, 1e-6);
    }

    void risingAndLandingTakeTheirTimes()
    {
        RulesStage stage;
        stage.step({.toggleMode = true});
        QVERIFY(!hit(stage));
        QVERIFY_NEAR(stage.until([&] { return stage.witch.mode == Mode::Aloft; }, 2), 0.7, aStep);
        stage.step({.fire = true, .toggleMode = true});
        QVERIFY(!hit(stage) && stage.state.letters.empty());
        QVERIFY_NEAR(stage.until([&] { return stage.witch.isLanded(); }, 2), 0.55, aStep);
        QVERIFY(hit(stage));
    }

    void aHeldCourseBoostsHerAndASharpTurnShedsIt()
    {
        RulesStage stage;
        rise(stage);
        stage.play(4, {.move = east});
        QVERIFY_NEAR(stage.witch.velocity.x, 48 * 1.7, 0.01);
        stage.play(0.3, {.move = rotated(east, radians(20))});
        QCOMPARE(stage.witch.boost, 1.0);
        stage.play(0.5, {.move = east * -1});
        QCOMPARE(stage.witch.boost, 0.0);
    }

    void theSpeedSpellRechargesAfterItEnds()
    {
        RulesStage stage;
        const Controls casting{.move = east, .speedSpell = true};
        stage.play(3.9, casting);
        QVERIFY_NEAR(stage.witch.velocity.x, 19.25 * 2.2, 0.01);
        stage.play(12, casting);
        QVERIFY_NEAR(stage.witch.velocity.x, 19.25, 0.01);
        stage.play(1, casting);
        QVERIFY_NEAR(stage.witch.velocity.x, 19.25 * 2.2, 0.01);
    }

    void aBlinkIsInstantUntouchableAndOnlyOnTheGround()
    {
        RulesStage stage;
        const Controls blink{.aim = {0, 5}, .blink = true};
        stage.step(blink);
        QCOMPARE(stage.witch.position, (Point{0, 10}));
        QVERIFY(!hit(stage));
        QVERIFY_NEAR(stage.until([&] { return stage.witch.position.z > 10; }, 2, blink), 1, aStep);
        rise(stage);
        stage.play(2, blink);
        QCOMPARE(stage.witch.position, (Point{0, 20}));
    }

    void sheCannotLeaveTheMap()
    {
        RulesStage stage({}, Ground::Bare);
        rise(stage);
        stage.play(30, {.move = east});
        QVERIFY(stage.grounds.areaAt(stage.witch.position) != noArea);
        QCOMPARE(stage.grounds.areaAt(stage.witch.position + east * 2), noArea);
    }

    void graceSwallowsBlowsAndEachHitRestartsTheRepair()
    {
        RulesStage stage;
        QVERIFY(hit(stage));
        stage.play(0.45);
        QVERIFY(!hit(stage));
        stage.play(10);
        QVERIFY(hit(stage));
        QCOMPARE(stage.witch.hits, 1);
        QVERIFY_NEAR(stage.until([&] { return stage.witch.hits == 2; }, 30), 20, aStep);
        QVERIFY_NEAR(stage.until([&] { return stage.witch.hits == 3; }, 30), 20, aStep);
    }

    void aBlowThrowsAndStaggersHer_data()
    {
        QTest::addColumn<double>("knockback");
        QTest::addColumn<bool>("ramming");
        QTest::addColumn<double>("metres");
        QTest::addColumn<double>("stagger");
        QTest::newRow("a nip") << 0.0 << false << 2.5 << 0.25;
        QTest::newRow("a maul") << 12.0 << false << 9.1 << 0.712;
        QTest::newRow("a charge") << 15.0 << true << 12.0 << 0.915;
        QTest::newRow("past both limits") << 40.0 << false << 14.0 << 1.0;
    }

    void aBlowThrowsAndStaggersHer()
    {
        QFETCH(double, knockback);
        QFETCH(bool, ramming);
        QFETCH(double, metres);
        QFETCH(double, stagger);
        RulesStage stage;
        hit(stage, knockback, ramming);
        const Controls struggle{.move = {0, 1}, .fire = true, .blink = true};
        QVERIFY_NEAR(stage.until([&] { return stage.witch.position.z > 0; }, 2, struggle), stagger,
                     2 * aStep);
        stage.play(3);
        QVERIFY_NEAR(stage.witch.position.x, metres, 1e-3);
    }

    void noNewStaggerStartsWhileSheIsImmune()
    {
        RulesStage stage;
        stage.witch.endlessHits = true;
        hit(stage);
        stage.play(1.2);
        QVERIFY(hit(stage) && !isStaggered(stage.state) && stage.witch.thrown != Point{});
        stage.play(0.6);
        QVERIFY(hit(stage) && isStaggered(stage.state));
    }

    void aKnockoutParksHerSigilsNewestFirstAndCostsOnlyTime()
    {
        RulesStage stage(steadyAnimals);
        const Handle older = stage.carried("fox", Young, {3, 0});
        const Handle newer = stage.carried("owl", Adult, {0, 4});
        stage.witch.hits = 1;
        hit(stage);
        QCOMPARE(stage.state.tally.knockouts, 1);
        stage.play(1.1, {.move = east});
        QVERIFY(stage[newer].parked && !stage[older].parked);
        QCOMPARE(stage[newer].sigil, (Point{0, 4}));
        QVERIFY_NEAR(1.1 + stage.until([&] { return stage.witch.isLanded(); }, 9), 4.1, aStep);
        QCOMPARE(stage.witch.position, treehouse);
        QCOMPARE(stage.witch.hits, 3);
        QCOMPARE(stage.state.parked.size(), 2U);

        stage.witch.hits = 1;
        hit(stage);
        QVERIFY_NEAR(stage.until([&] { return stage.witch.isLanded(); }, 9), 2.1, aStep);
    }

    void lettersWinEachLevelInItsNumberOfHits_data()
    {
        QTest::addColumn<int>("level");
        QTest::addColumn<int>("letters");
        QTest::newRow("baby") << 0 << 4;
        QTest::newRow("young") << 1 << 9;
        QTest::newRow("adult") << 2 << 18;
    }

    void lettersWinEachLevelInItsNumberOfHits()
    {
        QFETCH(int, level);
        QFETCH(int, letters);
        RulesStage stage;
        const Handle fox = stage.pinned(stage.wild("fox", static_cast<Level>(level), {5, 0}));
        const double took = stage.until([&] { return stage[fox].standing == Standing::Happy; }, 20,
                                        {.aim = east, .fire = true});
        QCOMPARE(stage.state.tally.lettersLanded, letters);
        QVERIFY_NEAR(took, (letters - 1) * 0.55 + 4 / 31.2, 2 * aStep);
        QCOMPARE(stage[fox].health, stage.rules.creatures.hp[level]);
    }

    void affectionDrainsAfterItsDelay()
    {
        RulesStage stage;
        const Handle fox = stage.pinned(stage.wild("fox", Baby, {5, 0}));
        stage.until([&] { return stage.state.tally.lettersLanded == 2; }, 5,
                    {.aim = east, .fire = true});
        stage.play(1.4);
        QCOMPARE(affectionOf(stage.run, stage[fox]), 0.5);
        stage.play(2.1);
        QVERIFY_NEAR(affectionOf(stage.run, stage[fox]), 0.5 - 2 * 0.08, 0.003);
    }

    void theGapBetweenHitsWastesTheRestOfABurst()
    {
        RulesStage stage({{"invites.burst", 3.0}, {"invites.perAnimalHitGap", 0.5}});
        stage.pinned(stage.wild("fox", Adult, {5, 0}));
        stage.step({.aim = east, .fire = true});
        stage.play(1);
        QCOMPARE(stage.state.tally.lettersThrown, 3);
        QCOMPARE(stage.state.tally.lettersLanded, 1);
    }

    void aLetterHomesOnlyWithinItsConeAndFliesOnlyItsRange_data()
    {
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("z");
        QTest::addColumn<int>("landed");
        QTest::newRow("a little off its line") << 20.0 << 2.5 << 1;
        QTest::newRow("outside its cone") << 20.0 << 7.0 << 0;
        QTest::newRow("at its range") << 33.5 << 0.0 << 1;
        QTest::newRow("beyond it") << 35.0 << 0.0 << 0;
    }

    void aLetterHomesOnlyWithinItsConeAndFliesOnlyItsRange()
    {
        QFETCH(double, x);
        QFETCH(double, z);
        QFETCH(int, landed);
        RulesStage stage;
        stage.pinned(stage.wild("fox", Young, {x, z}));
        stage.step({.aim = east, .fire = true});
        stage.play(2);
        QCOMPARE(stage.state.tally.lettersLanded, landed);
        QVERIFY(stage.state.letters.empty());
    }

    void aLetterPassesFriendsAndIsWastedOnTheEnraged()
    {
        RulesStage stage;
        stage.pinned(stage.happy("fox", Young, {4, 0}));
        stage.pinned(stage.guard("fox", Young, {8, 0}));
        stage.pinned(stage.wild("fox", Young, {20, 0}));
        stage.step({.aim = east, .fire = true});
        stage.play(2);
        QCOMPARE(stage.state.tally.lettersLanded, 1);
        stage.pinned(stage.enraged("fox", Young, {14, 0}));
        stage.play(0.5);
        stage.play(3, {.aim = east, .fire = true});
        QCOMPARE(stage.state.tally.lettersLanded, 1);
    }

    void theSigilButtonPicksUpBeforeItPutsDown()
    {
        RulesStage stage(steadyAnimals);
        const Handle first = stage.happy("fox", Young, {1.5, 0});
        const Handle second = stage.happy("owl", Baby, {20, 0});
        stage[first].health = 1;
        stage.step({.sigil = true});
        QCOMPARE(stage[first].health, 60.0);
        stage.putWitch({19, 0});
        stage.step({.sigil = true});
        QCOMPARE(stage.state.stack, (std::vector{first, second}));

        stage.step({.collect = true});
        stage.step({.cycle = true});
        QCOMPARE(stage.state.stack, (std::vector{second, first}));
        stage.step({.sigil = true});
        QCOMPARE(stage.state.parked, std::vector{first});
        stage.putWitch({22, 0});
        stage.step({.sigil = true});
        QCOMPARE(stage.state.stack, std::vector{second});
        stage.putWitch({20, 0});
        stage.step({.sigil = true});
        QCOMPARE(stage.state.stack, (std::vector{second, first}));
    }

    void animalsRunBackToHerAndTravelWhenFar()
    {
        RulesStage stage({{"legends.share", 0.0}}, Ground::Bare);
        const Handle near = stage.carried("fox", Adult, treehouse + Point{40, 0});
        const Handle fast = stage.carried("hare", Adult, treehouse + Point{-40, 0});
        const Handle far = stage.carried("owl", Adult, treehouse + Point{0, 100});
        stage.play(1);
        QVERIFY_NEAR(length(stage[near].velocity), 4, 1e-9);
        QVERIFY_NEAR(length(stage[fast].velocity), 4 * 1.7, 1e-9);
        QVERIFY_NEAR(length(stage[far].velocity), 5.6 / 1.15, 1e-9);
        QVERIFY(stage[far].travelling && !takesPart(stage.run, stage[far]));
        stage.until([&] { return !stage[far].travelling; }, 20);
        // It arrives at its first glance within 60 m.
        QVERIFY_NEAR(distance(stage[far].position, stage.witch.position), 59.5, 0.5);
        stage.play(30);
        QVERIFY(isWithin(stage[far].position, stage.witch.position, 8.5));
        rise(stage);
        QVERIFY(stage[near].travelling);
    }

    void aLoadOfOneLeavesHerHalfHerGroundSpeedAndAThirdAloft()
    {
        RulesStage stage(
            overlaid(steadyAnimals, {{"leash.weight.drift", 0.0}, {"treetop.boost", 1.0}}));
        for (const Level level : {Baby, Young, Adult}) {
            stage.carried("fox", level, {-5000, 5.0 * static_cast<int>(level)});
        }
        stage.play(2, {.move = east});
        QVERIFY_NEAR(stage.witch.load, 1, 1e-4);
        QVERIFY_NEAR(stage.witch.velocity.x / 19.25, 0.52, 0.005);
        stage.play(2, {.move = east * -1});
        QVERIFY_NEAR(stage.witch.velocity.x, -19.25, 0.01);

        stage.step({.toggleMode = true});
        QVERIFY_NEAR(stage.until([&] { return stage.witch.mode == Mode::Aloft; }, 3), 0.91, aStep);
        stage.play(10, {.move = east});
        QVERIFY_NEAR(stage.witch.velocity.x / 48, 0.3, 0.006);
        QCOMPARE(stage.witch.height, 0.75);
        QVERIFY_NEAR(stage.until([&] { return stage.witch.isLanded(); }, 30), 0.75 / 0.05, 0.05);
    }

    void aLoadDrawsHerBackAndASlackLeashWeighsNothing()
    {
        RulesStage stage(steadyAnimals);
        for (int index = 0; index < 6; ++index) {
            stage.carried("fox", Adult, rotated({6, 0}, index * 0.5));
        }
        stage.step();
        QCOMPARE(stage.witch.load, 0.0);
        stage.putWitch({-5000, 0});
        stage.play(1);
        QVERIFY_NEAR(stage.witch.load, 12 - 2.5, 1e-3);
        QVERIFY_NEAR(stage.witch.position.x + 5000, 0.12 * 19.25, 1e-3);
    }
};

SOUNDCHECK_TEST(GameWitchTest)
#include "full_witch_test.moc"
