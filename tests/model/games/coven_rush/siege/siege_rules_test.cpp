#include "model/api/replay.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/siege/logistics.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/running/lab.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <algorithm>

#include <fmt/format.h>

using namespace soundcheck;

namespace {

/// One young in each area, already in reach of every soundsystem, and no legends or growth. The
/// first wave comes at 5,000 s, and the second at 10,000 s.
KnobValues loneYoung(const KnobValues& more = {})
{
    return overlaid({{"boot.time", 0.0},
                     {"party.interval", 5000.0},
                     {"population.growth.on", false},
                     {"legends.share", 0.0},
                     {"reach.rule", "short"},
                     {"reach.short.young", 1000.0}},
                    more);
}

std::vector<ForestEvent> eventsOf(const KnobValues& knobs, ForestEventKind kind)
{
    std::vector<ForestEvent> events =
        forestOf(*siegeModel().open(siegeModel().specFor(knobs))).forestEvents();
    std::erase_if(events, [kind](const ForestEvent& event) { return event.kind != kind; });
    return events;
}

double metricOf(const KnobValues& knobs, std::string_view metric)
{
    return siegeModel()
        .run(siegeModel().specFor(knobs))
        .metrics[siegeModel().describe().metricIndex(metric)];
}

std::vector<std::string> outcomesOf(const KnobValues& knobs)
{
    const BatchPtr batch = Lab{.jobs = 1}.run({{&siegeModel(), knobs, {12}}}).front();
    std::vector<std::string> texts;
    texts.reserve(batch->values.size());
    for (const double value : batch->values) {
        texts.push_back(fmt::format("{}", value));
    }
    return texts;
}

/// Settings under which every optional rule is awake, and those that a few knobs need instead.
KnobValues settingsFor(const std::string& id)
{
    KnobValues values{{"party.interval", 90.0},         {"player.growth", 12.0},
                      {"sim.happyChance", 0.2},         {"director.on", true},
                      {"director.alpha", 0.3},          {"director.perWave", 0.5},
                      {"sim.lossPenalty", true},        {"party.lossPenalty", 20.0},
                      {"world.enabled", true},          {"siege.logistics.on", true},
                      {"population.start.adults", 1.0}, {"map.radius", 3.0},
                      {"siege.guardRadius", 20.0},      {"map.spot.max", 30.0}};
    if (id.starts_with("party.noisy.")) {
        values["party.picker"] = "noisy";
    } else if (id.starts_with("reach.short.")) {
        values["reach.rule"] = "short";
    } else if (id == "mapAreas") {
        values["map.shape"] = "square";
    }
    return values;
}

std::vector<KnobValue> otherValues(const Knob& knob, const KnobValue& now)
{
    if (knob.control == Control::Toggle) {
        return {!std::get<bool>(now)};
    }
    if (knob.control == Control::Dropdown) {
        return {knob.options.begin(), knob.options.end()};
    }
    if (knob.id.ends_with(".min") || knob.id.ends_with(".max")) {
        return {knob.id.ends_with(".min") ? knob.min : knob.max};
    }
    return {knob.min, knob.max, knob.lowLimit};
}

} // namespace

class SiegeRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aLoneYoungFellsASoundsystemAndThenHome()
    {
        // 4,000 health at 4 a second is 1,000 s, and home's 8,000 a further 2,000 s.
        const std::vector<ForestEvent> falls = eventsOf(loneYoung(), ForestEventKind::Fall);
        QCOMPARE(falls.size(), 2);
        QCOMPARE(falls[0].time, 6000.0);
        QCOMPARE(falls[1].time, 8000.0);
        QCOMPARE(metricOf(loneYoung(), "firstLoss"), 100.0);
        QCOMPARE(metricOf(loneYoung(), "waves"), 0.0);
        QVERIFY_NEAR(metricOf(loneYoung(), "peakSiege"), 15.4919, 1e-4);
    }

    void theLastFrameReadsTheSiegeThatEndedTheRun()
    {
        const Frame last = siegeModel().open(siegeModel().specFor(loneYoung()))->frameAt(1e6);
        QCOMPARE(last.ending, "Lost in wave 1");
        QCOMPARE(last.readings.back(), "sieges F 15");
    }

    void aLoneLegendNeedsFiveAndAHalfMinutesAndThenLeaves()
    {
        const KnobValues knobs = loneYoung(
            {{"population.start.young", 0.0}, {"legends.share", 1.0}, {"sim.maxWaves", 1.0}});
        const std::vector<ForestEvent> falls = eventsOf(knobs, ForestEventKind::Fall);
        QCOMPARE(falls.size(), 1);
        QCOMPARE(falls[0].time, 5000 + 333.5);
        QVERIFY(eventsOf(knobs, ForestEventKind::March).empty());
        QCOMPARE(metricOf(knobs, "waves"), 1.0);
    }

    void thePlayerWinsByTheSquareLaw()
    {
        // By the wave she has 0.24 × 5,000 ÷ 60 = 20, and √(400 − 240) is left.
        const auto replay = siegeModel().open(
            siegeModel().specFor(loneYoung({{"player.growth", 0.24}, {"sim.maxWaves", 1.0}})));
        const std::vector<Trace::Sample>& player = replay->traces().front().samples;
        const auto after = std::ranges::find(player, 5000.5, &Trace::Sample::time);
        QVERIFY_NEAR(std::prev(after)->value, 20, 1e-9);
        QVERIFY_NEAR(after->value, 12.652, 1e-3);
        QVERIFY(replay->result().capped);
        QVERIFY(std::isnan(replay->result().metrics[2]));
    }

    void theLossPenaltyActsOnlyWhenAskedFor()
    {
        const KnobValues knobs = loneYoung({{"sim.marchOn", 0.0}});
        QCOMPARE(eventsOf(knobs, ForestEventKind::Wave)[1].time, 10000.5);
        const std::vector<ForestEvent> waves =
            eventsOf(overlaid(knobs, {{"sim.lossPenalty", true}}), ForestEventKind::Wave);
        QCOMPARE(waves[1].time, 9940.5);
        QCOMPARE(waves[2].time, 14880.5);
    }

    void aHappyLegendBeatsAYoungInFiveSeconds()
    {
        const KnobValues knobs =
            loneYoung({{"sim.happyChance", 1.0}, {"siege.guardRadius", 1000.0}});
        QCOMPARE(eventsOf(knobs, ForestEventKind::Legend)[1].time, 5005.0);
        QVERIFY(eventsOf(knobs, ForestEventKind::Fall).empty());
    }

    void theDirectorBuysWholeAdultsForTheNextWave()
    {
        // 70 a wave buys two adults at 28.98, and the remainder makes it three at the third.
        const std::vector<ForestEvent> waves = eventsOf(loneYoung({{"director.on", true},
                                                                   {"director.byWave", true},
                                                                   {"director.base", 70.0},
                                                                   {"director.perWave", 0.0},
                                                                   {"sim.marchOn", 0.0}}),
                                                        ForestEventKind::Wave);
        QCOMPARE(waves[0].count, 1);
        QCOMPARE(waves[1].count, 3);
        QCOMPARE(waves[2].count, 3);
        QCOMPARE(waves[3].count, 4);
    }

    void worldKnobsScaleTheEnemy()
    {
        // Twice the creatures, each with 0.75 of the damage: 6 a second.
        const KnobValues knobs = loneYoung({{"world.enabled", true}, {"world.planet", "voidstar"}});
        QCOMPARE(eventsOf(knobs, ForestEventKind::Fall)[0].time, 5667.0);
        QVERIFY_NEAR(eventsOf(knobs, ForestEventKind::Wave)[0].value, 2 * std::sqrt(30 * 3), 1e-5);
    }

    void visitsAWaveAreThePublishedColumn()
    {
        for (const auto& [scale, visits] :
             {std::pair(4.0, 2.16), {6.0, 1.80}, {8.0, 1.54}, {10.0, 1.35}}) {
            QVERIFY_NEAR(siege::visitsPerWave(
                             assembleRules({{"party.interval", 60.0}, {"areaScale", scale}})),
                         visits, 0.005);
        }
    }

    void legalExtremesEndAtTheCap()
    {
        const KnobValues harmless{
            {"levels.dps.young", 0.0}, {"levels.dps.adult", 0.0}, {"levels.dps.legend", 0.0}};
        for (const KnobValues& knobs :
             {harmless, overlaid(harmless, {{"sim.happyChance", 1.0}, {"player.growth", 3.0}}),
              KnobValues{{"sim.stallChance", 1.0}}, KnobValues{{"creatureSpeed", 0.0}},
              KnobValues{{"map.shape", "square"}, {"mapAreas", 2.0}, {"player.growth", 50.0}},
              KnobValues{
                  {"map.radius", 1.0}, {"party.picker", "noisy"}, {"player.growth", 50.0}}}) {
            const RunResult result = siegeModel().run(siegeModel().specFor(knobs));
            QVERIFY(result.capped);
            QCOMPARE(result.metrics[0], 310.0);
            QCOMPARE(result.metrics[1], 60.0);
        }
    }

    void refusesWhatItCannotRun()
    {
        QVERIFY_CONTAINS(errorOf([] {
                             siegeModel().prepare(
                                 siegeModel().specFor({{"population.growth.perWave", 100.0}}));
                         }),
                         "200,000");
        RunSpec spec = siegeModel().specFor({});
        spec.branch = {{60, "map.radius", 5.0}};
        QVERIFY_CONTAINS(errorOf([&] { siegeModel().prepare(spec); }), "map.radius cannot change");
    }

    void theInspectorKnowsWhoBesiegesAndWhenItFalls()
    {
        const auto replay = siegeModel().open(siegeModel().specFor(loneYoung()));
        const ForestFrame frame = forestOf(*replay).forestFrame(replay->indexAt(5500));
        const Inspection inspection =
            replay->inspect({Subject::Kind::Base, frame.sieges[0].area}, replay->indexAt(5500));
        QCOMPARE(inspection.facts[0].value, "2,000 of 4,000");
        QCOMPARE(inspection.facts[1].value, "at 100:00, in 8:20");
        QCOMPARE(inspection.facts[2].value, "1 young (F 15)");
        const Subject creature{Subject::Kind::Thing, frame.creatures[0].id};
        QCOMPARE(replay->inspect(creature, 0).facts[0].value, "wild until its area wakes");
        QCOMPARE(replay->inspect(creature, replay->indexAt(7000)).facts[0].value, "striking home");
    }

    void aKnobIsListedForTheModelExactlyIfItChangesARun()
    {
        const Registry& registry = *covenRushKnobs();
        QStringList wrong;
        for (const Knob& knob : registry.knobs()) {
            if (knob.control == Control::Colour) {
                continue;
            }
            const KnobValues settings = settingsFor(knob.id);
            const std::vector<std::string> before = outcomesOf(settings);
            const bool changes = std::ranges::any_of(
                otherValues(knob, registry.valueIn(settings, knob.id)),
                [&](const KnobValue& value) {
                    return outcomesOf(overlaid(settings, {{knob.id, value}})) != before;
                });
            if (changes != (knob.isReadBy("siege") && knob.role != Role::Display)) {
                wrong << QString::fromStdString(knob.id);
            }
        }
        QCOMPARE(wrong.join(' '), "");
    }
};

SOUNDCHECK_TEST(SiegeRulesTest)
#include "siege_rules_test.moc"
