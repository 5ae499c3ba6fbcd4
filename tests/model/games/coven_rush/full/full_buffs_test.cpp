#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/model/games/coven_rush/full/rules_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <set>

using namespace soundcheck;
using namespace soundcheck::full;

namespace {

constexpr Point east{1, 0};
constexpr Controls firing{.aim = east, .fire = true};
constexpr Controls blinking{.aim = east, .blink = true};

/// Something that can be seen of her, on a stage where she may or may not have a buff.
using Probe = std::function<double(RulesStage&)>;

struct BuffCase {
    const char* legend;
    const char* what;
    Probe probe;
    double without;
    double with;
};

Probe thrownIn(double seconds)
{
    return [=](RulesStage& stage) {
        stage.play(seconds, firing);
        stage.play(0.6);
        return stage.state.tally.lettersThrown;
    };
}

/// The hits that one throw eastward lands on animals at these places.
Probe landedOn(const std::vector<Point>& places)
{
    return [=](RulesStage& stage) {
        for (const Point place : places) {
            stage.pinned(stage.wild("dormouse", Adult, place));
        }
        stage.step(firing);
        stage.play(1.9);
        return stage.state.tally.lettersLanded;
    };
}

Probe speedUnder(const Controls& controls)
{
    return [=](RulesStage& stage) {
        stage.play(1, controls);
        return length(stage.witch.velocity);
    };
}

double letterReach(RulesStage& stage)
{
    double farthest = 0;
    stage.step(firing);
    for (; !stage.state.letters.empty(); stage.step()) {
        farthest = stage.state.letters.front().position.x + stage.state.letters.front().left;
    }
    return farthest;
}

double letterSpeed(RulesStage& stage)
{
    stage.play(0.5, firing);
    return stage.state.letters.front().position.x / 0.5;
}

double blinkLength(RulesStage& stage)
{
    stage.step(blinking);
    return stage.witch.position.x;
}

double untouchableFor(RulesStage& stage)
{
    stage.step(blinking);
    return tickSeconds + stage.until([&] { return hitWitch(stage.run, {}, {}); }, 2);
}

double risingTime(RulesStage& stage)
{
    stage.step({.toggleMode = true});
    return tickSeconds + stage.until([&] { return stage.witch.mode == Mode::Aloft; }, 2);
}

double flyingSpeed(RulesStage& stage)
{
    risingTime(stage);
    stage.play(5, {.move = east});
    return stage.witch.velocity.x / 1.7;
}

double speedAfterAStep(RulesStage& stage)
{
    stage.step({.move = east});
    return stage.witch.velocity.x / 19.25;
}

double blinksInHalfASecond(RulesStage& stage)
{
    stage.play(0.5, blinking);
    return stage.witch.position.x / 10;
}

double speedAfterABlink(RulesStage& stage)
{
    stage.step(blinking);
    return speedUnder({.move = east})(stage);
}

double blinksSpentAfterBefriending(RulesStage& stage)
{
    const Handle baby = stage.pinned(stage.wild("fox", Baby, {13, 0}));
    stage[baby].affection = 0.9;
    stage[baby].letterAt = 0;
    stage.step(blinking);
    stage.play(0.3, firing);
    return stage.witch.blinksSpent;
}

/// The hits on an animal that arrives at the origin after she has left.
double landedOnALatecomer(RulesStage& stage)
{
    stage.putWitch({0, 500});
    stage.play(2);
    stage.pinned(stage.wild("fox", Adult, {-5, 0}));
    stage.play(1);
    return stage.state.tally.lettersLanded;
}

double landedOnTheWayBack(RulesStage& stage)
{
    stage.pinned(stage.wild("fox", Adult, {10, 12}));
    stage.step(firing);
    stage.putWitch({0.2, 24});
    stage.play(3);
    return stage.state.tally.lettersLanded;
}

double landedBehindTheEnraged(RulesStage& stage)
{
    stage.pinned(stage.enraged("fox", Adult, {5, 0}));
    return landedOn({{20, 0}})(stage);
}

double landedWhereALetterPassed(RulesStage& stage)
{
    const Handle fox = stage.pinned(stage.wild("fox", Adult, {0, 300}));
    stage.play(0.4, firing);
    stage[fox].position = {6, 0};
    stage.play(1);
    return std::min(1, stage.state.tally.lettersLanded);
}

double landedWithoutFiring(RulesStage& stage)
{
    stage.pinned(stage.wild("fox", Adult, {8, 0}));
    stage.play(3);
    return stage.state.tally.lettersLanded;
}

std::vector<BuffCase> buffCases()
{
    const auto then = [](const Controls& controls, double seconds, const Probe& probe) -> Probe {
        return [=](RulesStage& stage) {
            stage.play(seconds, controls);
            return probe(stage);
        };
    };
    return {
        {"moth", "Flutter adds a volley", thrownIn(0.1), 1, 2},
        {"salamander", "Quick fire shortens the cooldown", thrownIn(3.2), 6, 10},
        {"snake", "Strike speeds letters", letterSpeed, 31.2, 43.68},
        {"spider", "Long thread lengthens their flight", letterReach, 33, 49.5},
        {"badger", "Big heart lands a near miss", landedOn({{0.3, 1.2}}), 0, 1},
        {"bat", "Flit lengthens a blink", blinkLength, 10, 15},
        {"hedgehog", "Curl keeps her untouchable", untouchableFor, 0.05, 0.4},
        {"marten", "Scamper speeds her", speedUnder({.move = east}), 19.25, 23.1},
        {"lynx", "Poise sharpens her start", speedAfterAStep, 0.373, 0.607},
        {"raven", "Wings speed her flight", flyingSpeed, 48, 57.6},
        {"mole", "Burrow halves rising", risingTime, 0.7, 0.35},
        {"beetle", "Fan adds two letters", thrownIn(0.1), 1, 3},
        {"woodlouse", "Rear guard hits behind her", landedOn({{-15, 0}}), 0, 1},
        {"wolf", "Howl rings the fifth burst", thrownIn(2.3), 5, 17},
        {"bear", "Wind-up throws 14 on release", thrownIn(1.5), 3, 17},
        {"owl", "Echo repeats the burst", thrownIn(0.1), 1, 2},
        {"fox", "Charm finds what is far off the line", landedOn({{12, 10}}), 0, 1},
        {"stag", "Pierce passes one animal", landedOn({{8, 0}, {16, 0}, {24, 0}}), 1, 2},
        {"otter", "Skimming stone rebounds once", landedOn({{8, 0}, {8, 12}, {8, 24}}), 1, 2},
        {"toad", "Spawn yields three", landedOn({{8, 0}, {14, 0}, {13, 3}, {13, -3}}), 1, 4},
        {"snail", "Spiral hits on the way back", landedOnTheWayBack, 0, 1},
        {"elk", "Slip past ignores the enraged", landedBehindTheEnraged, 0, 1},
        {"glowworm", "Lanterns linger", landedWhereALetterPassed, 0, 1},
        {"squirrel", "Cache leaves three at most", then(firing, 13, landedOnALatecomer), 0, 3},
        {"dormouse", "Lullaby orbit sends two every 2 s", landedWithoutFiring, 0, 4},
        {"hare", "Dash bursts give two more", blinksInHalfASecond, 1, 3},
        {"boar", "Momentum follows a blink", speedAfterABlink, 19.25, 19.25 * 1.35},
        {"stoat", "Frenzy refunds a blink", blinksSpentAfterBefriending, 1, 0},
        {"beaver", "Decoy waits where she was", then(blinking, 0.1, landedOnALatecomer), 0, 1},
        {"ram", "Steady keeps her speed", speedUnder({.move = east, .fire = true}), 15.4, 19.25},
        {"heron", "The heron's lengthens a blink", blinkLength, 10, 12.5},
        {"newt", "The newt's lengthens a letter's flight", letterReach, 33, 39.6},
    };
}

Kit kitWith(std::string_view legend, int copies, const KnobValues& knobs = {})
{
    RulesStage stage(knobs);
    stage.give(legend, copies);
    return stage.run.kit;
}

} // namespace

