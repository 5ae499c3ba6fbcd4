#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/siege/engine.h"
#include "model/games/coven_rush/siege/marchers.h"
#include "model/games/coven_rush/siege/picture.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/model/games/coven_rush/siege/reference_siege.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QTest>

#include <rapidcheck.h>

#include <algorithm>

using namespace soundcheck;

namespace {

double pick(std::vector<double> values)
{
    return *rc::gen::elementOf(std::move(values));
}

bool oneIn(int count)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)) == 0;
}

Seed anySeed()
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>());
}

KnobValue valueOnSlider(const Knob& knob)
{
    if (knob.control == Control::Toggle) {
        return oneIn(2);
    }
    if (knob.control == Control::Dropdown) {
        return *rc::gen::elementOf(knob.options);
    }
    const int steps = static_cast<int>((knob.max - knob.min) / knob.step);
    return knob.min +
           knob.step * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, steps + 1));
}

/// A sixth of the knobs that the model reads move anywhere on their sliders, and the rules that are
/// off by default are on more often than that. The run is kept short, since the reference is slow.
KnobValues anyKnobs()
{
    KnobValues values;
    for (const Knob& knob : covenRushKnobs()->knobs()) {
        const bool isRangeEnd = knob.id.ends_with(".min") || knob.id.ends_with(".max");
        if (knob.isReadBy("siege") && knob.role != Role::Display && !isRangeEnd && oneIn(6)) {
            values[knob.id] = valueOnSlider(knob);
        }
    }
    return overlaid(values, {{"party.interval", pick({20, 45.3, 60})},
                             {"boot.time", pick({0, 30.2})},
                             {"party.startDelay", pick({0, 10})},
                             {"siege.step", pick({0.5, 0.7, 1, 2})},
                             {"sim.maxWaves", pick({6, 14})},
                             {"sim.maxMinutes", pick({7.3, 600})},
                             {"party.areasPerWave", pick({1, 1, 2})},
                             {"sim.adultsPerDistance", pick({0, 0, 0.5})},
                             {"combat.soundsystemHealth", pick({150, 600, 2500})},
                             {"combat.homeHealth", pick({200, 1500})},
                             {"combat.marchMult", pick({1.5, 6, 14})},
                             {"player.growth", pick({0, 0, 15, 60})},
                             {"player.style", oneIn(3) ? "bot" : "growing"},
                             {"sim.happyChance", pick({0, 0, 0.3, 1})},
                             {"sim.marchOn", pick({1, 1, 0.5})},
                             {"sim.lossPenalty", oneIn(3)},
                             {"siege.logistics.on", oneIn(4)},
                             {"director.on", oneIn(4)},
                             {"director.power", pick({1, 1.5})},
                             {"director.expected", pick({20, 50})}});
}

using FighterRow = std::tuple<std::int64_t, int, Millionths, double, double>;

std::vector<FighterRow> rowsOf(const ReferenceSiege& reference)
{
    std::vector<FighterRow> rows;
    rows.reserve(reference.fighters.size());
    for (const ReferenceSiege::Fighter& fighter : reference.fighters) {
        rows.emplace_back(fighter.group, fighter.target, fighter.health, fighter.position.x,
                          fighter.position.z);
    }
    std::ranges::sort(rows);
    return rows;
}

std::vector<FighterRow> rowsOf(const siege::State& state)
{
    std::vector<FighterRow> rows;
    for (int target = 0; target < std::ssize(state.soundsystems); ++target) {
        for (const siege::Pack& pack : state.packsAt(state.soundsystems[target])) {
            const Point position = pack.positionAt(state.now);
            rows.insert(rows.end(), pack.count,
                        {pack.id, target, pack.health, position.x, position.z});
        }
    }
    std::ranges::sort(rows);
    return rows;
}

void assertSame(const siege::State& state, const ReferenceSiege& reference)
{
    RC_ASSERT(state.now == reference.now);
    RC_ASSERT(state.ending == reference.ending);
    RC_ASSERT(state.clock.wave() == reference.wave);
    RC_ASSERT(state.tally() == reference.tally());
    RC_ASSERT(state.waveTallies == reference.waveTallies);
    RC_ASSERT(rowsOf(state) == rowsOf(reference));
    RC_ASSERT(state.soundsystems.size() == reference.speakers.size());
    for (std::size_t index = 0; index < state.soundsystems.size(); ++index) {
        const siege::Soundsystem& ours = state.soundsystems[index];
        RC_ASSERT(state.healthOf(ours) == reference.speakers[index].health);
        RC_ASSERT((ours.hasFallenBy(state.now) ? ours.fallsAt : -1) ==
                  reference.speakers[index].fellAt.value_or(-1));
    }
    RC_ASSERT(state.guards.size() == reference.legends.size());
    for (std::size_t index = 0; index < state.guards.size(); ++index) {
        RC_ASSERT(state.guards[index].health == reference.legends[index].health);
    }
}

void engineMatchesReference(const KnobValues& knobs)
{
    const RunSpec spec = siegeModel().specFor(knobs, anySeed());
    const RuleSchedule schedule(spec);
    const siege::Engine engine(schedule, spec.seed);
    ReferenceSiege reference(schedule.initial(), spec.seed);
    siege::State state = engine.start();
    const auto stride = static_cast<Step>(pick({7, 61, 100000}));
    while (state.ending == Ending::None) {
        engine.advance(state, state.now + stride);
        while (reference.now < state.now && reference.ending == Ending::None) {
            reference.step();
        }
        assertSame(state, reference);
    }
    RC_CLASSIFY(state.ending == Ending::Lost, "lost");
    RC_CLASSIFY(state.player.siegesBeaten > 0, "player fought");
}

