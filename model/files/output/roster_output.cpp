#include "model/files/output/roster_output.h"

#include "model/files/output/json_figures.h"
#include "model/report/roster/evening_report.h"

namespace soundcheck {
namespace {

Json fightCountsJson(const FightCounts& counts)
{
    return {{"fights", counts.fights},
            {"draws", counts.draws},
            {"stalemates", counts.stalemates},
            {"failed", counts.failed}};
}

void writeFightCounts(JsonWriter& json, const FightTable& table)
{
    const Json counts = fightCountsJson(table.counts());
    for (const auto& [key, count] : counts.items()) {
        json.member(key, count);
    }
}

void writeMatchupCells(JsonWriter& json, const Roster& roster, const PresetMatchups& played)
{
    json.openArray("cells");
    for (const int one : played.standings.order) {
        for (const int other : played.standings.order) {
            if (one != other) {
                Json cell{{"a", roster.entries[one]},
                          {"b", roster.entries[other]},
                          {"winRate", summaryJson(pairRate(played.table, one, other))}};
                cell.update(fightCountsJson(played.table.counts(one, other)));
                json.item(cell);
            }
        }
    }
    json.close();
}

void writeStandings(JsonWriter& json, const Roster& roster, const PresetMatchups& played)
{
    json.openArray("entries");
    for (const int index : played.standings.order) {
        const EntryStanding& entry = played.standings.entries[index];
        Json row{{"id", roster.entries[index]},
                 {"winRate", summaryJson(entry.winRate)},
                 {"rating", jsonNumber(entry.rating)},
                 {"ratingLow", jsonNumber(entry.ratingRange.low)},
                 {"ratingHigh", jsonNumber(entry.ratingRange.high)},
                 {"mix", jsonNumber(entry.mix)},
                 {"mixLow", jsonNumber(entry.mixRange.low)},
                 {"mixHigh", jsonNumber(entry.mixRange.high)},
                 {"pick", textOrNull(std::string(nameOf(entry.pick)))}};
        if (!played.changes.empty()) {
            row["difference"] = differenceJson(played.changes[index]);
        }
        json.item(row);
    }
    json.close();
    json.openArray("circles");
    for (const CounterCircle& circle : played.standings.circles) {
        Json names = Json::array();
        for (const int entry : circle) {
            names.push_back(roster.entries[entry]);
        }
        json.item(names);
    }
    json.close();
}

} // namespace

void writeTournamentJson(const Tournament& tournament, const TextSink& sink)
{
    const Roster& roster = tournament.request.roster;
    JsonWriter json(sink);
    json.openObject();
    json.member("model", roster.model->describe().id);
    json.member("revision", roster.model->describe().revision);
    json.openArray("presets");
    for (std::size_t index = 0; index < tournament.presets.size(); ++index) {
        const PresetMatchups& played = tournament.presets[index];
        json.openObject();
        json.member("preset", tournament.request.presets[index].name);
        json.member("knobs", jsonValues(played.knobs));
        writeFightCounts(json, played.table);
        json.member("firstSide", summaryJson(played.standings.firstSide));
        writeStandings(json, roster, played);
        writeMatchupCells(json, roster, played);
        json.close();
    }
    json.close();
    json.member("warnings", tournament.warnings);
    json.close();
}

void writeEveningJson(const EveningRequest& request, const Evening& evening, const TextSink& sink)
{
    const std::vector<std::string>& names = request.roster.entries;
    JsonWriter json(sink);
    json.openObject();
    json.member("preset", request.preset.name);
    json.member("met", evening.succeeded());
    json.member("outcome", nameOf(evening.outcome));
    json.member("set", jsonValues(evening.changes));
    writeFightCounts(json, evening.after);
    Json outOfReach = Json::array();
    json.openArray("entries");
    for (std::size_t index = 0; index < names.size(); ++index) {
        const EvenedEntry& entry = evening.entries[index];
        json.item({{"id", names[index]},
                   {"knob", entry.knob->id},
                   {"from", jsonNumber(entry.from)},
                   {"to", jsonNumber(entry.to)},
                   {"before", summaryJson(entry.before)},
                   {"winRate", summaryJson(entry.after)},
                   {"met", entry.isInside},
                   {"obstacle", textOrNull(obstacleText(entry))}});
        if (entry.obstacle != EveningObstacle::None) {
            outOfReach.push_back(names[index]);
        }
    }
    json.close();
    json.member("outOfReach", outOfReach);
    json.openArray("counters");
    for (const RosterCounter& counter : evening.counters) {
        json.item({{"a", names[counter.winner]},
                   {"b", names[counter.loser]},
                   {"stays", counter.stays},
                   {"reversed", counter.isReversed}});
    }
    json.close();
    json.member("warnings", evening.warnings);
    json.close();
}

} // namespace soundcheck
