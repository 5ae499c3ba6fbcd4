#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/model/games/coven_rush/full/rules_stage.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <bit>

// No knob is decoration: each that only the full rules read must change one of these scenes.
using namespace soundcheck;
using namespace soundcheck::full;
using namespace std::string_literals;

namespace {

using Ground = RulesStage::Ground;

class Fingerprint {
public:
    void add(double value)
    {
        m_bits = (m_bits ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001b3 + (m_bits >> 29U);
    }

    void add(Point point)
    {
        add(point.x);
        add(point.z);
    }

    void add(const State& state)
    {
        add(state.witch.position);
        add(state.witch.height + state.witch.hits + state.tally.lettersLanded + state.world);
        for (const Creature& one : state.creatures) {
            add(one.position);
            add(one.health + one.affection + static_cast<int>(one.standing));
        }
        for (const Soundsystem& soundsystem : state.soundsystems) {
            add(soundsystem.health);
        }
        for (const Buff& buff : state.buffs) {
            add(buff.strength);
        }
        std::ranges::for_each(state.relics, [this](Point relic) { add(relic); });
    }

    std::uint64_t bits() const { return m_bits; }

private:
    std::uint64_t m_bits = 0;
};

/// Presses buttons at random, holding each choice for a while.
Controls mashing(Tick now)
{
    const Draw held = Draw(1, LabPurpose::Experiment).of(now / 50);
    const Draw pressed = Draw(2, LabPurpose::Experiment).of(now);
    return {.move = held.chance(0.6) ? heading(held.of(1).between(0, fullTurn)) : Point{},
            .aim = heading(held.of(2).between(0, fullTurn)),
            .fire = held.of(3).chance(0.7),
            .blink = pressed.chance(0.03),
            .speedSpell = true};
}

/// Every species and level on both sides, round a witch who cannot be knocked out.
std::uint64_t brawl(const KnobValues& knobs)
{
    RulesStage stage(overlaid({{"invites.multiShot", 3.0}, {"levels.hp.young", 200.0}}, knobs));
    stage.witch.endlessHits = true;
    int place = 0;
    const auto next = [&place] {
        ++place;
        return heading(2.4 * place) * (3.5 * std::sqrt(place));
    };
    for (const Species& species : allSpecies) {
        stage.wild(species.name, Young, next());
        stage.guard(species.name, Adult, next());
        stage.wild(species.name, Adult, next());
    }
    while (stage.state.now < ticks(12)) {
        stage.step(mashing(stage.state.now));
    }
    Fingerprint print;
    print.add(stage.state);
    return print.bits();
}

/// Her flight, with a load and without, then a long wait for her spell and her hits, and two
/// knockouts.
std::uint64_t flight(const KnobValues& knobs)
{
    RulesStage stage(knobs);
    Fingerprint print;
    const auto play = [&](double seconds, const Controls& controls) {
        stage.play(seconds, controls);
        print.add(stage.state);
    };
    stage.step({.toggleMode = true});
    play(3, {.move = {1, 0}});
    play(1, {.move = heading(0.6)});
    play(1, {.move = {-1, 0}});
    for (const Level level : {Baby, Young, Adult, Adult}) {
        stage.carried("fox", level, {-500, 9.0 * static_cast<int>(level)});
    }
    play(20, {.move = {1, 0}, .speedSpell = true});
    play(10, {});
    stage.step({.toggleMode = true});
    play(0.5, {});
    stage.step({.toggleMode = true});
    for (int blow = 0; blow < 30; ++blow) {
        hitWitch(stage.run, {.knockback = 4.0 * (blow % 9), .ramming = blow % 10 == 0}, {});
        play(blow == 0 ? 21 : 0.7, {.move = {0, 1}});
        stage.step({.aim = {1, 0}, .blink = blow % 4 == 0});
    }
    return print.bits();
}

/// A small forest in uproar: waves, legends of both moods, guards, berries and a quest.
std::uint64_t uproar(const KnobValues& knobs)
{
    RulesStage stage(overlaid({{"map.radius", 2.6},
                               {"boot.time", 0.0},
                               {"party.interval", 8.0},
                               {"legends.share", 1.0},
                               {"legends.angryAfter", 2.0},
                               {"legends.attack.interval", 4.0},
                               {"population.start.adults", 1.0}},
                              knobs),
                     Ground::Whole);
    const std::vector<Lair>& lairs = stage.grounds.lairs();
    for (int index = 1; index < std::ssize(lairs); ++index) {
        const Point site = stage.siteOf(lairs[index].area);
        if (index % 3 == 0) {
            setMood(stage.run, index, Mood::Happy);
            stage.enraged("lynx", Adult, lairs[index].centre + Point{38, 0});
            stage.happy("owl", Adult, site);
        } else if (index % 3 == 1) {
            for (const Handle kin : std::vector(stage.state.areas[lairs[index].area].wild)) {
                beat(stage.run, stage[kin]);
                stage[kin].standingSince -= ticks(12);
            }
            stage.guard(
                "heron", Young,
                stage.grounds.bushes().at(index * stage.grounds.bushes().size() / lairs.size()));
        }
    }
    Fingerprint print;
    stage.carried(allSpecies[lairs[0].dream->species].name, lairs[0].dream->level, lairs[0].centre);
    stage.putWitch(lairs[0].centre + Point{6, 0});
    stage.play(1, {});
    stage.step({.sigil = true});
    while (stage.state.now < ticks(45)) {
        Controls controls = mashing(stage.state.now);
        if (stage.state.now % ticks(5) == 0) {
            const int area = lairs[stage.state.now / ticks(5) % lairs.size()].area;
            stage.putWitch(stage.siteOf(area));
            stage.witch.hits = 3;
            stage.carried("bear", Adult, stage.siteOf(area) + Point{70, 0});
            stage.carried("newt", Young, stage.siteOf(area) + Point{5, 0});
            stage.happy("hare", Baby, stage.siteOf(area) + Point{1.5, 0});
            print.add(stage.state);
        }
        controls.sigil = stage.state.now % ticks(5) < 30 && stage.state.now % 10 == 1;
        stage.step(controls);
    }
    print.add(stage.state);
    return print.bits();
}

/// What a brawl is too quick for: a lob on a swarm, a pounce through two, and a legend that must
/// look twice.
std::uint64_t lull(const KnobValues& knobs)
{
    RulesStage stage(overlaid({{"map.radius", 2.0}, {"legends.share", 1.0}}, knobs), Ground::Whole);
    stage.dismissWitch();
    setMood(stage.run, 0, Mood::Happy);
    stage.wild("owl", Young, {20, 0});
    stage.pinned(stage.guard("moth", Adult, {}));
    stage.wild("lynx", Young, {0, -25});
    stage.pinned(stage.guard("elk", Adult, {0, 4}));
    stage.play(8.2);
    stage.pinned(stage.enraged("newt", Adult, stage.grounds.lairs().front().centre + Point{50, 0}));
    stage.play(7);
    Fingerprint print;
    print.add(stage.state);
    return print.bits();
}

/// With one copy of a buff, and then with enough to reach its limits: she wins a baby after a
/// blink, throws and blinks among animals that take long to win, and flies.
std::uint64_t buffed(const KnobValues& knobs, std::string_view legend)
{
    Fingerprint print;
    for (const int copies : {1, 12}) {
        RulesStage stage(
            overlaid({{"invites.hits.adult", 5000.0}, {"invites.hits.baby", 1.0}}, knobs));
        stage.witch.endlessHits = true;
        stage.give(legend, copies);
        stage.pinned(stage.wild("fox", Baby, {13, 0}));
        stage.step({.aim = {1, 0}, .blink = true});
        stage.play(0.3, {.aim = {1, 0}, .fire = true});
        print.add(stage.witch.blinksSpent);
        print.add(hitWitch(stage.run, {}, {}) ? 1 : 0);

        for (int place = 1; place <= 12; ++place) {
            stage.pinned(stage.wild("dormouse", Adult, heading(2.4 * place) * (3.0 * place)));
            stage.pinned(stage.enraged("newt", Baby, heading(2.4 * place + 1) * (3.0 * place)));
        }
        for (Creature& one : stage.state.creatures) {
            one.readyAt = farOff;
        }
        while (stage.state.now < ticks(12)) {
            Controls controls = mashing(stage.state.now);
            controls.move = unit(controls.move - stage.witch.position * 0.1);
            stage.step(controls);
            print.add(stage.state);
            for (const Letter& letter : stage.state.letters) {
                print.add(letter.position * letter.radius);
            }
        }

        stage.step({.toggleMode = true});
        stage.play(3, {.move = {1, 0}});
        stage.play(0.2, {.move = {0, 1}});
        stage.step({.toggleMode = true});
        stage.play(0.2);
        print.add(stage.state);
    }
    return print.bits();
}

/// One species' charges or leaps, at a target that stands and at one that fights back.
std::uint64_t onslaught(const KnobValues& knobs, std::string_view species)
{
    RulesStage stage(overlaid(
        {{"fight.charge.chase", 0.0}, {"fight.leap.contact", false}, {"levels.hp.adult", 2000.0}},
        knobs));
    stage.dismissWitch();
    stage.wild(species, Adult, {28, 0});
    stage.pinned(stage.guard("newt", Adult, {}));
    stage.wild(species, Adult, {500, 25});
    stage.guard("fox", Adult, {500, 0});
    Fingerprint print;
    while (stage.state.now < ticks(20)) {
        stage.step();
        print.add(stage.state);
    }
    return print.bits();
}

/// Whether the knob is one species' own, or one of the buffs' limits, and changes its scene.
bool changesASpeciesScene(const Knob& knob, const KnobValue& value)
{
    const auto changes = [&](auto scene, std::string_view species) {
        return scene({{knob.id, value}}, species) != scene({}, species);
    };
    if (knob.table == "Buffs") {
        return changes(buffed, knob.row);
    }
    if (knob.table == "Charges" || knob.table == "Leaps") {
        return changes(onslaught, knob.row);
    }
    if (knob.id == "game.pounce.grasp") {
        return changes(onslaught, "lynx");
    }
    return knob.id.starts_with("buffLimits.") &&
           std::ranges::any_of(buffKinds, [&](const BuffKind& kind) {
               return std::ranges::any_of(kind.changes,
                                          [&](const Change& change) {
                                              return change.value != nullptr &&
                                                     knob.id.substr(knob.id.find('.') + 1) ==
                                                         change.number().id;
                                          }) &&
                      changes(buffed, kind.species);
           });
}

using Scene = std::uint64_t (*)(const KnobValues&);

std::vector<Scene> scenesFor(const Knob& knob)
{
    const bool isOfFights = knob.applyGroup == ApplyGroup::Physics &&
                            !knob.id.starts_with("legends") && !knob.id.starts_with("naps") &&
                            knob.category != "Simulation";
    if (isOfFights || knob.category == "Letters") {
        return {brawl, lull, uproar};
    }
    return {flight, lull, uproar, brawl};
}

std::vector<KnobValue> extremesOf(const Knob& knob)
{
    if (knob.control == Control::Slider) {
        return {knob.max, knob.min};
    }
    if (knob.control == Control::Toggle) {
        return {!std::get<bool>(knob.defaultValue)};
    }
    return {knob.control == Control::Colour ? "#123456"s : knob.options.back()};
}

} // namespace

class GameKnobsTest : public QObject {
    Q_OBJECT

private slots:
    void everyKnobOfTheFullRulesChangesAScene()
    {
        const std::map<Scene, std::uint64_t> usual{
            {brawl, brawl({})}, {flight, flight({})}, {lull, lull({})}, {uproar, uproar({})}};
        const auto changesAScene = [&](const Knob& knob) {
            if (std::ranges::any_of(extremesOf(knob),
                                    std::bind_front(changesASpeciesScene, knob))) {
                return true;
            }
            for (const Scene scene : scenesFor(knob)) {
                for (const KnobValue& value : extremesOf(knob)) {
                    bool changed = false;
                    // A value may be refused, such as a minimum above its maximum.
                    errorOf([&] { changed = scene({{knob.id, value}}) != usual.at(scene); });
                    if (changed) {
                        return true;
                    }
                }
            }
            return false;
        };
        QStringList idle;
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (knob.models == std::vector{"game"s} && knob.role != Role::Player &&
                !changesAScene(knob)) {
                idle << QString::fromStdString(knob.id);
            }
        }
        QCOMPARE(idle.join(' '), "");
    }

    void theOtherModelsKnobsChangeNone()
    {
        KnobValues others;
        for (const Knob& knob : covenRushKnobs()->knobs()) {
            if (!knob.isReadBy("game") || knob.role == Role::Display) {
                others[knob.id] = extremesOf(knob).front();
            }
        }
        QVERIFY(others.size() > 100);
        QCOMPARE(uproar(others), uproar({}));
        QCOMPARE(brawl(others), brawl({}));
    }
};

SOUNDCHECK_TEST(GameKnobsTest)
#include "full_knobs_test.moc"
