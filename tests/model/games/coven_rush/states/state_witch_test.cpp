#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/states/letters.h"
#include "tests/model/games/coven_rush/states/state_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;
using namespace soundcheck::states;

namespace {

/// Each area starts with a baby, a young one and an adult.
KnobValues playing(const std::string& policy, const KnobValues& more = {})
{
    return overlaid({{"player.policy", policy},
                     {"population.start.babies", 1.0},
                     {"population.start.young", 1.0},
                     {"population.start.adults", 1.0}},
                    more);
}

int untilInvites(Stage& stage, int count)
{
    return stage.playUntil([&] { return stage.state.tally.invites >= count; });
}

int untilErrand(Stage& stage, Errand errand)
{
    return stage.playUntil([&] { return stage.state.witch.task.errand == errand; });
}

Step taskLength(const Stage& stage)
{
    return stage.state.witch.task.endsAt - stage.state.witch.task.startedAt;
}

const KnobValues publishedFiring{{"invites.burst", 3.0},       {"invites.cooldown", 0.6},
                                 {"invites.hits.baby", 3.0},   {"invites.hits.young", 6.0},
                                 {"invites.hits.adult", 12.0}, {"invites.perAnimalHitGap", 0.5}};

} // namespace

class StateWitchTest : public QObject {
    Q_OBJECT

private slots:
    void anIdleWitchDoesNothing()
    {
        Stage stage(playing("idle"));
        stage.play(500);
        QVERIFY(stage.state.creatures.empty());
        QVERIFY(stage.state.witch.position == Point{});
    }

    void sheFliesToTheNextAreaAndInvitesItsHighestLevelFirst()
    {
        Stage stage(playing("defend", {{"player.skill", 2.0}}));
        const Point site = stage.run.forest.area(stage.nextArea()).site;
        const double flight = std::ceil(length(site) / 48 + 1.25 + 84 / 19.25);
        QCOMPARE(untilInvites(stage, 1), flight + (12 / 2.0 + 3) + 1);
        QCOMPARE(untilInvites(stage, 2), 6 / 2 + 3);
        QCOMPARE(untilInvites(stage, 3), 5); // 4.5 s.
        QCOMPARE(stage.creature(0).level, Adult);
        QCOMPARE(stage.creature(2).level, Baby);
        QCOMPARE(stage.creature(2).birth.area, stage.nextArea());
    }

    void thenTheAreaAfterAndThenTheNearest()
    {
        Stage stage(playing("defend"));
        const Forest& forest = stage.run.forest;
        const int after = stage.state.order.upcoming()[1];
        untilInvites(stage, 7);
        QCOMPARE(stage.creature(3).birth.area, after);
        const auto away = [&](int area) {
            return distance(forest.area(area).site, forest.area(after).site);
        };
        for (int area = 0; area < forest.areaCount(); ++area) {
            QVERIFY(stage.state.areas[area].wild.empty() ||
                    away(area) >= away(stage.creature(6).birth.area));
        }
    }

    void sheShunsAndIsSlowedByAngryLegends()
    {
        Stage calm(playing("defend"));
        untilInvites(calm, 7);
        const int nearest = calm.creature(6).birth.area;

        Stage stage(playing("defend", {{"legends.attack.range", 1.0}}));
        for (const int area : {stage.nextArea(), nearest}) {
            stage.state.angryLegends.push_back({area, stage.run.forest.area(area).site});
        }
        chartMenace(stage.run);
        untilErrand(stage, Errand::Invite);
        QCOMPARE(taskLength(stage), 2 * (12 + 3));
        untilInvites(stage, 7);
        QVERIFY(stage.creature(6).birth.area != nearest);
    }

    void anInviteFailsIfTheWaveComesFirst()
    {
        Stage stage(playing(
            "defend", {{"boot.time", 0.0}, {"party.interval", 100.0}, {"player.skill", 0.1}}));
        untilErrand(stage, Errand::Invite);
        stage.play(124);
        QCOMPARE(stage.state.tally.invites, 0);
        QCOMPARE(stage.state.enraged.size(), 2U);
    }

    void thePolicyDecidesWhoIsLeashed_data()
    {
        QTest::addColumn<QString>("policy");
        // Adult, young and baby of the next wave's area, and then of the one after.
        QTest::addColumn<QString>("lots");
        QTest::newRow("defend") << "defend" << "hhhhhh";
        QTest::newRow("third") << "third" << "hhLhhL";
        QTest::newRow("leash") << "leash" << "LLLLLL";
        QTest::newRow("babies") << "babies" << "hhLhhL";
        QTest::newRow("relay") << "relay" << "hhhLLL";
        QTest::newRow("mass") << "mass" << "hhhLLL";
    }

