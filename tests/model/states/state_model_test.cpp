#include "model/base/error.h"
#include "model/files/preset_file.h"
#include "model/knobs/assembly.h"
#include "model/lab/lab.h"
#include "model/lab/replay.h"
#include "model/lab/statistics.h"
#include "model/models.h"
#include "tests/support/checks.h"

#include <set>

using namespace soundcheck;
using namespace std::string_literals;

namespace {

const Model& model()
{
    return builtinModel("states");
}

std::shared_ptr<const Replay> watch(const std::string& policy, const KnobValues& more = {})
{
    const KnobValues knobs = overlaid(loadPreset("v101", *builtinRegistry()).knobs,
                                      {{"player.policy", policy}, {"player.skill", 0.15}});
    return model().open(model().specFor(overlaid(knobs, more)));
}

const Event& firstEvent(const Replay& replay, EventKind kind, std::string_view words = {})
{
    const auto found = std::ranges::find_if(replay.events(), [&](const Event& event) {
        return event.kind == kind && event.text.find(words) != std::string::npos;
    });
    return replay.events().at(found - replay.events().begin());
}

std::string factOf(const Inspection& inspection, std::string_view label)
{
    const auto fact = std::ranges::find(inspection.facts, label, &Inspection::Fact::label);
    return fact == inspection.facts.end() ? "no such fact" : fact->value;
}

double metricOf(const Replay& replay, std::string_view id)
{
    return replay.result().metrics[model().describe().metricIndex(id)];
}

} // namespace

class StateModelTest : public QObject {
    Q_OBJECT

private slots:
    void itKeepsTheSiegeModelsPlayersAndHeadlines()
    {
        const ModelDescription& states = model().describe();
        const ModelDescription& siege = builtinModel("siege").describe();
        for (const Player& player : siege.players) {
            QCOMPARE(states.player(player.id).play, player.play);
        }
        for (int metric = 0; metric < 3; ++metric) {
            QCOMPARE(states.metrics[metric].id, siege.metrics[metric].id);
        }
        const RunResult result = model().run(model().specFor({}));
        QCOMPARE(result.metrics.size(), states.metrics.size());
        QCOMPARE(result.detail.series.size(), states.series.size());
        QCOMPARE(states.series.front().id, "siegeF");
    }

    void eachNamedPlayerOutlastsTheLast()
    {
        std::vector<BatchRequest> requests;
        for (const Player& player : model().describe().players) {
            requests.push_back({&model(), player.knobs, {.count = 40}});
        }
        const std::vector<BatchPtr> batches = Lab{}.run(requests);
        for (std::size_t player = 1; player < batches.size(); ++player) {
            QCOMPARE(pairedDifference(*batches[player - 1], *batches[player], model().describe(), 0)
                         .verdict,
                     Verdict::Higher);
        }
    }

    void aFallShowsItsPenalty()
    {
        const auto replay = watch("idle");
        const Event& fall = firstEvent(*replay, EventKind::Fall, "60 s sooner");
        QVERIFY(replay->frame(replay->indexAt(fall.time) - 1).popups.empty());
        const Frame frame = replay->frameAt(fall.time);
        QCOMPARE(frame.areas[fall.area], AreaState::Fallen);
        QCOMPARE(frame.popups.size(), 1U);
        QCOMPARE(frame.popups[0].text, "−60 s");
        QVERIFY(replay->frameAt(fall.time + 10).popups[0].faded > frame.popups[0].faded);
    }

    void aLostRunMarksItsPointOfNoReturn()
    {
        const auto replay = watch("relay");
        const Event& point = firstEvent(*replay, EventKind::NoReturn);
        QVERIFY_NEAR((replay->duration() - point.time) / 60, metricOf(*replay, "tail"), 1e-9);
        QVERIFY(std::ranges::is_sorted(replay->events(), {}, &Event::time));
        QCOMPARE(replay->events().back().time, replay->duration());
        QCOMPARE(replay->frame(replay->lastFrame()).ending, replay->events().back().text);
        QVERIFY(replay->frame(replay->lastFrame() - 1).ending.empty());
    }

    void framesShowEveryPartOfPlay()
    {
        const auto replay = watch(
            "third", {{"states.dazedTime", 60.0}, {"player.skill", 0.5}, {"sim.maxWaves", 15.0}});
        std::set<CreatureState> states;
        std::set<Mood> moods;
        std::set<std::string> seen;
        for (std::int64_t index = 0; index < replay->lastFrame(); index += 13) {
            const Frame frame = replay->frame(index);
            std::ranges::transform(frame.creatures, std::inserter(states, states.end()),
                                   &CreatureMark::state);
            std::ranges::transform(frame.legends, std::inserter(moods, moods.end()),
                                   &LegendMark::mood);
            seen.insert({frame.fights.empty() ? "" : "fight", frame.shots.empty() ? "" : "shot",
                         frame.witch->armyGoal ? "army" : "", frame.witch->task.substr(0, 6)});
        }
        QCOMPARE(states.size(), 5U);
        QVERIFY(moods.contains(Mood::Asleep) && moods.contains(Mood::Happy));
        for (const char* part : {"fight", "shot", "army", "Flying", "Inviti", "Taking", "Holdin"}) {
            QVERIFY2(seen.contains(part), part);
        }
    }