class GameBuffsTest : public QObject {
    Q_OBJECT

private slots:
    void eachBuffDoesWhatItSays_data()
    {
        QTest::addColumn<int>("index");
        std::set<int> species;
        int index = 0;
        for (const BuffCase& one : buffCases()) {
            QTest::newRow(one.what) << index++;
            species.insert(speciesNamed(one.legend));
        }
        QCOMPARE(species.size(), allSpecies.size());
    }

    void eachBuffDoesWhatItSays()
    {
        QFETCH(int, index);
        const BuffCase one = buffCases()[index];
        RulesStage plain;
        QVERIFY_NEAR(one.probe(plain), one.without, 0.01);
        RulesStage buffed;
        buffed.give(one.legend);
        QVERIFY_NEAR(one.probe(buffed), one.with, 0.01);
    }

    void copiesStackWithinTheirLimits()
    {
        QVERIFY_NEAR(kitWith("salamander", 2).cooldown, 0.55 * 0.36, 1e-12);
        QCOMPARE(kitWith("salamander", 3).cooldown, 0.15);
        QCOMPARE(kitWith("moth", 20).burst, 8.0);
        QCOMPARE(kitWith("hedgehog", 3).blinkGone, 0.8);
        QCOMPARE(kitWith("beetle", 2).fan, 2);
        QCOMPARE(kitWith("beetle", 9).fan, 3);
        QCOMPARE(kitWith("hare", 3).spareBlinks, 4);
    }

