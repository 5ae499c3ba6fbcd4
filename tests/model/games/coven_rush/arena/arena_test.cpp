#include "model/api/replay.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/arena/fight_report.h"
#include "model/games/coven_rush/arena/matchups.h"
#include "model/games/coven_rush/arena/setup_options.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/studies/study.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <rapidcheck.h>

#include <algorithm>

using namespace soundcheck;
using namespace soundcheck::arena;

namespace {

Preset bundled(const std::string& name)
{
    return covenRush().preset(name);
}

Fights fought(const ArenaSetup& setup, const std::string& preset = "current", int seeds = 4,
              const KnobValues& overrides = {})
{
    return fight({.jobs = 1}, {&covenRush(), setup, {bundled(preset)}, overrides, {seeds}});
}

double meanOf(const Fights& fights, Metric metric)
{
    return fights.summary(0, metric).mean;
}

std::shared_ptr<const Replay> replayOf(const ArenaSetup& setup, Seed seed = nthSeed(0))
{
    return arenaModel().open(specOf({&covenRush(), setup, {bundled("current")}}, 0, seed));
}

ArenaSetup duel(std::string_view party, std::string_view enemies)
{
    return {.party = parseSide(party), .enemies = parseSide(enemies)};
}

/// The crowd of the game's own test of fight danger.
ArenaSetup crowd(std::string_view enemies, std::string movement)
{
    return {.enemies = parseSide(enemies),
            .layout = ArenaLayout::Ring,
            .timeCap = 60,
            .movement = std::move(movement),
            .endlessHits = true};
}

ArenaSetup chase(std::string_view enemy, std::string movement)
{
    return {.enemies = parseSide(enemy),
            .enraged = true,
            .distance = 20,
            .timeCap = 8,
            .movement = std::move(movement),
            .endlessHits = true,
            .firstMoveOnly = true};
}

std::string refusalOf(const std::function<void(ArenaSetup&)>& spoil)
{
    ArenaSetup setup = duel("wolf", "boar");
    spoil(setup);
    return errorOf([&] { checked(setup); });
}

ArenaSetup randomSetup()
{
    const auto side = [](int fewest) {
        std::vector<ArenaGroup> groups(*rc::gen::inRange(fewest, 3));
        for (ArenaGroup& group : groups) {
            group = {std::string(allSpecies[*rc::gen::inRange<std::size_t>(0, 32)].name),
                     *rc::gen::element(Young, Adult), *rc::gen::inRange(1, 4)};
        }
        return groups;
    };
    ArenaSetup setup{.party = side(0), .enemies = side(1), .timeCap = 4};
    setup.layout = *rc::gen::element(ArenaLayout::Lines, ArenaLayout::Ring, ArenaLayout::Scatter);
    setup.distance = *rc::gen::element(1.0, 12.0, 30.0);
    setup.areaRadius = *rc::gen::element(0.0, 20.0);
    setup.movement = movements()[*rc::gen::inRange<std::size_t>(0, movements().size())].id;
    setup.invites = *rc::gen::arbitrary<bool>();
    setup.enraged = !setup.invites && *rc::gen::arbitrary<bool>();
    return setup;
}

} // namespace

class ArenaTest : public QObject {
    Q_OBJECT

private slots:
    void aSideIsReadAsPeopleWriteIt()
    {
        const std::vector<ArenaGroup> side{
            {"wolf", Young, 8}, {"boar", Adult, 1}, {"fox", Adult, 2}};
        QCOMPARE(parseSide(" 8  Young WOLVES,boar, 2 foxes,"), side);
        QCOMPARE(sideText(side), "8 young wolves, 1 adult boar, 2 adult foxes");
        QCOMPARE(parseSide(sideText(side)), side);
        QVERIFY_CONTAINS(errorOf([] { parseSide("3 adult wolfe"); }), "Did you mean wolf?");
        QVERIFY_CONTAINS(errorOf([] { parseSide("3 adlt wolves"); }), "Did you mean adult?");
        QVERIFY_CONTAINS(errorOf([] { parseSide("2.5 wolves"); }), "whole count");
        QVERIFY_CONTAINS(errorOf([] { parseSide("2 wolves 3 boars"); }), "commas between groups");
    }