    void tracesEndAtTheRunsTotals()
    {
        const auto replay = watch("leash");
        const auto last = [&](std::string_view label) {
            return std::ranges::find(replay->traces(), label, &Trace::label)->samples.back();
        };
        const Frame end = replay->frame(replay->lastFrame());
        QCOMPARE(last("Invites").value, metricOf(*replay, "invites"));
        QCOMPARE(last("Army").value, end.witch->armyValue);
        QCOMPARE(last("Angry legends").value,
                 std::ranges::count(end.legends, Mood::Angry, &LegendMark::mood));
        QCOMPARE(last("Enraged").time, replay->duration());
    }

    void everyKindOfSubjectCanBeInspected()
    {
        using Kind = Subject::Kind;
        const auto replay = watch("relay");
        const Event& fall = firstEvent(*replay, EventKind::Fall);
        const std::int64_t index = replay->indexAt(fall.time) - 1;
        const Frame frame = replay->frame(index);
        const auto inspect = [&](Kind kind, std::int64_t id) {
            return replay->inspect({kind, id}, index);
        };

        QCOMPARE(factOf(inspect(Kind::Area, fall.area), "State"), "partying");
        QVERIFY_CONTAINS(factOf(inspect(Kind::Soundsystem, fall.area), "Will fall"), "at ");
        QVERIFY_CONTAINS(factOf(inspect(Kind::Siege, fall.area), "They came from"), "area");
        QCOMPARE(factOf(inspect(Kind::Witch, 0), "Task"), frame.witch->task);
        QCOMPARE(factOf(inspect(Kind::Creature, frame.legends.back().id), "Mood"), "asleep");
        for (const auto& [state, word] : {std::pair(CreatureState::Wild, "wild"),
                                          {CreatureState::Happy, "happy"},
                                          {CreatureState::Enraged, "enraged"}}) {
            const auto mark = std::ranges::find(frame.creatures, state, &CreatureMark::state);
            const Inspection creature = inspect(Kind::Creature, mark->id);
            QCOMPARE(factOf(creature, "State"), word);
            QVERIFY(!creature.story.empty());
        }
        // A selection may come from another map.
        for (const Kind kind : {Kind::Area, Kind::Siege, Kind::Creature}) {
            for (const std::int64_t id : {std::int64_t{-1}, std::int64_t{1} << 40}) {
                QVERIFY(inspect(kind, id).facts.empty());
            }
        }
    }

    void aPenaltyAsLongAsTheGapDrawsAWarning()
    {
        QVERIFY(model().warnings({{"party.interval", 61.0}}).empty());
        QVERIFY_CONTAINS(model().warnings({{"party.interval", 60.0}}).at(0), "race to the cap");
    }

    void anIdenticalResultIsExplained()
    {
        QVERIFY_CONTAINS(model().whyIdentical({}, {{"berries.cost.per", 2.0}}), "leashes nobody");
    }

    void badValuesAreRefusedAtOnce()
    {
        const auto errorWith = [](const KnobValues& knobs) {
            return errorOf([&] { model().prepare(model().specFor(knobs)); });
        };
        QVERIFY_CONTAINS(errorWith({{"population.growth.perWave", 100.0}}), "200,000");
        QVERIFY_CONTAINS(errorWith({{"states.relics.min", 5.0}}), "states.relics.max");
        QVERIFY_CONTAINS(errorWith({{"player.policy", "rely"s}}), "relay");
        QVERIFY_CONTAINS(errorWith({{"player.skill", 0.0}}), "player.skill");
    }

    void legalExtremesEndAtTheCap()
    {
        const std::vector<KnobValues> extremes{
            {{"levels.dps.young", 0.0}, {"levels.dps.adult", 0.0}},
            {{"sim.stallChance", 1.0}, {"reach.rule", "short"s}, {"combat.soundsystemHealth", 1e6}},
            {{"creatureSpeed", 0.0}, {"combat.homeRadius", 0.0}},
            {{"map.radius", 1.0}, {"player.skill", 1000.0}},
            {{"population.start.babies", 0.0},
             {"population.start.young", 0.0},
             {"population.growth.on", false}},
            {{"player.skill", 1000.0},
             {"states.approach", 0.0},
             {"states.leashTime", 0.0},
             {"states.walkIn", 0.0}},
        };
        for (const KnobValues& extreme : extremes) {
            for (const std::string policy : {"defend", "leash", "mass"}) {
                const KnobValues knobs =
                    overlaid(extreme, {{"player.policy", policy}, {"sim.maxWaves", 30.0}});
                const auto replay = model().open(model().specFor(knobs));
                QVERIFY2(replay->result().capped, (policy + " " + extreme.begin()->first).c_str());
                QCOMPARE(metricOf(*replay, "waves"), 30);
            }
        }
    }

    void aRunStopsWhenAskedTo()
    {
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, model().open(model().specFor({}), source.get_token()));
    }
};

QTEST_GUILESS_MAIN(StateModelTest)
#include "state_model_test.moc"
