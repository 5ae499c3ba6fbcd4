#include "model/base/text.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/report/chart_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

// The bots from version to version, and her party against the sieges from wave to wave.
namespace soundcheck {
namespace {

using namespace bots;

constexpr int comparedWave = 8;

/// The versions that the game's own bots played, then any other presets that were named.
std::vector<NamedKnobs> versionChoices(const StudyContext& context)
{
    std::vector<NamedKnobs> choices;
    for (const char* name : {"v129", "v211", "v259", "v290", "v346", "current"}) {
        choices.push_back({name, context.knobsFor(context.model->game().preset(name))});
    }
    for (const Preset& preset : context.presets) {
        if (std::ranges::count(context.versions, preset.knobs, &Preset::knobs) == 0) {
            choices.push_back({preset.name, context.knobsFor(preset)});
        }
    }
    return choices;
}

Chart versionCurves(const RunGrid& grid)
{
    Chart chart = barChart(grid, "minutes", "Version");
    for (ChartSeries& series : chart.series) {
        series.mark = Mark::Line;
    }
    return chart;
}

StudyResult botVersions(const StudyContext& context)
{
    const RunGrid grid = playGrid(context, versionChoices(context), {bot("idle"), bot("skilled")});
    const auto stepTo = [&](int rule) {
        return grid.at(rule, 0).over(grid.at(rule - 1, 0), "minutes", grid.ruleCount() - 1);
    };
    int widest = 0;
    int steepest = 1;
    std::vector<std::string> gaps;
    for (int rule = 0; rule < grid.ruleCount(); ++rule) {
        const double gap = gapOf(grid, rule, 1).size().mean;
        gaps.push_back(fmt::format("{} on {}", measuredCell(gap).text, grid.rules[rule].label));
        widest = gap > gapOf(grid, widest, 1).size().mean ? rule : widest;
        if (rule > 0 && std::abs(stepTo(rule).mean) > std::abs(stepTo(steepest).mean)) {
            steepest = rule;
        }
    }

    StudyResult result;
    result.findings = {
        fmt::format("The skill gap is widest on {}.\nIn minutes it is {}.",
                    grid.rules[widest].label, listInWords(gaps)),
        fmt::format("The largest step for an idle player is from {} to {}, where her run {}.",
                    grid.rules[steepest - 1].label, grid.rules[steepest].label,
                    lastsInWords(stepTo(steepest), "minutes"))};
    result.sections = {
        {"When a run ends",
         {versionCurves(grid),
          gridTable(grid, "Run length by version",
                    {withInterval(grid, "Minutes", "minutes"), skillGaps(grid),
                     firstTime(grid, "First loss (minute)", "firstLoss"),
                     meanAt(grid, "Party at wave 8 (F)", "wavePartyF", comparedWave),
                     meanAt(grid, "Sieges at wave 8 (F)", "waveSiegeF", comparedWave)},
                    "Version")}}};
    noteConduct(grid, result);
    return result;
}

Chart forcesAtWave(const RunGrid& grid)
{
    Chart chart{titled(grid, fmt::format("Wave {}: her party against the sieges", comparedWave)),
                {"Bot"},
                {.name = "Fighting value", .unit = "F", .min = 0}};
    ChartSeries party{"Her party", Mark::Bars, friendlyColour};
    ChartSeries sieges{"All sieges", Mark::Bars, enemyColour};
    for (int player = 0; player < grid.playerCount(); ++player) {
        const CellRuns& runs = grid.at(0, player);
        chart.x.categories.push_back(grid.players[player].label);
        party.points.push_back(
            pointFor(player, summarise(runs.valuesAt("wavePartyF", comparedWave))));
        sieges.points.push_back(
            pointFor(player, summarise(runs.valuesAt("waveSiegeF", comparedWave))));
    }
    chart.series = {party, sieges};
    return chart;
}

Chart forcesByWave(const RunGrid& grid, int player)
{
    const auto line = [&](std::string name, std::string_view series, int colour) {
        ChartSeries mean = meanLine(grid.at(0, player), series);
        mean.name = std::move(name);
        mean.colour = colour;
        return mean;
    };
    return {titled(grid, fmt::format("The {} bot, wave by wave", grid.players[player].label)),
            {"Wave"},
            {.name = "Fighting value", .unit = "F", .min = 0},
            {line("Her party", "wavePartyF", friendlyColour),
             line("All sieges", "waveSiegeF", enemyColour)}};
}

Table waveLog(const RunGrid& grid, int player)
{
    const CellRuns& runs = grid.at(0, player);
    Table table{
        titled(grid, fmt::format("The {} bot as each wave lands", grid.players[player].label)),
        {"Wave", "Minute", "Her party (F)", "Sieges (F)", "Marching", "Left wild", "Befriended",
         "Share won (%)", "Friendly (%)"}};
    for (const ChartPoint& wave : meanLine(runs, "waveMinute").points) {
        std::vector<Cell>& row = table.rows.emplace_back(1, plainCell(wave.x));
        for (const char* series : {"waveMinute", "wavePartyF", "waveSiegeF", "waveMarching",
                                   "waveWild", "waveGot", "waveShare", "waveFriendly"}) {
            row.push_back(measuredCell(summarise(runs.valuesAt(series, wave.x)).mean));
        }
    }
    return table;
}

std::string forcesInWords(const RunGrid& grid, int player)
{
    const CellRuns& runs = grid.at(0, player);
    const Summary party = summarise(runs.valuesAt("wavePartyF", comparedWave));
    const std::string& name = grid.players[player].label;
    if (party.count == 0) {
        return fmt::format("no run of the {} bot gets that far", name);
    }
    return fmt::format("the {} bot's party is worth {} F against the sieges' {}", name,
                       roundedNumber(party.mean),
                       roundedNumber(summarise(runs.valuesAt("waveSiegeF", comparedWave)).mean));
}

void describeForces(const RunGrid& grid, StudyResult& result)
{
    enum Place { Idle, Skilled, Top };
    result.findings.push_back(fmt::format("On {} at wave {}, {}, and {}.", grid.name, comparedWave,
                                          forcesInWords(grid, Skilled), forcesInWords(grid, Top)));
    result.sections.push_back(
        {grid.name, {forcesAtWave(grid), forcesByWave(grid, Skilled), waveLog(grid, Skilled)}});
    noteConduct(grid, result);
}

} // namespace

Study botVersionsStudy()
{
    return {.name = "bot-versions",
            .title = "The bots over versions",
            .summary = "How did an idle and a skilled run change from one version to the next?",
            .model = "game",
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind"},
            .recipe = botVersions};
}

Study partyAndSiegesStudy()
{
    return {.name = "party-and-sieges",
            .title = "Her party against the sieges",
            .summary = "Does her party stay in the fight, at wave 8 and from wave to wave?",
            .model = "game",
            .presets = {"v346"},
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = {"bot.kind"},
            .recipe = [](const StudyContext& context) {
                StudyResult result = studyEachPreset(
                    context, asItIs(), {bot("idle"), bot("skilled"), bot("top")}, describeForces);
                result.caveats.emplace_back(
                    "Each wave's means are over the runs that reached it. Her party is those "
                    "carried and parked, without happy creatures or legends.");
                return result;
            }};
}

} // namespace soundcheck
