#include "model/base/text.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// How well the quick model's change in the skill gap foretells that of the full rules.
namespace soundcheck {
namespace {

using namespace bots;

/// High enough that few runs reach it under any of the changes.
constexpr double forecastCapMinutes = 240;

/// These were chosen before the forecasting player was fitted. Never fit her to any of them.
constexpr auto heldOutChanges = std::to_array<std::pair<const char*, double>>({
    {"combat.soundsystemHealth", 1000},
    {"combat.soundsystemHealth", 2000},
    {"combat.soundsystemHealth", 8000},
    {"combat.homeHealth", 2000},
    {"combat.homeHealth", 24000},
    {"combat.marchMult", 0.75},
    {"combat.marchMult", 3},
    {"population.growth.perWave", 0.25},
    {"population.growth.perWave", 0.4},
    {"population.growth.perWave", 1},
    {"population.growth.weights.baby", 3},
    {"population.growth.weights.adult", 3},
    {"population.start.young", 0},
    {"population.start.young", 3},
    {"population.start.adults", 1},
    {"party.interval", 150},
    {"party.interval", 240},
    {"party.interval", 450},
    {"party.areasPerWave", 2},
    {"party.lossPenalty", 120},
    {"boot.time", 60},
    {"boot.time", 600},
    {"levels.hp.young", 120},
    {"levels.hp.adult", 60},
    {"levels.dps.young", 2},
    {"levels.dps.adult", 14},
    {"legends.share", 0.2},
    {"areaScale", 4},
    {"leash.runSpeed", 2.5},
    {"treetopSpeed", 24},
});

/// What one change does to the skill gap, on each model.
struct ForecastTrial {
    std::string change;
    Difference forecast;
    Difference verdict;

    double error() const { return std::abs(forecast.mean - verdict.mean); }
    bool isBackwards() const
    {
        return isClear(forecast) && isClear(verdict) && forecast.verdict != verdict.verdict;
    }
};

/// The preset as it is, and then each change.
std::vector<NamedKnobs> heldOutRules(const StudyContext& context, const Preset& preset)
{
    std::vector<NamedKnobs> rules{{preset.name, context.knobsFor(preset)}};
    for (const auto& [id, value] : heldOutChanges) {
        rules.push_back(
            {fmt::format("{} = {}", id, value), context.knobsFor(preset, {{id, value}})});
    }
    return rules;
}

RunGrid playIdleAndShowcase(StudyContext context, const Model& model, const Preset& preset)
{
    context.model = &model;
    const ModelDescription& description = model.describe();
    const Player& idle = description.players.front();
    const Player& showcase = description.player(description.showcasePlayer);
    return playGrid(context, heldOutRules(context, preset),
                    {{idle.id, idle.knobs}, {showcase.id, showcase.knobs}}, false);
}

std::vector<ForecastTrial> forecastTrials(const RunGrid& quick, const RunGrid& real)
{
    std::vector<ForecastTrial> trials;
    for (int rule = 1; rule < real.ruleCount(); ++rule) {
        trials.push_back({real.rules[rule].label, gapOf(quick, rule, 1).over(gapOf(quick, 0, 1)),
                          gapOf(real, rule, 1).over(gapOf(real, 0, 1))});
    }
    return trials;
}

std::string forecastFinding(const Preset& preset, const std::vector<ForecastTrial>& trials)
{
    double error = 0;
    double movement = 0;
    int clear = 0;
    int foreseen = 0;
    std::vector<std::string> backwards;
    for (const ForecastTrial& trial : trials) {
        error += trial.error();
        movement += std::abs(trial.verdict.mean);
        clear += isClear(trial.verdict) ? 1 : 0;
        foreseen +=
            isClear(trial.verdict) && trial.forecast.verdict == trial.verdict.verdict ? 1 : 0;
        if (trial.isBackwards()) {
            backwards.push_back(trial.change);
        }
    }
    const auto count = static_cast<double>(trials.size());
    return fmt::format(
        "On {}, the forecast of a change in the skill gap is out by {} minutes on average, against "
        "{} for forecasting no change.\nThe full rules find that {} of {} clearly move the gap, "
        "and "
        "the forecast clearly agrees on {} of them. {}",
        preset.name, roundedNumber(error / count), roundedNumber(movement / count), clear,
        counted(std::ssize(trials), "change"), foreseen,
        backwards.empty()
            ? "No clear forecast has the opposite sign to a clear verdict."
            : fmt::format("It clearly has the opposite sign on {}.", listInWords(backwards)));
}

Table forecastTable(const Preset& preset, const std::vector<ForecastTrial>& trials)
{
    Table table{fmt::format("Change in the skill gap on {} (minutes)", preset.name),
                {"Change", "Forecast", "Full rules", "Error"}};
    for (const ForecastTrial& trial : trials) {
        table.rows.push_back({trial.change, changeCell(trial.forecast), changeCell(trial.verdict),
                              measuredCell(trial.error())});
    }
    return table;
}

Chart forecastChart(const std::vector<ForecastTrial>& trials)
{
    ChartSeries changes{.name = "Changes", .mark = Mark::Markers, .colour = 0};
    for (const auto& [change, forecast, verdict] : trials) {
        changes.points.push_back({forecast.mean, verdict.mean, verdict.low, verdict.high, change});
    }
    const auto [least, most] = std::ranges::minmax(changes.points, {}, &ChartPoint::x);
    const ChartSeries perfect{.name = "A perfect forecast",
                              .dash = Dash::Dashed,
                              .points = {{least.x, least.x}, {most.x, most.x}}};
    return {.title = "Change in the skill gap",
            .x = {"Forecast", "minutes"},
            .y = {"Full rules", "minutes"},
            .series = {perfect, changes}};
}

StudyResult forecastRecipe(const StudyContext& context)
{
    const Model& quickModel = *context.model->game().models.front();
    StudyResult result;
    for (const Preset& preset : context.presets) {
        const RunGrid quick = playIdleAndShowcase(context, quickModel, preset);
        const RunGrid real = playIdleAndShowcase(context, *context.model, preset);
        const std::vector<ForecastTrial> trials = forecastTrials(quick, real);
        result.findings.push_back(forecastFinding(preset, trials));
        const Paragraph unchanged{fmt::format(
            "With no change, the skill gap is {} on the {}, and {} on the full rules.",
            changeText(gapOf(quick, 0, 1).size(), "minutes"), quickModel.describe().name,
            changeText(gapOf(real, 0, 1).size(), "minutes"))};
        result.sections.push_back(
            {preset.name, {unchanged, forecastTable(preset, trials), forecastChart(trials)}});
        noteConduct(real, result);
    }
    result.caveats.emplace_back("Each error includes the chance in both models' means, so even a "
                                "perfect forecast would show some.");
    return result;
}

} // namespace

Study forecastStudy()
{
    return {.name = "forecast",
            .title = "Forecast against full rules",
            .summary =
                "How well does the siege model foretell what a change does to the skill gap?",
            .model = "game",
            .seeds = 100,
            .settings = capAt(forecastCapMinutes),
            .varies = {"bot.kind"},
            .recipe = forecastRecipe};
}

} // namespace soundcheck