    void thePolicyDecidesWhoIsLeashed()
    {
        QFETCH(QString, policy);
        QFETCH(QString, lots);
        Stage stage(playing(policy.toStdString()));
        untilInvites(stage, 6);
        stage.play(2);
        QString actual;
        for (const Creature& creature : stage.state.creatures) {
            actual += creature.lot == Lot::Leashed ? 'L' : 'h';
        }
        QCOMPARE(actual, lots);
    }

    void thirdCountsInvitesWhateverTheirLevel()
    {
        for (const std::string policy : {"third", "babies"}) {
            Stage stage(playing(policy, {{"population.start.adults", 3.0}}));
            untilInvites(stage, 4);
            QCOMPARE(stage.creature(2).lot, policy == "third" ? Lot::Leashed : Lot::Happy);
        }
    }

    void sheTakesOnTheBiggestSiegeWithinHerMargin()
    {
        Stage stage({{"player.policy", std::string("leash")}, {"creatureSpeed", 0.0}});
        stage.addLeashed(stage.kind(0), Adult);
        stage.addLeashed(stage.kind(0), Adult);
        // Her army is worth 58, so she takes on up to 52. These are worth 15, 29 and 58.
        const std::array<std::vector<Level>, 3> sieges{{{Young}, {Adult}, {Adult, Adult}}};
        for (int nth = 0; nth < 3; ++nth) {
            const Point place{280.0 * (nth + 1), 0};
            stage.addSoundsystem(stage.kind(nth + 1), place);
            for (const Level level : sieges[nth]) {
                stage.addEnraged(stage.kind(nth + 1), level, place);
            }
        }
        stage.play(1);
        QCOMPARE(stage.state.witch.task.errand, Errand::ToSiege);
        QCOMPARE(stage.state.witch.task.place, 2);
        QCOMPARE(taskLength(stage), 130); // 560 m × 1.3 ÷ 5.6.

        // On the way the army walks through the first siege without a fight.
        untilErrand(stage, Errand::Hold);
        QCOMPARE(stage.health(2), 60);
        stage.playUntil([&] { return stage.state.witch.task.errand != Errand::Hold; });
        QCOMPARE(stage.creature(3).lot, Lot::Gone);
    }

    void aMassedArmyKeepsItsOwnPost()
    {
        Stage stage({{"player.policy", std::string("mass")}, {"combat.soundsystemHealth", 140.0}});
        stage.addLeashed(stage.kind(0), Adult);
        stage.addLeashed(stage.kind(0), Adult);
        stage.play(1);
        QVERIFY(stage.state.army.post == stage.run.forest.area(stage.nextArea()).spot);

        stage.addSoundsystem(stage.kind(1), {1000, 0});
        stage.addSoundsystem(stage.kind(2), {1500, 0});
        stage.addEnraged(stage.kind(1), Adult, {1000, 0});
        stage.play(10);
        QCOMPARE(stage.state.army.post.x, 1000);
        stage.play(2); // It is now under half health.
        QCOMPARE(stage.state.army.post.x, 1500);
        QCOMPARE(stage.state.witch.task.errand, Errand::Idle);
    }

    void sheInvitesADazedCreatureInHalfTheTime()
    {
        Stage stage({{"player.policy", std::string("defend")},
                     {"states.dazedTime", 20.0},
                     {"states.approach", 4.0}});
        stage.addLeashed(stage.kind(0), Adult);
        const Handle young = stage.addEnraged(stage.kind(1), Young, {30, 0});
        untilErrand(stage, Errand::InviteDazed);
        QCOMPARE(untilInvites(stage, 1), (6 + 4) / 2);
        QCOMPARE(stage.creature(young).lot, Lot::Happy);
        QCOMPARE(stage.health(young), 60);
    }

    void aRelicGoesToTheLegendOfTheNextWavesArea()
    {
        Stage stage(playing("defend", {{"boot.time", 0.0},
                                       {"party.interval", 100.0},
                                       {"player.skill", 0.2},
                                       {"legends.share", 1.0},
                                       {"states.relics.min", 1.0},
                                       {"states.relics.max", 1.0},
                                       {"states.relicEvery", 2.0}}));
        untilErrand(stage, Errand::Relic);
        QVERIFY(stage.state.clock.wave() >= 2);
        const int area = stage.nextArea();
        QCOMPARE(stage.playUntil([&] { return stage.state.areas[area].mood == Mood::Happy; }), 5);
        stage.play(600);
        QCOMPARE(stage.state.tally.relicsPlaced, 1);
    }