    void powerAndQuestStrengthMultiply()
    {
        RulesStage stage({{"legends.buffPower", 2.0}});
        gainBuff(stage.run, {speciesNamed("marten"), 1.5});
        gainBuff(stage.run, {speciesNamed("stag"), 1.25});
        QVERIFY_NEAR(stage.run.kit.groundSpeed, 19.25 * (1 + 0.2 * 3), 1e-9);
        QCOMPARE(stage.run.kit.pierce, 3);
        QCOMPARE(kitWith("stag", 1, {{"legends.buffPower", 0.0}}).pierce, 0);
    }

    void aBuffsNumbersAreKnobs()
    {
        QCOMPARE(kitWith("spider", 1, {{"buffs.spider.letterRange", 2.0}}).range, 66.0);
        QCOMPARE(kitWith("spider", 1, {{"buffLimits.letterRange", 40.0}}).range, 40.0);
        QCOMPARE(kitWith("beetle", 9, {{"buffs.beetle.most", 5.0}}).fan, 5);
    }

    void eachBuffPlaysAtTheLimitsOfItsKnobs()
    {
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (knob.table != "Buffs") {
                continue;
            }
            for (const double value : {knob.lowLimit, knob.highLimit}) {
                RulesStage stage({{knob.id, value}});
                stage.give(knob.row);
                stage.pinned(stage.wild("dormouse", Adult, {16, 0}));
                stage.step(blinking);
                stage.play(2, firing);
                stage.step();
                const auto isSomewhere = [](const Letter& letter) {
                    return std::isfinite(length(letter.position));
                };
                QVERIFY2(std::ranges::all_of(stage.state.letters, isSomewhere) &&
                             std::isfinite(length(stage.witch.position)),
                         knob.id.c_str());
            }
        }
    }

    void theLimitsLeaveADesignersOwnValueAlone()
    {
        QCOMPARE(kitWith("spider", 0, {{"invites.range", 100.0}}).range, 100.0);
        QCOMPARE(kitWith("spider", 1, {{"invites.range", 100.0}}).range, 100.0);
    }
};

SOUNDCHECK_TEST(GameBuffsTest)
#include "full_buffs_test.moc"
