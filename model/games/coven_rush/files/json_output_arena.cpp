#include "model/games/coven_rush/files/json_output_arena.h"

#include "model/files/output/json_figures.h"

namespace soundcheck {
namespace {

Json sideJson(const std::vector<ArenaGroup>& side)
{
    Json json = Json::array();
    for (const ArenaGroup& group : side) {
        json.push_back({{"species", group.species},
                        {"level", levelNames[group.level]},
                        {"count", group.count}});
    }
    return json;
}

Json setupJson(const ArenaSetup& setup)
{
    return {{"name", textOrNull(setup.name)},
            {"party", sideJson(setup.party)},
            {"enemies", sideJson(setup.enemies)},
            {"enraged", setup.enraged},
            {"layout", arena::layoutNames[static_cast<int>(setup.layout)]},
            {"distance", jsonNumber(setup.distance)},
            {"area", jsonNumber(setup.areaRadius)},
            {"cap", jsonNumber(setup.timeCap)},
            {"witch", textOrNull(setup.movement)},
            {"pace", jsonNumber(setup.pace)},
            {"letters", setup.invites},
            {"endlessHits", setup.endlessHits},
            {"firstMoveOnly", setup.firstMoveOnly},
            {"buffs", setup.buffs}};
}

void writeRuns(JsonWriter& json, const arena::Fights& fights, int preset)
{
    const std::vector<MetricInfo>& metrics = fights.comparison.model.metrics;
    const Batch& batch = *fights.outcome(preset).batch;
    json.openArray("runs");
    for (int run = 0; run < batch.size(); ++run) {
        Json row{{"seed", batch.seeds.at(run)}, {"ending", nameOf(fights.resultOf(preset, run))}};
        for (int metric = 0; metric < fights.measuredCount(); ++metric) {
            row[metrics[metric].id] = jsonNumber(batch.value(run, metric));
        }
        json.item(row);
    }
    json.close();
}

template <typename Value>
void writeByMetric(JsonWriter& json, std::string_view key, const arena::Fights& fights,
                   const std::vector<Value>& values, Json (*jsonOf)(const Value&))
{
    json.openObject(key);
    for (int metric = 0; metric < fights.measuredCount(); ++metric) {
        json.member(fights.comparison.model.metrics[metric].id, jsonOf(values[metric]));
    }
    json.close();
}

void writePreset(JsonWriter& json, const arena::Fights& fights, int preset)
{
    const Outcome& outcome = fights.outcome(preset);
    json.openObject();
    json.member("preset", fights.comparison.presets[preset].name);
    json.member("knobs", jsonValues(outcome.knobs));
    json.member("finding", arena::findingFor(fights, preset).headlineText());
    json.member("stalemates", fights.count(preset, arena::Result::Stalemate));
    if (arena::partyFights(fights.setup())) {
        const arena::Prediction& prediction = fights.predictions[preset];
        json.member("lanchester", {{"party", jsonNumber(prediction.party)},
                                   {"enemies", jsonNumber(prediction.enemies)},
                                   {"margin", jsonNumber(prediction.margin())}});
    }
    writeByMetric(json, "metrics", fights, outcome.summaries, summaryJson);
    if (preset > 0) {
        writeByMetric(json, "difference", fights, outcome.differences, differenceJson);
    }
    writeRuns(json, fights, preset);
    json.close();
}

} // namespace

void writeFightsJson(const arena::Fights& fights, const TextSink& sink)
{
    const Comparison& comparison = fights.comparison;
    JsonWriter json(sink);
    json.openObject();
    json.member("arena", setupJson(fights.setup()));
    json.member("model", comparison.model.id);
    json.member("revision", comparison.model.revision);
    json.member("seeds", comparison.seedCount());
    json.member("headline", comparison.model.metrics.front().id);
    json.openArray("presets");
    for (int preset = 0; preset < fights.presetCount(); ++preset) {
        writePreset(json, fights, preset);
    }
    json.close();
    json.member("warnings", comparison.warnings);
    json.close();
}

void writeArenasJson(const std::vector<ArenaSetup>& setups, const TextSink& sink)
{
    JsonWriter json(sink);
    json.openArray();
    for (const ArenaSetup& setup : setups) {
        json.item(setupJson(setup));
    }
    json.close();
}

} // namespace soundcheck