    void sheStarvesOnceNobodyIsLeft()
    {
        Stage stage({{"player.policy", std::string("defend")}, {"boot.time", 0.0}});
        stage.play(601);
        QCOMPARE(stage.state.tally.starvedIn, 1);
    }

    void aLevelCostsItsGainInValue()
    {
        const auto costs = [](const KnobValues& knobs) {
            const Rules rules = assembleRules(knobs);
            return std::array{berryCost(rules, 0, Baby), berryCost(rules, 0, Young)};
        };
        QCOMPARE(costs({}), (std::array{4, 4}));
        QCOMPARE(costs({{"berries.cost.per", 7.25}}), (std::array{2, 2}));
        QCOMPARE(costs({{"berries.cost.per", 100.0}}), (std::array{1, 1}));
        QCOMPARE(costs({{"strength.species.badger", 2.0}}), (std::array{9, 7}));
        QCOMPARE(costs({{"berries.cost.by", std::string("fixed")}}), (std::array{1, 3}));
    }

    void berriesGoToBabiesFirstAndKeepTheShareOfHealth()
    {
        Stage stage;
        const Handle young = stage.addLeashed(stage.kind(0), Young);
        const Handle first = stage.addLeashed(stage.kind(0), Baby);
        const Handle second = stage.addLeashed(stage.kind(0), Baby);
        wound(stage.run, first, toMillionths(15));
        stage.state.witch.area = stage.kind(0);
        stage.state.witch.position = {100, 0};
        // At 4.31 m/s the army is within 20 m of her after 19 steps.
        QCOMPARE(stage.playUntil([&] { return stage.state.tally.evolved > 0; }), 19);
        stage.play(100);
        QCOMPARE(stage.state.army.berries, 12.5 - 3 * 4);
        QCOMPARE(stage.creature(young).level, Adult);
        QCOMPARE(stage.creature(second).level, Young);
        QCOMPARE(stage.health(first), 30);
    }

    void theWorldsRewardMultipliesBerries()
    {
        Stage stage({{"world.enabled", true}, {"world.challenge", true}});
        stage.addLeashed(stage.kind(0), Adult);
        stage.state.witch.area = stage.kind(0);
        stage.play(1);
        QCOMPARE(stage.state.army.berries, 25);
    }

    void lettersFillACrowdForOneApproach()
    {
        Stage stage(
            playing("defend", overlaid(publishedFiring, {{"states.letters.on", true},
                                                         {"population.start.adults", 3.0}})));
        untilErrand(stage, Errand::Invite);
        // Three adults and a young one need 42 hits, at 0.6 × 3 ÷ 0.84 a second.
        QCOMPARE(untilInvites(stage, 4), std::ceil(19.6 + 3));
        QCOMPARE(stage.state.areas[stage.nextArea()].wild.front().level, Baby);
    }

    void throughputMatchesTheWorkedValues()
    {
        const std::vector<int> adult{12};
        const std::vector<int> ten{12, 12, 12, 12, 6, 6, 6, 3, 3, 3};
        LetterRules letters = assembleRules(publishedFiring).letters;
        QVERIFY_NEAR(throughputOf(letters).lettersPerSecond, 3.57, 0.005);
        QVERIFY_NEAR(fillTime(letters, 1, adult), 6, 0.005);
        QVERIFY_NEAR(fillTime(letters, 1, ten), 35, 0.005);

        letters.buffs = {
            .flutter = 1, .fan = 1, .howl = 1, .quickFire = 1, .echo = 1, .pierce = 1, .spawn = 1};
        QVERIFY_NEAR(throughputOf(letters).lettersPerSecond, 43.64, 0.005);
        QCOMPARE(throughputOf(letters).animalsReached, 19.5);
        QVERIFY_NEAR(fillTime(letters, 1, adult), 6, 0.005);
        QVERIFY_NEAR(fillTime(letters, 1, ten), 5.5, 0.005);

        letters.hitGap = 0;
        QVERIFY_NEAR(fillTime(letters, 1, adult), 0.46, 0.005);
        QVERIFY_NEAR(fillTime(letters, 1, ten), 0.72, 0.005);
        letters.maxRate = 5;
        QCOMPARE(fillTime(letters, 1, ten), 15);
    }
};

SOUNDCHECK_TEST(StateWitchTest)
#include "state_witch_test.moc"
