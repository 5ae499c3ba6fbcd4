#include "model/files/output/questions_output.h"

#include "model/api/revision_text.h"
#include "model/files/output/json_figures.h"
#include "model/report/column_names.h"
#include "model/report/questions/blame_report.h"
#include "model/report/questions/pacing_report.h"
#include "model/report/text/text_renderer.h"

namespace soundcheck {
namespace {

void openAnswer(JsonWriter& json, const Coverage& coverage)
{
    json.openObject();
    json.member("model", coverage.plan.model.id);
    json.member("revision", coverage.plan.model.revision);
    json.member("revisionText", revisionAsRead(coverage.plan.model));
    json.member("seeds", coverage.seedCount());
    json.member("failed", coverage.failures.count);
    json.member("where", textOrNull(coverage.where));
}

void closeAnswer(JsonWriter& json, const Coverage& coverage)
{
    json.member("warnings", coverage.plan.warnings);
    json.close();
}

Json trackJson(const Coverage& coverage, int track)
{
    return {{"preset", coverage.plan.presets[coverage.presetOf(track)].name},
            {"player", coverage.plan.players[coverage.playerOf(track)].id}};
}

Json claimsJson(const Pacing& pacing, int track)
{
    const PacingTrack& own = pacing.tracks[track];
    Json spikes = Json::array();
    for (const auto& [wave, measure] : own.spikes) {
        spikes.push_back({{"wave", wave}, {"measure", pacing.measures[measure].id}});
    }
    Json json = trackJson(pacing.coverage, track);
    json["headline"] = pacingSentence(pacing, track);
    json["drags"] = own.drags;
    json["spikes"] = spikes;
    json["decided"] = own.decided ? Json::array({own.decided->first, own.decided->second}) : Json();
    return json;
}

Json blameRowJson(const Blame& blame, const BlameRow& row, int track)
{
    const BlameFigure& figure = row.figures[track];
    Json json = trackJson(blame.coverage, track);
    json["value"] = row.values.size() == 1 ? jsonValue(row.values.front()) : Json(row.value);
    json["perRun"] = summaryJson(figure.perRun);
    json["share"] = jsonNumber(&row == &blame.total ? 1 : figure.share);
    json["perEncounter"] = blame.subject.per->empty() ? Json() : summaryJson(figure.perChance);
    json["difference"] = figure.change ? differenceJson(*figure.change) : Json();
    json["example"] = !figure.example
                          ? Json()
                          : Json{{"seed", blame.coverage.specOf(track, figure.example->first).seed},
                                 {"t", jsonNumber(figure.example->second)}};
    return json;
}

Json seedGroupJson(const SeedGroup& group)
{
    return {{"seeds", group.seeds},
            {"worst", summaryJson(group.worst)},
            {"metric", summaryJson(group.outcome)}};
}

} // namespace

void writePacingJson(const Pacing& pacing, const TextSink& sink)
{
    const Coverage& coverage = pacing.coverage;
    const std::vector<std::string> keys = columnsApart(
        idsOf(pacing.measures), {"preset", "player", "wave", "runs", "going"}, "measure.");
    JsonWriter json(sink);
    openAnswer(json, coverage);
    json.member("stretch", jsonNumber(pacing.stretch > 0 ? pacing.stretch : missing));
    json.openArray("rows");
    for (int track = 0; track < coverage.trackCount(); ++track) {
        int wave = 0;
        for (const PacedWave& paced : pacing.tracks[track].waves) {
            Json row = trackJson(coverage, track);
            row.update(
                {{"wave", wave++}, {"runs", paced.runs}, {"going", summaryJson(paced.going)}});
            for (std::size_t measure = 0; measure < keys.size(); ++measure) {
                const WaveFigure& figure = paced.figures[measure];
                row[keys[measure]] = summaryJson(figure.summary);
                row[keys[measure]].update(
                    {{"p10", jsonNumber(figure.tenth)}, {"p90", jsonNumber(figure.ninetieth)}});
            }
            json.item(row);
        }
    }
    json.close();
    json.openArray("findings");
    for (int track = 0; track < coverage.trackCount(); ++track) {
        json.item(claimsJson(pacing, track));
    }
    json.close();
    closeAnswer(json, coverage);
}

void writeBlameJson(const Blame& blame, const TextSink& sink)
{
    const Coverage& coverage = blame.coverage;
    JsonWriter json(sink);
    openAnswer(json, coverage);
    json.member("event", blame.subject.events);
    json.member("by", blame.subject.by);
    json.member("sum", textOrNull(blame.subject.sum));
    json.member("per", textOrNull(*blame.subject.per));
    json.openArray("rows");
    for (int track = 0; track < coverage.trackCount(); ++track) {
        for (const BlameRow& row : blame.rows) {
            json.item(blameRowJson(blame, row, track));
        }
    }
    json.close();
    json.openArray("totals");
    for (int track = 0; track < coverage.trackCount(); ++track) {
        Json total = blameRowJson(blame, blame.total, track);
        total["headline"] = blameSentence(blame, track);
        json.item(total);
    }
    json.close();
    closeAnswer(json, coverage);
}

void writeWorstSeedsJson(const WorstSeeds& found, const TextSink& sink)
{
    JsonWriter json(sink);
    openAnswer(json, found.coverage);
    json.member("metric", found.metric.id);
    json.member("threshold",
                jsonNumber(std::isfinite(found.threshold) ? found.threshold : missing));
    json.member("facts", found.facts);
    json.member("tried", found.rulesTried);
    json.openArray("rules");
    for (const SeedRule& rule : found.rules) {
        json.item({{"rule", rule.inWords()},
                   {"formula", rule.formula()},
                   {"inside", seedGroupJson(rule.inside)},
                   {"outside", seedGroupJson(rule.outside)},
                   {"example", rule.example.seed}});
    }
    json.close();
    json.member("findings", worstSeedsSentences(found));
    closeAnswer(json, found.coverage);
}

void writeRowsJson(const Coverage& coverage, std::string_view key, const RowSource& rows,
                   const TextSink& sink)
{
    JsonWriter json(sink);
    openAnswer(json, coverage);
    json.openArray(key);
    rows([&](Table& table) {
        for (const std::vector<Cell>& cells : std::exchange(table.rows, {})) {
            Json row = Json::object();
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const Cell& cell = cells[column];
                if (table.columns[column] == "seed") {
                    row["seed"] = std::stoull(cell.text);
                } else if (cell.number || !cell.text.empty()) {
                    row[table.columns[column]] =
                        cell.number ? jsonNumber(*cell.number) : Json(cell.text);
                }
            }
            json.item(row);
        }
    });
    json.close();
    closeAnswer(json, coverage);
}

void writeRowsCsv(const RowSource& rows, const TextSink& sink)
{
    std::size_t headerWritten = 0;
    const auto writeRows = [&](Table& table) {
        sink(std::string_view(renderCsv(table)).substr(headerWritten));
        table.rows.clear();
        headerWritten = renderCsv(table).size();
    };
    Table rest = rows(writeRows);
    writeRows(rest);
}

} // namespace soundcheck
