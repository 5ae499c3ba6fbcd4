#include "model/games/coven_rush/files/playtest_output.h"

#include "model/api/game.h"
#include "model/base/version.h"
#include "model/files/text/json_writer.h"
#include "model/games/coven_rush/full/playtest_samples.h"
#include "model/games/coven_rush/playtest/playtest_report.h"
#include "model/lab/surveys/confirmation.h"

#include <QDateTime>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

Json growthJson(const std::optional<Growth>& growth)
{
    if (!growth) {
        return nullptr;
    }
    return {{"mean", jsonNumber(growth->mean)},
            {"low", jsonNumber(growth->low)},
            {"high", jsonNumber(growth->high)},
            {"net", jsonNumber(growth->net)},
            {"minutes", jsonNumber(growth->minutes)}};
}

Json placesJson(const PlaytestAnalysis& analysis, int index)
{
    Json places = Json::array();
    const std::optional<Growth>& growth = analysis.runs[index].growth;
    for (const PlaytestGroup& group : analysis.groups) {
        for (const PlaytestBands& bands : group.bands) {
            if (!growth || bands.rungs.empty() || !std::ranges::binary_search(group.runs, index)) {
                continue;
            }
            Json players = Json::object();
            for (const Rung& rung : bands.rungs) {
                players[rung.id] = jsonNumber(rung.growth);
            }
            places.push_back({{"model", bands.comparison.model.id},
                              {"place", placeAmong(growth->mean, bands.rungs)},
                              {"players", players}});
        }
    }
    return places;
}

Json spreadJson(const std::vector<double>& growths)
{
    if (growths.size() < 2) {
        return nullptr;
    }
    return {{"runs", growths.size()},
            {"least", jsonNumber(std::ranges::min(growths))},
            {"median", jsonNumber(quantile(growths, 0.5))},
            {"most", jsonNumber(std::ranges::max(growths))}};
}

Json tenths(double value)
{
    return jsonNumber(std::round(value * 10) / 10);
}

Json sampleJson(const full::PlaytestSample& sample)
{
    Json sieges = Json::array();
    for (const full::PlaytestSample::Siege& siege : sample.sieges) {
        sieges.push_back({{"key", siege.key},
                          {"value", tenths(siege.value)},
                          {"count", siege.count},
                          {"hp", jsonNumber(std::round(siege.health))}});
    }
    return {{"t", sample.time},
            {"wave", sample.wave},
            {"standing", sample.standing},
            {"leashed", tenths(sample.leashed)},
            {"parked", tenths(sample.parked)},
            {"counts", sample.counts},
            {"berries", sample.berries},
            {"invites", sample.invites},
            {"evolved", sample.evolved},
            {"sieges", sieges},
            {"marching", tenths(sample.marching)},
            {"hits", sample.hits}};
}

} // namespace

void writePlaytestJson(const PlaytestAnalysis& analysis, const TextSink& sink)
{
    JsonWriter json(sink);
    json.openObject();
    json.member("preset", analysis.preset.name);
    json.openArray("runs");
    for (int index = 0; index < std::ssize(analysis.runs); ++index) {
        const auto& [run, name, rules, growth] = analysis.runs[index];
        json.item({{"name", name},
                   {"file", run.file},
                   {"run", run.number},
                   {"seed", run.seed},
                   {"build", run.build},
                   {"started", run.started},
                   {"bot", textOrNull(run.bot)},
                   {"interval", jsonNumber(run.interval)},
                   {"intervalIsSpeed", rules.intervalIsSpeed},
                   {"waveGap", jsonNumber(rules.waveGap.value_or(missing))},
                   {"samples", run.samples.size()},
                   {"minutes", jsonNumber(run.minutes())},
                   {"growth", growthJson(growth)},
                   {"places", placesJson(analysis, index)}});
    }
    json.close();
    json.member("spread", spreadJson(analysis.humanGrowths()));
    json.member("findings", playtestFindings(analysis));
    json.member("caveats", playtestCaveats(analysis));
    json.close();
}

std::string botLogText(const Game& game, const Preset& preset, const KnobValues& overrides,
                       const std::string& player, Seed seed, const std::stop_token& stop)
{
    const ModelDescription& model = game.authority->describe();
    const Player& bot = model.player(player);
    const KnobValues knobs = knobsUnder(*model.registry, preset, {.overrides = overrides}, bot);
    Json samples = Json::array();
    for (const auto& sample : full::playtestSamples(game.authority->specFor(knobs, seed), stop)) {
        samples.push_back(sampleJson(sample));
    }
    KnobValues changed = model.effectiveKnobs(knobs);
    std::erase_if(changed, [&](const auto& entry) {
        return model.registry->require(entry.first).role != Role::GameRule;
    });
    const Json run{
        {"seed", seed},
        {"build", fmt::format("Soundcheck {} · revision {}", programVersion(), model.revision)},
        {"started", QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString()},
        {"interval", jsonNumber(model.registry->numberIn(knobs, "party.interval"))},
        {"bot", bot.id},
        {"changed", jsonValues(changed)},
        {"samples", samples}};
    return Json::array({run}).dump(1) + "\n";
}

} // namespace soundcheck
