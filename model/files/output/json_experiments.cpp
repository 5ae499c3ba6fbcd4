#include "model/files/output/json_experiments.h"

#include "model/api/revision_text.h"
#include "model/files/output/json_figures.h"
#include "model/lab/observations.h"
#include "model/report/column_names.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"

#include <algorithm>

namespace soundcheck {
namespace {

void openDocument(JsonWriter& json, const Testbed& testbed)
{
    json.openObject();
    json.member("model", testbed.description().id);
    json.member("revision", testbed.description().revision);
    json.member("revisionText", revisionAsRead(testbed.description()));
    json.member("seeds", testbed.scenario().seeds.size());
}

void closeDocument(JsonWriter& json, const Testbed& testbed, const Failures& failures)
{
    json.member("failed", failures.count);
    json.openArray("failures");
    for (const FailedRun& failed : failures.first) {
        json.item({{"seed", failed.spec.seed},
                   {"message", failed.message},
                   {"command", rerunCommand(failed, shareablePath(testbed.scenario().external))}});
    }
    json.close();
    json.member("timeCap", jsonNumber(testbed.timeCap().value_or(missing)));
    json.member("warnings", testbed.warnings());
    json.close();
}

Json readoutJson(const Testbed& testbed, const Readout& readout)
{
    return {{"metric", testbed.description().metrics[readout.metric].id},
            {"player", testbed.players()[readout.player].id},
            {"over", readout.over ? Json(testbed.players()[*readout.over].id) : Json()}};
}

void writeMembers(JsonWriter& json, const Json& object)
{
    for (const auto& member : object.items()) {
        json.member(member.key(), member.value());
    }
}

void writeSweepRuns(JsonWriter& json, const Sweep& sweep)
{
    const ModelDescription& model = sweep.testbed.description();
    const std::vector<std::string> keys =
        columnsApart(idsOf(model.metrics), {"set", "player", "seed", "capped"}, "metric.");
    json.openArray("runs");
    for (const SweepCell& cell : sweep.cells) {
        for (std::size_t player = 0; player < cell.runs.size(); ++player) {
            const Batch& batch = *cell.runs[player];
            Json row{{"set", jsonValues(cell.set)}, {"player", sweep.testbed.players()[player].id}};
            for (int run = 0; run < batch.size(); ++run) {
                row["seed"] = batch.seeds.at(run);
                row["capped"] = batch.capped[run] != 0;
                for (int metric = 0; metric < batch.metricCount; ++metric) {
                    const std::string* text = categoryOf(batch, run, model, metric);
                    row[keys[metric]] = text ? Json(*text) : jsonNumber(batch.value(run, metric));
                }
                json.item(row);
            }
        }
    }
    json.close();
}

Json rangeJson(const KnobRange& range)
{
    if (range.isInterval()) {
        return {{"id", range.id}, {"from", jsonNumber(range.from)}, {"to", jsonNumber(range.to)}};
    }
    Json values = Json::array();
    std::ranges::transform(range.values, std::back_inserter(values), jsonValue);
    return {{"id", range.id}, {"values", values}};
}

void writeCell(JsonWriter& json, const Testbed& testbed, const SweepCell& cell, int player)
{
    Outcome outcome{testbed.knobsFor(cell.set, player),
                    testbed.specFor(cell.set, player, testbed.scenario().seeds.at(0)),
                    cell.runs[player]};
    for (int metric = 0; metric < outcome.batch->metricCount; ++metric) {
        outcome.summaries.push_back(summarise(*outcome.batch, testbed.description(), metric));
    }
    json.openObject();
    json.member("set", jsonValues(cell.set));
    json.member("player", testbed.players()[player].id);
    writeOutcomeFigures(json, testbed.description(), testbed.presets().front().name, outcome);
    json.close();
}

Json shareJson(const VarianceShare& share)
{
    return {{"value", jsonNumber(share.value)},
            {"low", jsonNumber(share.low)},
            {"high", jsonNumber(share.high)}};
}

Json rankedKnobJson(const Ranking& ranking, const RankOutcome& outcome, int factor)
{
    const Screening& screening = outcome.screenings[factor];
    Json json = rangeJson(ranking.factors[factor].range);
    json.update({{"label", ranking.knobOf(factor).label},
                 {"triedAlone", ranking.factors[factor].triedAlone},
                 {"influence", nameOf(screening.influence)},
                 {"effect", jsonNumber(screening.size.mean)},
                 {"low", jsonNumber(screening.size.low)},
                 {"high", jsonNumber(screening.size.high)},
                 {"signed", jsonNumber(screening.effect.mean)},
                 {"sd", jsonNumber(screening.effect.sd)},
                 {"noise", jsonNumber(screening.noise)},
                 {"direction", screening.direction()},
                 {"whyNone", textOrNull(ranking.whyNone[factor])},
                 {"sobol", nullptr}});
    const auto leader = std::ranges::find(ranking.leaders, factor) - ranking.leaders.begin();
    if (leader < std::ssize(ranking.leaders)) {
        json["sobol"] = {{"first", shareJson(outcome.indices.alone[leader])},
                         {"total", shareJson(outcome.indices.total[leader])}};
    }
    return json;
}

} // namespace

void writeSweepJson(const Sweep& sweep, int metric, const TextSink& sink, bool withRuns)
{
    const Testbed& testbed = sweep.testbed;
    JsonWriter json(sink);
    openDocument(json, testbed);
    json.member("preset", testbed.presets().front().name);
    json.openArray("vary");
    for (const KnobRange& range : sweep.ranges) {
        json.item(rangeJson(range));
    }
    json.close();
    json.openArray("cells");
    for (const SweepCell& cell : sweep.cells) {
        for (int player = 0; player < std::ssize(cell.runs); ++player) {
            writeCell(json, testbed, cell, player);
        }
    }
    json.close();
    json.openArray("gaps");
    for (const SweepCell& cell : sweep.cells) {
        for (const Readout& readout : testbed.readouts(metric)) {
            if (readout.over && !cell.runs.empty()) {
                Json gap{{"set", jsonValues(cell.set)}};
                gap.update(readoutJson(testbed, readout));
                gap.update(summaryJson(testbed.summaryOf(readout, cell.runs)));
                json.item(gap);
            }
        }
    }
    json.close();
    json.openArray("refused");
    for (const SweepCell& cell : sweep.cells) {
        if (!cell.refusal.empty()) {
            json.item({{"set", jsonValues(cell.set)}, {"reason", cell.refusal}});
        }
    }
    json.close();
    if (withRuns) {
        writeSweepRuns(json, sweep);
    }
    closeDocument(json, testbed, sweep.failures);
}

void writeRankingJson(const Ranking& ranking, const TextSink& sink)
{
    const Testbed& testbed = ranking.testbed;
    JsonWriter json(sink);
    openDocument(json, testbed);
    json.member("preset", testbed.presets().front().name);
    json.member("trajectories", ranking.effort.trajectories);
    json.member("capped", ranking.cappedRuns);
    json.openArray("rankings");
    for (const RankOutcome& outcome : ranking.outcomes) {
        json.openObject();
        writeMembers(json, readoutJson(testbed, outcome.readout));
        json.member("sobol", {{"samples", outcome.indices.rows},
                              {"seeds", ranking.sobolSeeds},
                              {"knobSd", jsonNumber(outcome.indices.factorSd)},
                              {"seedSd", jsonNumber(outcome.indices.seedSd)}});
        json.openArray("knobs");
        for (const int factor : outcome.order) {
            json.item(rankedKnobJson(ranking, outcome, factor));
        }
        json.close();
        json.close();
    }
    json.close();
    closeDocument(json, testbed, ranking.failures);
}

void writeExplanationJson(const Explanation& explanation, const TextSink& sink)
{
    const Testbed& testbed = explanation.testbed;
    JsonWriter json(sink);
    openDocument(json, testbed);
    json.member("baseline", testbed.presets().front().name);
    json.member("candidate", testbed.presets().back().name);
    json.member("exact", explanation.exact);
    json.member("orders", explanation.exact ? Json() : Json(explanation.orders));
    json.openArray("explanations");
    for (const Attribution& attribution : explanation.attributions) {
        json.openObject();
        writeMembers(json, readoutJson(testbed, attribution.readout));
        json.member("baseline", summaryJson(attribution.baseline));
        json.member("candidate", summaryJson(attribution.candidate));
        json.member("total", differenceJson(attribution.total));
        json.openArray("shares");
        for (std::size_t index = 0; index < explanation.groups.size(); ++index) {
            const ChangeGroup& group = explanation.groups[index];
            Json share{{"name", group.name}, {"set", jsonValues(group.set)}};
            share.update(differenceJson(attribution.shares[index]));
            share["alone"] = jsonNumber(attribution.alone[index]);
            json.item(share);
        }
        json.close();
        json.close();
    }
    json.close();
    json.member("inert", explanation.inertChanges);
    closeDocument(json, testbed, explanation.failures);
}

} // namespace soundcheck