/// Terrain is shared by pointer, so frames of two replays are compared without it.
ForestFrame withoutTerrain(ForestFrame frame)
{
    frame.terrain.reset();
    return frame;
}

KnobChange anyChange(const KnobValues& values, double time, bool toSameValue)
{
    std::vector<const Knob*> knobs;
    for (const Knob& knob : covenRushKnobs()->knobs()) {
        if (knob.midRun && knob.isReadBy("siege") && !knob.id.starts_with("director.")) {
            knobs.push_back(&knob);
        }
    }
    const Knob& knob = **rc::gen::elementOf(knobs);
    return {time, knob.id,
            toSameValue ? covenRushKnobs()->valueIn(values, knob.id) : valueOnSlider(knob)};
}

} // namespace

class SiegePropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("RC_PARAMS", "seed=1 max_success=300"); }

    void theSkippingEngineEqualsTheFixedStepRules()
    {
        QVERIFY(rc::check(
            [] { engineMatchesReference(overlaid(anyKnobs(), {{"player.style", "growing"}})); }));
    }

    void soDoSiegesOfMorePacksThanSetOutAtOnce()
    {
        QVERIFY(rc::check([] {
            engineMatchesReference(
                {{"population.start.young", siege::mostMarchers + pick({-1, 0, 1, 7})},
                 {"party.interval", 20.0},
                 {"boot.time", 0.0},
                 {"party.startDelay", 0.0},
                 {"party.areasPerWave", 2.0},
                 {"siege.step", 2.0},
                 {"sim.maxWaves", 4.0},
                 {"combat.marchMult", 6.0}});
        }));
    }

    void seekingEqualsPlaying()
    {
        for (const Seed seed : {nthSeed(0), nthSeed(1)}) {
            const RunSpec spec = siegeModel().specFor({{"party.interval", 60.0},
                                                       {"player.growth", 8.0},
                                                       {"sim.happyChance", 0.2},
                                                       {"sim.maxWaves", 25.0}},
                                                      seed);
            const auto replay = siegeModel().open(spec);
            const RuleSchedule schedule(spec);
            const siege::Engine engine(schedule, seed);
            const siege::Scenery scenery = siege::sceneryOf(engine.firstContext());
            std::vector<ForestFrame> played;
            constexpr int stride = 37;
            for (siege::State state = engine.start(); state.ending == Ending::None;
                 engine.advance(state, state.now + 1)) {
                if (state.now % stride == 0) {
                    played.push_back(
                        withoutTerrain(siege::frameOf(engine.contextOf(state), scenery, state)));
                }
            }
            QVERIFY(played.size() > 50);
            for (auto index = std::ssize(played) - 1; index >= 0; --index) {
                QVERIFY(withoutTerrain(forestOf(*replay).forestFrame(index * stride)) ==
                        played[index]);
            }
            QVERIFY(!forestOf(*replay).forestFrame(replay->lastFrame()).ending.empty());
            QCOMPARE(replay->duration() / 60, replay->result().metrics[0]);
        }
    }

    void aBranchThatChangesNothingEqualsTheOriginal()
    {
        QVERIFY(rc::check([] {
            const RunSpec spec = siegeModel().specFor(anyKnobs(), anySeed());
            RunSpec branched = spec;
            branched.branch = {anyChange(spec.knobs, pick({0, 33.3, 200}), true)};
            RC_ASSERT(forestOf(*siegeModel().open(branched)).forestEvents() ==
                      forestOf(*siegeModel().open(spec)).forestEvents());
        }));
    }

    void aBranchLeavesThePastAlone()
    {
        QVERIFY(rc::check([] {
            const RunSpec spec = siegeModel().specFor(anyKnobs(), anySeed());
            RunSpec branched = spec;
            branched.branch = {anyChange(spec.knobs, 140, false)};
            RC_ASSERT(withoutTerrain(forestOf(*siegeModel().open(branched))
                                         .forestFrame(siegeModel().open(branched)->indexAt(138))) ==
                      withoutTerrain(forestOf(*siegeModel().open(spec))
                                         .forestFrame(siegeModel().open(spec)->indexAt(138))));
        }));
    }

    void aBranchAtTheStartEqualsSettingTheKnob()
    {
        QVERIFY(rc::check([] {
            RunSpec branched = siegeModel().specFor(anyKnobs(), anySeed());
            const KnobChange change = anyChange(branched.knobs, 0, false);
            const RunSpec set = siegeModel().specFor(
                overlaid(branched.knobs, {{change.id, change.value}}), branched.seed);
            branched.branch = {change};
            RC_ASSERT(withoutTerrain(forestOf(*siegeModel().open(branched))
                                         .forestFrame(siegeModel().open(branched)->indexAt(1e6))) ==
                      withoutTerrain(forestOf(*siegeModel().open(set))
                                         .forestFrame(siegeModel().open(set)->indexAt(1e6))));
        }));
    }
};

SOUNDCHECK_TEST(SiegePropertiesTest)
#include "siege_properties_test.moc"
