#include "tests/model/games/coven_rush/full/bot_scene.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <algorithm>

using namespace soundcheck;
using namespace soundcheck::full;
using Kind = Doing::Kind;

namespace {

KnobValues playing(const char* kind, const KnobValues& more = {})
{
    return overlaid({{"bot.kind", std::string(kind)}}, more);
}

KnobValues strategy(const char* name, const KnobValues& more = {})
{
    return overlaid({{"bot.strategy", std::string(name)}}, more);
}

/// The first wave comes at 100 s.
const KnobValues earlyWave{{"boot.time", 0.0}, {"party.interval", 100.0}};

int nearestLair(const BotScene& scene)
{
    const std::vector<Lair>& lairs = scene.grounds.lairs();
    const auto nearest =
        std::ranges::min_element(lairs, {}, [](const Lair& lair) { return length(lair.centre); });
    return static_cast<int>(nearest - lairs.begin());
}

/// Lands her in an area with a baby to invite to the east, and a young one very close on that side.
void corner(BotScene& scene, double metres)
{
    const int area = scene.plainArea();
    scene.state.witch.position = scene.area(area).site;
    scene.addWild(area, Baby, {20, 0});
    scene.addWild(area, Young, {metres, 0});
}

} // namespace

class BotPrioritiesTest : public QObject {
    Q_OBJECT

private slots:
    void idleDoesNothingAndHoverStaysUp()
    {
        BotScene idle(playing("idle"));
        BotScene hover(playing("hover"));
        for (BotScene* scene : {&idle, &hover}) {
            scene->addWild(scene->plainArea(), Baby);
            scene->play(10);
            QVERIFY(scene->state.witch.position == treehouse);
        }
        QCOMPARE(idle.state.witch.mode, Mode::Landed);
        QCOMPARE(hover.state.witch.mode, Mode::Aloft);
        QCOMPARE(hover.captions, std::vector<std::string>{"hovering"});
    }

    void knockedOutSheDoesNothingElse()
    {
        BotScene scene;
        scene.addWild(scene.plainArea(), Baby);
        scene.state.witch.mode = Mode::KnockedOut;
        scene.state.witch.hits = 0;
        const Controls controls = decide(scene.run, scene.memory);
        QCOMPARE(captionOf(scene.memory.doing), "knocked out");
        QVERIFY(controls.move == Point{} && !controls.toggleMode && !controls.fire);
    }

    void onHerLastHitSheHealsFullyEvenWithAWaveDue()
    {
        BotScene scene({{"boot.time", 0.0}, {"party.interval", 45.0}});
        scene.state.witch.hits = 1;
        scene.state.witch.repairAt = ticks(20);
        scene.play(39);
        QCOMPARE(scene.captions, std::vector<std::string>{"healing"});
        QCOMPARE(scene.state.witch.mode, Mode::Aloft);
        QVERIFY(scene.state.witch.position == treehouse);
        QVERIFY(scene.playUntil(Kind::FlyingToDefend, 2));
        QCOMPARE(scene.state.witch.hits, 3);
    }

    void healingDropsARelicTripForAMinute()
    {
        BotScene scene(strategy("game", {{"witchHealth.repairTime", 5.0}}));
        QVERIFY(scene.playUntil(Kind::FetchingRelic, 1));
        scene.state.witch.hits = 1;
        scene.state.witch.repairAt = scene.state.now + ticks(5);
        QVERIFY(!scene.playUntil(Kind::FetchingRelic, 59));
        QVERIFY(scene.playUntil(Kind::FetchingRelic, 2));
    }

    void sheHoldsTheSoundsystemFromBeforeItsWaveUntilAfter()
    {
        BotScene scene(overlaid(earlyWave, {{"bot.defendAfter", 20.0}}));
        const Point spot = scene.area(scene.state.order.upcoming().front()).spot;
        QVERIFY(scene.playUntil(Kind::FlyingToDefend, 60));
        QVERIFY_NEAR(secondsOf(scene.state.now), 50, 0.1);
        QVERIFY(scene.playUntil([&] { return scene.state.clock.wave() == 1; }, 51));
        QCOMPARE(scene.captions.back(), "defending at wave 1");
        QVERIFY(scene.state.witch.isLanded() && isWithin(scene.state.witch.position, spot, 6));
        QVERIFY(scene.playUntil(Kind::Searching, 30));
        QVERIFY_NEAR(secondsOf(scene.state.now), 120, 0.1);
        QCOMPARE(scene.state.tally.lettersThrown, 0);
    }

