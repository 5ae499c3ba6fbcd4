#include "model/base/text.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/report/chart_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

// The bots from version to version.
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

} // namespace soundcheck
