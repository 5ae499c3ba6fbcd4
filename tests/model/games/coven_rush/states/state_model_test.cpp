#include "model/api/replay.h"
#include "model/base/error.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/running/lab.h"
#include "model/lab/statistics.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <set>

using namespace soundcheck;
using namespace std::string_literals;

namespace {

const Model& model()
{
    return covenRush().model("states");
}

std::shared_ptr<const Replay> watch(const std::string& policy, const KnobValues& more = {})
{
    const KnobValues knobs = overlaid(loadPreset("v101", covenRush()).knobs,
                                      {{"player.policy", policy}, {"player.skill", 0.15}});
    return model().open(model().specFor(overlaid(knobs, more)));
}

const ForestEvent& firstEvent(const Replay& replay, ForestEventKind kind,
                              std::string_view words = {})
{
    const auto found =
        std::ranges::find_if(forestOf(replay).forestEvents(), [&](const ForestEvent& event) {
            return event.kind == kind && event.text.find(words) != std::string::npos;
        });
    return forestOf(replay).forestEvents().at(found - forestOf(replay).forestEvents().begin());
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
        const ModelDescription& siege = covenRush().model("siege").describe();
        for (const Player& player : siege.players) {
            // The one who stands for a bot is the siege model's alone.
            if (!covenRush().authorityPlayers.contains(player.id)) {
                QCOMPARE(states.player(player.id).play, player.play);
            }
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
        const ForestEvent& fall = firstEvent(*replay, ForestEventKind::Fall, "60 s sooner");
        QVERIFY(forestOf(*replay).forestFrame(replay->indexAt(fall.time) - 1).popups.empty());
        const ForestFrame frame = forestOf(*replay).forestFrame(replay->indexAt(fall.time));
        QCOMPARE(frame.areas[fall.area], AreaState::Fallen);
        QCOMPARE(frame.popups.size(), 1U);
        QCOMPARE(frame.popups[0].text, "−60 s");
        QVERIFY(forestOf(*replay).forestFrame(replay->indexAt(fall.time + 10)).popups[0].faded >
                frame.popups[0].faded);
    }

    void aLostRunMarksItsPointOfNoReturn()
    {
        const auto replay = watch("relay");
        const ForestEvent& point = firstEvent(*replay, ForestEventKind::NoReturn);
        QVERIFY_NEAR((replay->duration() - point.time) / 60, metricOf(*replay, "tail"), 1e-9);
        QVERIFY(std::ranges::is_sorted(forestOf(*replay).forestEvents(), {}, &ForestEvent::time));
        QCOMPARE(forestOf(*replay).forestEvents().back().time, replay->duration());
        QCOMPARE(forestOf(*replay).forestFrame(replay->lastFrame()).ending,
                 forestOf(*replay).forestEvents().back().text);
        QVERIFY(forestOf(*replay).forestFrame(replay->lastFrame() - 1).ending.empty());
    }

    void framesShowEveryPartOfPlay()
    {
        const auto replay = watch(
            "third", {{"states.dazedTime", 60.0}, {"player.skill", 0.5}, {"sim.maxWaves", 15.0}});
        std::set<CreatureState> states;
        std::set<Mood> moods;
        std::set<std::string> seen;
        for (std::int64_t index = 0; index < replay->lastFrame(); index += 13) {
            const ForestFrame frame = forestOf(*replay).forestFrame(index);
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
        const ForestFrame end = forestOf(*replay).forestFrame(replay->lastFrame());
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
        const ForestEvent& fall = firstEvent(*replay, ForestEventKind::Fall);
        const std::int64_t index = replay->indexAt(fall.time) - 1;
        const ForestFrame frame = forestOf(*replay).forestFrame(index);
        const auto inspect = [&](Kind kind, std::int64_t id) {
            return replay->inspect({kind, id}, index);
        };

        QCOMPARE(factOf(inspect(Kind::Area, fall.area), "State"), "partying");
        QVERIFY_CONTAINS(factOf(inspect(Kind::Base, fall.area), "Will fall"), "at ");
        QVERIFY_CONTAINS(factOf(inspect(Kind::Group, fall.area), "They came from"), "area");
        QCOMPARE(factOf(inspect(Kind::Player, 0), "Task"), frame.witch->task);
        QCOMPARE(factOf(inspect(Kind::Thing, frame.legends.back().id), "Mood"), "asleep");
        for (const auto& [state, word] : {std::pair(CreatureState::Wild, "wild"),
                                          {CreatureState::Happy, "happy"},
                                          {CreatureState::Enraged, "enraged"}}) {
            const auto mark = std::ranges::find(frame.creatures, state, &CreatureMark::state);
            const Inspection creature = inspect(Kind::Thing, mark->id);
            QCOMPARE(factOf(creature, "State"), word);
            QVERIFY(!creature.story.empty());
        }
        // A selection may come from another map.
        for (const Kind kind : {Kind::Area, Kind::Group, Kind::Thing}) {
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

SOUNDCHECK_TEST(StateModelTest)
#include "state_model_test.moc"