    void arrivingLateSheStillPostsHerGuards()
    {
        BotScene scene({{"boot.time", 0.0}, {"party.interval", 400.0}, {"treetopSpeed", 1.0}});
        const Point spot = scene.area(scene.state.order.upcoming().front()).spot;
        scene.state.witch.position = spot * (1 + 300 / length(spot));
        for (int count = 0; count < 3; ++count) {
            scene.addCarried(0, Baby);
        }
        scene.state.world = scene.state.now = ticks(350);
        QVERIFY(scene.playUntil(Kind::PostingGuards, 300));
        QVERIFY(scene.state.now > ticks(460));
    }

    void eachStrategyPostsItsGuardsOnce_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("carried");
        QTest::addColumn<int>("posted");
        QTest::newRow("default posts three") << "default" << 6 << 3;
        QTest::newRow("default keeps two") << "default" << 3 << 1;
        QTest::newRow("invite keeps all") << "invite" << 6 << 0;
        QTest::newRow("sigil keeps none") << "sigil" << 4 << 4;
        QTest::newRow("sigil posts six") << "sigil" << 7 << 6;
    }

    void eachStrategyPostsItsGuardsOnce()
    {
        QFETCH(const QString, name);
        QFETCH(const int, carried);
        QFETCH(const int, posted);
        BotScene scene(strategy(qPrintable(name), earlyWave));
        for (int count = 0; count < carried; ++count) {
            scene.addCarried(0, Baby);
        }
        const Point spot = scene.area(scene.state.order.upcoming().front()).spot;
        scene.play(140);
        QCOMPARE(std::ssize(scene.state.parked), posted);
        for (const Handle guard : scene.state.parked) {
            QVERIFY(isWithin(scene.run.creature(guard).sigil, spot, 40));
        }
    }

    void sheGuardsWithOneThatCanFightTheSiege()
    {
        BotScene scene(earlyWave);
        const int besieger = scene.area(scene.state.order.upcoming().front()).species;
        const Handle useful = scene.addCarried((besieger + 1) % 30, Young);
        scene.addCarried(besieger, Young);
        scene.addCarried((besieger + 1) % 30, Baby);
        scene.play(100);
        QCOMPARE(scene.state.parked, std::vector{useful});
    }

    void defendingSheDodgesAndNeverFires()
    {
        BotScene scene(earlyWave);
        const int area = scene.state.order.upcoming().front();
        QVERIFY(scene.playUntil([&] { return scene.state.clock.wave() == 1; }, 101));
        const Handle wolf =
            addCreature(scene.run, {.species = speciesNamed("wolf"),
                                    .area = area,
                                    .position = scene.state.witch.position + Point{7, 0}});
        enrage(scene.run, scene.run.creature(wolf));
        QVERIFY(scene.playUntil(Kind::Dodging, 1));
        QCOMPARE(scene.captions.back(), "dodging a wolf at wave 1");
        QVERIFY(scene.controls.move.x < -0.9);
        QCOMPARE(scene.state.tally.lettersThrown, 0);
    }

    void sheDoesAQuestOnTheSpotWithoutBeingAsked()
    {
        BotScene scene(overlaid(earlyWave, {{"legends.share", 1.0}}));
        const int area = scene.state.order.upcoming().front();
        const Dream dream = *scene.grounds.lairs()[scene.grounds.lairIn(area)].dream;
        scene.addCarried(dream.species, dream.level);
        scene.addCarried((dream.species + 1) % 30, Baby);
        scene.play(100);
        QVERIFY(scene.hasSaid("doing a quest on the spot"));
        QCOMPARE(scene.state.tally.questsInTime, 1);
        QCOMPARE(scene.state.stack.size(), 1U);
    }

    void sheDeliversNoMoreRelicsThanHerStrategyAllows()
    {
        BotScene scene(strategy("game"));
        scene.play(400);
        QCOMPARE(scene.state.tally.relicsSpent, 2);
        QCOMPARE(scene.state.relics.size(), 4U);
        QCOMPARE(legendsIn(scene.state, Mood::Happy), 2);
    }

    void aRelicGoesWhereItsPolicySays_data()
    {
        QTest::addColumn<QString>("policy");
        for (const char* policy : {"nearest", "home", "far", "front"}) {
            QTest::newRow(policy) << policy;
        }
    }

    void aRelicGoesWhereItsPolicySays()
    {
        QFETCH(const QString, policy);
        BotScene scene(strategy("custom", {{"bot.relicMax", 1.0},
                                           {"bot.relicPolicy", policy.toStdString()},
                                           {"legends.share", 1.0}}));
        const Point start{500, 300};
        scene.state.witch.position = start;
        scene.state.witch.relics = 1;
        const int front = scene.state.order.upcoming().front();
        const auto cost = [&](const Lair& lair) {
            const std::map<QString, double> costs{{"nearest", distance(lair.centre, start)},
                                                  {"home", length(lair.centre)},
                                                  {"far", -length(lair.centre)},
                                                  {"front", lair.area == front ? 0 : 1}};
            return costs.at(policy);
        };
        const std::vector<Lair>& lairs = scene.grounds.lairs();
        const auto expected = std::ranges::min_element(lairs, {}, cost) - lairs.begin();
        QVERIFY(scene.playUntil([&] { return scene.state.tally.relicsSpent == 1; }, 150));
        QCOMPARE(scene.state.legends[expected].mood, Mood::Happy);
    }

    void sheFetchesADreamCollectsItsRuneAndDeliversIt()
    {
        BotScene scene(strategy("quest"));
        const Forest& forest = scene.grounds.forest();
        const auto isBabyDream = [&](int area) {
            return std::ranges::any_of(scene.grounds.lairs(), [&](const Lair& lair) {
                return lair.dream->level == Baby &&
                       lair.dream->species == forest.area(area).species;
            });
        };
        int places = 0;
        while (!isBabyDream(scene.plainArea(places))) {
            ++places;
        }
        scene.addWild(scene.plainArea(places), Baby);
        scene.addWild(scene.plainArea(places), Baby, {10, 0});
        QVERIFY(scene.playUntil([&] { return scene.state.tally.quests == 1; }, 180));
        QVERIFY(scene.captions.front().starts_with("fetching a"));
        QVERIFY(scene.captions.back().starts_with("delivering a"));
        QCOMPARE(scene.state.buffs.size(), 1U);
        // The other is the last of its kind there.
        scene.play(120);
        QCOMPARE(scene.state.tally.befriended, 1);
    }

    void sheReachesABuriedDreamOnlyByCycling()
    {
        BotScene scene(strategy("quest"));
        const Dream dream = *scene.grounds.lairs()[nearestLair(scene)].dream;
        const Handle wanted = scene.addCarried(dream.species, dream.level);
        scene.addCarried((dream.species + 1) % 30, Baby);
        scene.addCarried((dream.species + 2) % 30, Baby);
        int cycles = 0;
        QVERIFY(scene.playUntil(
            [&] {
                cycles += scene.controls.cycle ? 1 : 0;
                return scene.state.tally.quests == 1;
            },
            120));
        QCOMPARE(cycles, 2);
        QCOMPARE(scene.state.parked, std::vector{wanted});
    }

    void sheFeedsOnceSheHasThreeToFeed()
    {
        BotScene scene(strategy("feed"));
        scene.addCarried(0, Baby);
        scene.addCarried(0, Young);
        scene.addCarried(0, Adult);
        QVERIFY(!scene.playUntil(Kind::Feeding, 5));
        scene.addCarried(0, Baby);
        QVERIFY(scene.playUntil(Kind::Feeding, 1));
        QVERIFY(scene.playUntil(Kind::Searching, 141));
        QVERIFY(scene.state.tally.berries >= 3);
        QVERIFY(!scene.playUntil(Kind::Feeding, 59));
    }

    void aRuneInReachComesBeforeRecruiting()
    {
        BotScene scene(playing("crude"));
        const int area = scene.plainArea();
        scene.state.witch.position = scene.area(area).site;
        const Handle happy = scene.addWild(scene.plainArea(1), Baby);
        scene.run.creature(happy).position = scene.state.witch.position + Point{0, 20};
        makeHappy(scene.run, scene.run.creature(happy));
        scene.addWild(area, Baby, {10, 0});
        QVERIFY(scene.playUntil([&] { return !scene.state.stack.empty(); }, 5));
        QCOMPARE(scene.captions.front(), "collecting a rune");
        QCOMPARE(scene.state.stack, std::vector{happy});
    }

    void crudeTakesAllAndSkilledSparesTheLast()
    {
        for (const auto& [kind, taken] : {std::pair{"crude", 3}, std::pair{"skilled", 2}}) {
            BotScene scene(playing(kind));
            for (const Point offset : {Point{-15, 0}, Point{0, 15}, Point{15, 0}}) {
                scene.addWild(scene.plainArea(), Baby, offset);
            }
            scene.play(60);
            QCOMPARE(std::ssize(scene.state.stack), taken);
            QVERIFY(scene.captions.front().starts_with("flying to the"));
            QCOMPARE(scene.captions.back(), "searching");
        }
    }

    void sheGoesAfterACreatureFarFromTheCentre()
    {
        BotScene scene(playing("crude", {{"bot.shootReach", 50.0}, {"creatureSpeed", 0.01}}));
        const int area = scene.plainArea();
        scene.state.witch.position = scene.area(area).site + Point{-20, 0};
        scene.addWild(area, Baby, {70, 0});
        QVERIFY(scene.playUntil([&] { return scene.state.stack.size() == 1; }, 20));
    }

    void sheBlinksAwayFromWhatSheIsInviting()
    {
        BotScene scene;
        corner(scene, 3);
        QVERIFY(scene.playUntil([&] { return scene.controls.blink; }, 0.5));
        QVERIFY(scene.state.witch.position.x < scene.area(scene.plainArea()).site.x - 9);

        BotScene crude(playing("crude"));
        corner(crude, 3);
        QVERIFY(!crude.playUntil([&] { return crude.controls.blink || crude.controls.move.x < 0; },
                                 0.5));
    }

    void theDialReactsLate()
    {
        BotScene scene(playing("dial", {{"bot.skill", 0.5}}));
        corner(scene, 3);
        QVERIFY(scene.playUntil([&] { return scene.controls.blink; }, 1));
        QVERIFY_NEAR(secondsOf(scene.state.now), 0.25, 0.05);
    }

    void theNoviceFiresInEvenSecondsAndAimsOff()
    {
        BotScene scene(playing("novice", {{"invites.hits.baby", 50.0}}));
        const int area = scene.plainArea();
        scene.state.witch.position = scene.area(area).site;
        const Handle baby = scene.addWild(area, Baby, {15, 0});
        for (int step = 0; step < ticks(4); ++step) {
            const double time = secondsOf(scene.state.now);
            const Point offset = scene.run.creature(baby).position - scene.state.witch.position;
            scene.step();
            QCOMPARE(scene.controls.fire, static_cast<int>(time) % 2 == 0);
            QVERIFY_NEAR(scene.controls.aim.x - offset.x, std::sin(2.3 * time), 1e-9);
            QVERIFY_NEAR(scene.controls.aim.z - offset.z, std::cos(1.7 * time), 1e-9);
        }
    }

    void sheGivesUpOnOneThatCannotBeWon()
    {
        BotScene scene(playing("crude", {{"invites.hits.baby", 100.0}}));
        scene.addWild(scene.plainArea(), Baby);
        QVERIFY(scene.playUntil(Kind::Inviting, 20));
        QVERIFY(scene.playUntil(Kind::Searching, 35));
        QCOMPARE(scene.memory.conduct.stuck, 0);
    }

    void theOpeningBotParksOneBack()
    {
        BotScene scene(playing("opening", {{"bot.recruiting", std::string("park")},
                                           {"population.start.babies", 2.0},
                                           {"bot.opening.areas", 2.0}}));
        QVERIFY(scene.playUntil(
            [&] {
                return scene.hasSaid("back") && scene.memory.doing.kind == Kind::Waiting &&
                       scene.state.parked.size() == 2;
            },
            240));
        QCOMPARE(scene.state.stack.size(), 2U);
        for (const Handle handle : scene.state.parked) {
            QCOMPARE(scene.run.creature(handle).sigilArea, scene.run.creature(handle).area);
        }
    }

    void hoppingAtTheLandingLineIsCounted()
    {
        // She rises for anything, and so slow a witch is never there before she lands again.
        BotScene scene(playing(
            "crude", {{"bot.riseBeyond", 0.0}, {"groundSpeed", 1.0}, {"treetopSpeed", 1.0}}));
        const int area = scene.plainArea();
        scene.state.witch.position = scene.area(area).site;
        makeHappy(scene.run, scene.run.creature(scene.addWild(area, Baby, {24, 0})));
        scene.state.areas[area].befriended = 1;
        scene.play(15);
        QVERIFY(scene.memory.conduct.dithers > 0);
    }

    void gettingNowhereIsCounted()
    {
        BotScene scene(playing("crude", {{"treetopSpeed", 0.1}}));
        scene.addWild(scene.plainArea(), Baby);
        scene.play(80);
        QCOMPARE(scene.memory.conduct.stuck, 1);
    }

    void captionsNameTheSpecies()
    {
        const int owl = speciesNamed("owl");
        const int wolf = speciesNamed("wolf");
        QCOMPARE(captionOf({Kind::FlyingTo, wolf}), "flying to the wolves");
        QCOMPARE(captionOf({Kind::FlyingTo, owl}), "flying to the owls");
        QCOMPARE(captionOf({Kind::FetchingDream, owl, wolf}),
                 "fetching an owl for the wolf legend");
        QCOMPARE(captionOf({.kind = Kind::PostingGuards, .wave = 3}), "posting guards at wave 3");
        QCOMPARE(pursuitNames().at(pursuitOf({Kind::Dodging})), "Defending");
        QCOMPARE(std::ssize(pursuitNames()), pursuitCount);
    }
};

SOUNDCHECK_TEST(BotPrioritiesTest)
#include "bot_priorities_test.moc"