    void aSetUpThatCannotBeFoughtIsRefusedByName()
    {
        using S = ArenaSetup;
        QCOMPARE(refusalOf([](S&) {}), "");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.party[0].species = "dragon"; }), "dragon");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.enemies.clear(); }), "enemy side is empty");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.party.clear(); }), "party is empty");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.party[0].level = Baby; }), "only babies");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.party = {{"owl", Legend, 1}}; }),
                         "only the enraged");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.enemies = {{"owl", Legend, 9}}; }), "9 legends");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.enemies[0].count = 501; }), "limit of 500");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.movement = "circel"; }), "Did you mean circle?");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.buffs = {"Fluter"}; }), "Did you mean Flutter?");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.buffs = {"moth"}; }), "need the witch");
        QVERIFY_CONTAINS(refusalOf([](S& s) { s.timeCap = missing; }), "time cap");
        QVERIFY_CONTAINS(errorOf([] { checked(chase("wolf", "walk")); }), "no enemy has one");
    }

    void everyExampleComesBackFromItsOptions()
    {
        for (const ArenaSetup& example : examples()) {
            ArenaSetup copy{example.name};
            for (const SetupOption& option : setupOptions()) {
                option.read(copy, option.write(example));
            }
            QCOMPARE(checked(copy), example);
        }
        QCOMPARE(
            optionsFor(duel("wolf", "2 boars")),
            (std::vector<std::string>{"--party \"1 adult wolf\"", "--enemies \"2 adult boars\""}));
    }

    void thePredictionIsTheSquareLaw()
    {
        // An adult is worth √(120 × 7), and 5² − 3² is 4².
        const double adult = std::sqrt(840.0);
        const Rules rules = assembleRules({});
        QVERIFY_NEAR(predict(rules, duel("5 newts", "3 herons")).margin(), 4 * adult, 1e-9);
        QVERIFY_NEAR(predict(rules, duel("3 newts", "5 herons")).margin(), -4 * adult, 1e-9);
        QCOMPARE(predict(rules, duel("newt, 2 wolves", "3 herons, baby fox")).margin(), 0.0);
    }

    void plainChasersEndNearThePrediction()
    {
        const Fights fights = fought(duel("10 newts", "6 herons"));
        QCOMPARE(meanOf(fights, Won), 100.0);
        QVERIFY_NEAR(meanOf(fights, Margin) / fights.predictions[0].margin(), 1, 0.15);
        QCOMPARE(fought(duel("newt", "3 herons")).count(0, Result::EnemiesWon), 4);
        QVERIFY_CONTAINS(accountOf(fights, 0), "Lanchester predicts F 232 ahead");
    }

    void aStalemateEndsAtTheCapAndIsCalledOne()
    {
        ArenaSetup setup = duel("2 wolves", "2 wolves");
        setup.timeCap = 7;
        const Fights fights = fought(setup, "current", 2, {{"sim.maxMinutes", 1.0}});
        QCOMPARE(meanOf(fights, Seconds), 7.0);
        QCOMPARE(fights.outcome(0).batch->cappedCount(), 2);
        QCOMPARE(accountOf(fights, 0), "every fight is a stalemate at the cap of 7 s");
        QVERIFY_CONTAINS(fights.comparison.warnings.back(), "wolves on both sides");
        QCOMPARE(forestOf(*replayOf(setup)).forestFrame(replayOf(setup)->indexAt(99)).ending,
                 "Stalemate at the time cap");

        setup.timeCap = 70;
        QCOMPARE(meanOf(fought(setup, "current", 1, {{"sim.maxMinutes", 1.0}}), Seconds), 70.0);
    }

    void seedsDifferAndEachRepeats()
    {
        const ArenaSetup setup = duel("3 wolves", "3 boars");
        QVERIFY(fought(setup).summary(0, Seconds).sd > 0);
        QCOMPARE(forestOf(*replayOf(setup)).forestFrame(400).creatures,
                 forestOf(*replayOf(setup)).forestFrame(400).creatures);
    }

    void standingAmongEightBoarsCosts110To210HitsAMinute()
    {
        QVERIFY_NEAR(meanOf(fought(crowd("8 boars", "stand"), "v80"), HitRate), 160, 50);
        QVERIFY(meanOf(fought(crowd("8 boars", "stand"), "current", 1), HitRate) <= 120);
    }

    void circlingChasersCostsUnder5()
    {
        QVERIFY_NEAR(meanOf(fought(crowd("8 wolves", "circle"), "v80"), HitRate), 0, 4.99);
        QVERIFY_NEAR(meanOf(fought(crowd("8 wolves", "circle")), HitRate), 0, 4.99);
    }

    void circlingChargersCosts8To25AndFewerBeforeChargesWereLengthened()
    {
        const double now = meanOf(fought(crowd("6 boars", "circle"), "current", 8), HitRate);
        QVERIFY_NEAR(now, 16.5, 8.5);
        QVERIFY(meanOf(fought(crowd("6 boars", "circle"), "v290", 8), HitRate) < now / 2);
    }

    void aLoneYoungLandsItsThirdHitIn4To6Seconds()
    {
        const Fights fights =
            fought({.enemies = parseSide("young wolf"), .distance = 3, .movement = "stand"});
        QVERIFY_NEAR(meanOf(fights, ThirdHit), 5, 1);
        QCOMPARE(meanOf(fights, Seconds), meanOf(fights, ThirdHit));
        QCOMPARE(fights.count(0, Result::Knockout), 4);
    }

    void walkingEscapesOnlyAShortCharge()
    {
        QCOMPARE(meanOf(fought(chase("boar", "stand")), Caught), 100.0);
        QCOMPARE(meanOf(fought(chase("boar", "walk")), Caught), 100.0);
        QCOMPARE(meanOf(fought(chase("boar", "walk"), "v290"), Caught), 0.0);
        QCOMPARE(meanOf(fought(chase("boar", "side")), Winded), 100.0);
        QCOMPARE(meanOf(fought(chase("boar", "blinkside")), Caught), 0.0);
        QCOMPARE(meanOf(fought(chase("toad", "stand")), Caught), 100.0);
    }

    void buffsSpeedHerInviting()
    {
        ArenaSetup setup{
            .enemies = parseSide("3 baby wolves"), .movement = "greedy", .invites = true};
        const Fights plain = fought(setup);
        QCOMPARE(plain.count(0, Result::AllInvited), 4);
        setup.buffs = {"quick fire", "Moth"};
        QVERIFY(meanOf(fought(setup), Seconds) < 0.7 * meanOf(plain, Seconds));
    }

    void theSkilledBotRisesToHealAndComesBack()
    {
        ArenaSetup setup = setupNamed(examples(), "inviting an area");
        setup.enemies = parseSide("8 ravens");
        setup.timeCap = 150;
        const std::shared_ptr<const Replay> replay = replayOf(setup);
        std::vector<WitchMark> marks;
        for (std::int64_t index = 0; index < replay->lastFrame(); index += 60) {
            marks.push_back(*forestOf(*replay).forestFrame(index).witch);
        }
        const auto aloft = std::ranges::find_if(
            marks, [](const WitchMark& mark) { return mark.body->height == 1; });
        QVERIFY(aloft != marks.end());
        QCOMPARE(aloft->body->hits, 1);
        const auto back = std::find_if(
            aloft, marks.end(), [](const WitchMark& mark) { return mark.body->height == 0; });
        QVERIFY(back != marks.end());
        QCOMPARE(back->body->hits, 3);
        QVERIFY(length(back->position) > setup.areaRadius);
    }

    void twoPresetsGetAPairedVerdict()
    {
        Preset tough{.name = "tough", .knobs = {{"strength.species.newt", 1.5}}, .colour = 1};
        FightRequest request{
            &covenRush(), duel("3 newts", "3 herons"), {bundled("current"), tough}, {}, {6}};
        const Fights fights = fight({.jobs = 1}, request);
        QVERIFY_CONTAINS(findingFor(fights, 1).headlineText(), "better off than current");
        QVERIFY(fights.predictions[1].margin() > 90);
        const Report report = fullReport(fights);
        QCOMPARE(report.sheets.back().rows.size(), 12U);
        QVERIFY_CONTAINS(std::get<Command>(report.sections.back().blocks[0]).text,
                         "--party \"3 adult newts\"");

        request.presets[1].knobs = {{"population.growth.perWave", 2.0}};
        QCOMPARE(findingFor(fight({.jobs = 1}, request), 1).headlineText(),
                 "tough is identical to current");
    }

    void aHeadlineThatCannotDifferGivesWayToOneThatDoes()
    {
        const Preset quick{.name = "quick", .knobs = {{"invites.cooldown", 0.2}}};
        const ArenaSetup setup{
            .enemies = parseSide("baby wolf"), .movement = "greedy", .invites = true};
        const Fights fights =
            fight({.jobs = 1}, {&covenRush(), setup, {bundled("current"), quick}, {}, {4}});
        QVERIFY_CONTAINS(findingFor(fights, 1).headlineText(), "s shorter than current");
    }

    void theMatchupsShowACounterThatFightingValueMisses()
    {
        // Armour takes a third of a shot's damage, and the two are worth the same F.
        const MatchupPlan plan{.species = {speciesIndex("beetle"), speciesIndex("glowworm")}};
        const Matchups matchups = playMatchups({.jobs = 1}, covenRush(), {}, plan);
        QCOMPARE(matchups.cells[0][1].predicted, 0.0);
        QVERIFY(matchups.cells[0][1].surprise() > 30);
        QVERIFY(matchups.cells[1][0].surprise() < -30);
        QCOMPARE(matchups.cells[0][1].lead,
                 meanOf(fought(matchups.setupAt(0, 1), "current", 2), Margin));
        QVERIFY_CONTAINS(matchupFindings(matchups, "current")[0], "underrates beetles");
        QVERIFY_CONTAINS(matchupChart(matchups, "current").heatMap->notes[0][0], "own species");
    }

    void theWholeGamesModelReplaysAnArenaToo()
    {
        const RunSpec spec =
            specOf({&covenRush(), duel("2 wolves", "bear"), {bundled("current")}}, 0, 7);
        const std::shared_ptr<const Replay> replay = fullModel().open(spec);
        QCOMPARE(forestOf(*replay).forestFrame(0).creatures.size(), 3U);
        QVERIFY(forestOf(*replay).forestFrame(0).stage.has_value());
        QCOMPARE(forestOf(*replay).forestEvents().back().text, "The party wins");
        QCOMPARE(replay->result().metrics.size(), fullModel().describe().metrics.size());
        QVERIFY_NEAR(60 * fullModel().run(spec).metrics[0], arenaModel().run(spec).metrics[Seconds],
                     1e-9);
    }

    void anyFightIsTheSameWatchedOrNotAndHoweverAFrameIsReached()
    {
        QVERIFY(rc::check([] {
            const ArenaSetup setup = randomSetup();
            const RunSpec spec =
                specOf({&covenRush(), setup, {bundled("current")}}, 0, *rc::gen::arbitrary<Seed>());
            const std::shared_ptr<const Replay> replay = arenaModel().open(spec);
            const RunResult unwatched = arenaModel().prepare(spec)({spec.seed});
            RC_ASSERT(unwatched.metrics[EndingCode] > 0);
            RC_ASSERT(unwatched.metrics[Margin] == replay->result().metrics[Margin]);
            RC_ASSERT(std::abs(unwatched.metrics[Seconds] - replay->duration()) < 1e-9);
            const ForestFrame middle = forestOf(*replay).forestFrame(replay->lastFrame() / 2);
            forestOf(*replay).forestFrame(replay->lastFrame() - 1);
            RC_ASSERT(middle == forestOf(*replay).forestFrame(replay->lastFrame() / 2));
            for (const CreatureMark& creature : middle.creatures) {
                RC_ASSERT(length(creature.position) < 200);
            }
        }));
    }
};

SOUNDCHECK_TEST(ArenaTest)
#include "arena_test.moc"
