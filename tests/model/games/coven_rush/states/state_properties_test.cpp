#include "model/api/replay.h"
#include "model/games/coven_rush/states/engine.h"
#include "model/games/coven_rush/states/watch.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/games/coven_rush/world/population.h"
#include "model/lab/running/lab.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <rapidcheck.h>

#include <algorithm>
#include <set>

using namespace soundcheck;
using namespace soundcheck::states;

namespace {

template <typename... Values>
KnobValue oneOf(const Values&... values)
{
    return *rc::gen::element(values...);
}

/// A short, crowded run on a small map, so that every system has work to do.
RunSpec anySpec()
{
    using namespace std::string_literals;
    return stateModel().specFor({{"map.radius", 3.0},
                                 {"areaScale", oneOf(3.0, 6.0)},
                                 {"boot.time", 0.0},
                                 {"party.interval", oneOf(40.0, 90.0)},
                                 {"party.picker", oneOf("noisy"s, "route"s)},
                                 {"party.areasPerWave", oneOf(1.0, 2.0)},
                                 {"party.lossPenalty", oneOf(0.0, 20.0)},
                                 {"sim.maxMinutes", 15.0},
                                 {"combat.soundsystemHealth", oneOf(300.0, 2000.0)},
                                 {"population.growth.perWave", oneOf(0.5, 2.0)},
                                 {"species.count", oneOf(2.0, 4.0, 32.0)},
                                 {"player.policy", oneOf("idle"s, "defend"s, "third"s, "leash"s,
                                                         "babies"s, "relay"s, "mass"s)},
                                 {"player.skill", oneOf(0.3, 1.0, 4.0)},
                                 {"states.step", oneOf(0.7, 1.0, 2.0)},
                                 {"states.dazedTime", oneOf(0.0, 20.0)},
                                 {"states.letters.on", oneOf(false, true)},
                                 {"states.hurryAt", oneOf(0.0, 0.75)},
                                 {"states.relicEvery", 2.0},
                                 {"legends.attack.range", oneOf(100.0, 420.0)},
                                 {"home.legend", oneOf(false, true)}},
                                *rc::gen::arbitrary<std::uint16_t>());
}

/// Calls `check` with the state before and after every step.
void forEachStep(const RunSpec& spec,
                 const std::function<void(const Engine&, const RunState&, RunState&)>& check)
{
    const RuleSchedule schedule(spec);
    const Engine engine(schedule, spec.seed);
    RunState state = engine.start();
    while (state.ending == Ending::None) {
        const RunState before = state;
        engine.advance(state, state.now + 1);
        check(engine, before, state);
    }
}

/// From the population rules alone.
int bornIn(const Engine& engine, const RunState& state, int index)
{
    const Rules& rules = engine.rulesAt(0);
    const Area& area = engine.forest().area(index);
    if (index == engine.forest().home()) {
        return 0;
    }
    const AreaLife& life = state.areas[index];
    const int waves =
        life.hasWoken() ? state.soundsystems[life.soundsystem].wave : state.clock.wave();
    return startingCount(rules, area, Baby) + startingCount(rules, area, Young) +
           startingCount(rules, area, Adult) +
           static_cast<int>(waves * rules.population.growth.perWave);
}

void checkConserved(const Engine& engine, const RunState& state)
{
    std::vector<int> found(state.areas.size());
    std::vector<int> kin(state.areas.size());
    std::array<std::size_t, 5> byLot{};
    for (const Creature& creature : state.creatures) {
        ++found[creature.birth.area];
        ++byLot[static_cast<int>(creature.lot)];
        kin[creature.birth.area] +=
            creature.lot != Lot::Leashed && creature.lot != Lot::Gone ? 1 : 0;
    }
    bool balanced = true;
    for (int area = 0; area < std::ssize(state.areas); ++area) {
        const int wild = static_cast<int>(state.areas[area].wild.size());
        balanced = balanced && wild + found[area] == bornIn(engine, state, area) &&
                   wild + kin[area] == state.areas[area].kin;
    }
    RC_ASSERT(balanced);

    std::size_t happy = 0;
    for (const Guard& guard : state.guards) {
        happy += guard.band.members.size();
    }
    const std::array listed{happy, state.army.band.members.size(), state.enraged.size(),
                            state.dazed.size()};
    RC_ASSERT(std::equal(listed.begin(), listed.end(), byLot.begin()));
}

void checkSums(const RunState& state)
{
    std::vector<std::array<Millionths, 2>> sieges(state.soundsystems.size());
    for (const Handle handle : state.enraged) {
        const Creature& creature = state.creatures[handle];
        sieges[creature.target][0] += creature.value;
        sieges[creature.target][1] += creature.doing == Doing::Striking ? creature.damage : 0;
    }
    RC_ASSERT(std::ranges::equal(state.soundsystems, sieges,
                                 [](const Soundsystem& kept, const auto& sums) {
                                     return kept.siegeValue == sums[0] && kept.damage == sums[1];
                                 }));
    Millionths army = 0;
    for (const Handle member : state.army.band.members) {
        army += state.creatures[member].value;
    }
    RC_ASSERT(army == state.army.band.value);
}

/// The species that were placed to harm a creature in the step that has just been taken.
std::set<int> threatsTo(const Creature& victim, const Engine& engine, const RunState& before,
                        const RunState& after)
{
    std::set<int> kinds;
    const auto addLegends = [&](const auto& legends) {
        for (const auto& legend : legends) {
            kinds.insert(engine.forest().area(legend.area).species);
        }
    };
    const bool enraged = victim.lot == Lot::Enraged;
    if (enraged) {
        addLegends(after.happyLegends);
    } else {
        addLegends(after.angryLegends);
    }
    for (const Creature& other : after.creatures) {
        const bool hostile = other.foughtAt == before.now;
        const bool friendly = other.lot != Lot::Enraged && other.dps > 0 && !hostile;
        if (enraged ? friendly : hostile) {
            kinds.insert(other.species);
        }
    }
    return kinds;
}

std::vector<std::string> texts(const Replay& replay)
{
    std::vector<std::string> result;
    for (const ForestEvent& event : forestOf(replay).forestEvents()) {
        if (event.kind != ForestEventKind::Branch) {
            result.push_back(std::to_string(event.time) + event.text);
        }
    }
    return result;
}

bool sameNumbers(const std::vector<double>& a, const std::vector<double>& b)
{
    return std::ranges::equal(
        a, b, [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

} // namespace

class StatePropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void creaturesAreConservedAndTheirSumsKept()
    {
        QVERIFY(rc::check([] {
            forEachStep(anySpec(),
                        [](const Engine& engine, const RunState&, const RunState& state) {
                            checkConserved(engine, state);
                            checkSums(state);
                        });
        }));
    }

    void noCreatureIsHarmedButByAnotherKind()
    {
        int wounds = 0;
        QVERIFY(rc::check([&] {
            forEachStep(anySpec(), [&](const Engine& engine, const RunState& before,
                                       const RunState& after) {
                for (std::size_t handle = 0; handle < before.creatures.size(); ++handle) {
                    const Creature& victim = before.creatures[handle];
                    if (after.creatures[handle].health < victim.health) {
                        std::set<int> threats = threatsTo(victim, engine, before, after);
                        threats.erase(victim.species);
                        RC_ASSERT(!threats.empty());
                        ++wounds;
                    }
                }
            });
        }));
        QVERIFY(wounds > 1000);
    }

    void aForestOfOneKindKnowsNoWoundsWhileTheRuleIsOn()
    {
        std::map<bool, int> woundedByRule;
        QVERIFY(rc::check([&] {
            RunSpec spec = anySpec();
            spec.knobs["species.count"] = 1.0;
            for (const bool rule : {true, false}) {
                spec.knobs["states.ownKind"] = rule;
                const RuleSchedule schedule(spec);
                const Engine engine(schedule, spec.seed);
                RunState state = engine.start();
                engine.advance(state, never);
                woundedByRule[rule] +=
                    state.tally.wornDown +
                    std::ranges::count_if(state.creatures, [](const Creature& creature) {
                        return creature.health < creature.fullHealth;
                    });
            }
        }));
        QCOMPARE(woundedByRule[true], 0);
        QVERIFY(woundedByRule[false] > 0);
    }

    /// A lookout posted afresh has looked at every enraged creature, as a plain engine would.
    void lookoutsChangeNoOutcome()
    {
        QVERIFY(rc::check([] {
            const RunSpec spec = anySpec();
            const RuleSchedule schedule(spec);
            const Engine engine(schedule, spec.seed);
            RunState quick = engine.start();
            engine.advance(quick, never);

            RunState plain = engine.start();
            Run run{schedule.initial(), engine.forest(), spec.seed, plain};
            while (plain.ending == Ending::None) {
                repostLookouts(run);
                plain.homeLookout = {};
                engine.advance(plain, plain.now + 1);
            }
            RC_ASSERT(plain.now == quick.now);
            RC_ASSERT(plain.tally.signalAt == quick.tally.signalAt);
            RC_ASSERT(std::ranges::equal(plain.creatures, quick.creatures, {}, &Creature::health,
                                         &Creature::health));
            RC_ASSERT(std::ranges::equal(plain.soundsystems, quick.soundsystems, {},
                                         &Soundsystem::health, &Soundsystem::health));
        }));
    }

    void seekingGivesTheFrameThatPlayingDoes()
    {
        QVERIFY(rc::check([] {
            const RunSpec spec = anySpec();
            const auto replay = stateModel().open(spec);
            RC_ASSERT(sameNumbers(replay->result().metrics,
                                  stateModel().prepare(spec)({spec.seed}).metrics));

            // A run that is stopped at a frame has played straight to it, with no keyframe.
            const Step index =
                *rc::gen::resize(100, rc::gen::inRange<Step>(20, replay->lastFrame()));
            RunSpec stopped = spec;
            stopped.knobs["sim.maxMinutes"] =
                (static_cast<double>(index) - 0.5) * replay->frameTime() / 60;
            ForestFrame played = forestOf(*stateModel().open(stopped)).forestFrame(index);
            forestOf(*replay).forestFrame(replay->lastFrame());
            const ForestFrame sought = forestOf(*replay).forestFrame(index);
            played.terrain = sought.terrain;
            played.ending.clear();
            RC_ASSERT(played == sought);
        }));
    }

    void aBranchThatChangesNothingIsTheSameRun()
    {
        QVERIFY(rc::check([] {
            const RunSpec spec = anySpec();
            RunSpec branched = spec;
            const double time = *rc::gen::resize(100, rc::gen::inRange(0, 900));
            // The second is a real change, but to a knob that does nothing while the cost is by
            // value.
            branched.branch = {{time, "player.skill", spec.knobs.at("player.skill")},
                               {time, "berries.cost.young", 5.0}};
            RC_ASSERT(texts(*stateModel().open(branched)) == texts(*stateModel().open(spec)));
        }));
    }

    void aBranchLeavesThePastAlone()
    {
        QVERIFY(rc::check([] {
            const RunSpec spec = anySpec();
            const auto original = stateModel().open(spec);
            const Step index =
                *rc::gen::resize(100, rc::gen::inRange<Step>(1, original->lastFrame()));
            const double time = static_cast<double>(index) * original->frameTime();
            RunSpec branched = spec;
            branched.branch = {{time, "combat.marchMult", 4.0},
                               {time, "population.growth.perWave", 3.0},
                               {time, "legends.attack.range", 50.0}};
            ForestFrame frame = forestOf(*stateModel().open(branched)).forestFrame(index);
            frame.terrain = forestOf(*original).forestFrame(0).terrain;
            RC_ASSERT(frame == forestOf(*original).forestFrame(index));
        }));
    }

    void theThreadCountChangesNothing()
    {
        QVERIFY(rc::check([] {
            const BatchRequest request{&stateModel(), anySpec().knobs, {.count = 5}};
            RC_ASSERT(sameNumbers(Lab{.jobs = 1}.run({request})[0]->values,
                                  Lab{.jobs = 3}.run({request})[0]->values));
        }));
    }
};

SOUNDCHECK_TEST(StatePropertiesTest)
#include "state_properties_test.moc"
