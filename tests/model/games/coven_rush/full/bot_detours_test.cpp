#include "model/games/coven_rush/full/bots/pilot.h"
#include "tests/model/games/coven_rush/full/bot_scene.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

// What once held a bot fast, and what the game's own bots did wrong.
using namespace soundcheck;
using namespace soundcheck::full;

namespace {

bool isAcrossWater(const BotScene& scene, Point from, Point to)
{
    constexpr int samples = 40;
    for (int sample = 1; sample < samples; ++sample) {
        if (scene.grounds.areaAt(from + (to - from) * (1.0 * sample / samples)) == noArea) {
            return true;
        }
    }
    return false;
}

bool fliesInAMinute(BotScene& scene, Point from, Point to)
{
    scene.state.witch.position = from;
    scene.memory = {};
    for (Tick left = ticks(60); left > 0; --left) {
        Pilot pilot(scene.run, scene.memory);
        if (pilot.travel(to, pilot.rules.landWithin)) {
            return true;
        }
        takeStep(scene.run, pilot.controls);
    }
    return false;
}

} // namespace

class BotDetoursTest : public QObject {
    Q_OBJECT

private slots:
    void sheFliesRoundEveryBay()
    {
        BotScene scene({{"boot.time", 36000.0}});
        int bays = 0;
        for (const Area& from : scene.grounds.forest().areas()) {
            for (const Area& to : scene.grounds.forest().areas()) {
                if (isWithin(from.site, to.site, 450) && isAcrossWater(scene, from.site, to.site)) {
                    QVERIFY(fliesInAMinute(scene, from.site, to.site));
                    ++bays;
                }
            }
        }
        QVERIFY(bays > 10);
    }

    void withAPosseSheLeavesARuneInALegendsCircle()
    {
        for (const bool hasPosse : {false, true}) {
            BotScene scene;
            const Lair& lair = scene.grounds.lairs().front();
            scene.state.witch.position = lair.centre + Point{lair.radius + 2, 0};
            if (hasPosse) {
                scene.addCarried(0, Young);
            }
            for (int count = 0; count < 2; ++count) {
                const Point offset = lair.centre - scene.area(lair.area).site + Point{3, 0};
                makeHappy(scene.run, scene.run.creature(scene.addWild(lair.area, Baby, offset)));
            }
            QCOMPARE(scene.playUntil(Doing::Kind::CollectingRune, 2), !hasPosse);
        }
    }

    void withTheGamesFaultsAtMostOneGuardStaysDown()
    {
        for (const bool faults : {false, true}) {
            BotScene scene({{"bot.faults", faults}, {"boot.time", 0.0}, {"party.interval", 100.0}});
            for (int count = 0; count < 6; ++count) {
                scene.addCarried(0, Baby);
            }
            scene.play(140);
            QCOMPARE(scene.state.parked.size() <= 1, faults);
        }
    }

    void withTheGamesFaultsSheNeverGoesAfterAnOutlier()
    {
        for (const bool faults : {false, true}) {
            BotScene scene({{"bot.kind", "crude"}, {"bot.faults", faults}, {"creatureSpeed", 0.0}});
            scene.addWild(scene.plainArea(), Baby, {100, 0});
            scene.play(40);
            QCOMPARE(scene.state.tally.befriended, faults ? 0 : 1);
        }
    }
};

SOUNDCHECK_TEST(BotDetoursTest)
#include "bot_detours_test.moc"
