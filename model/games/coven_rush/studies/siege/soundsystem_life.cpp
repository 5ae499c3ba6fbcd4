#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/conditions.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/games/coven_rush/studies/siege/wave_series.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::array wavesInLifeTable{1, 3, 5, 10, 15, 20, 25, 30};

/// The life of each wave's soundsystem from wave 1, for as long as half the runs see it fall.
std::vector<Summary> commonLives(const Batch& batch, int series)
{
    std::vector<Summary> lives;
    const int last = lastCommonWave(batch, series);
    for (int wave = 1; wave <= last; ++wave) {
        lives.push_back(summarise(valuesAtWave(batch, series, wave)));
    }
    return lives;
}

std::string lifeFinding(const Condition& condition, const std::vector<Summary>& lives)
{
    if (lives.empty()) {
        return fmt::format("On {}, no wave's soundsystem falls in as many as half the idle runs.",
                           condition.label());
    }
    std::string text = fmt::format("On {}, the soundsystem of wave {} lives {}", condition.label(),
                                   lives.size(), meanInWords(lives.back(), "s"));
    if (lives.size() > 1 && lives.front().count > 0) {
        text += fmt::format(", against {} s for that of wave 1", roundedNumber(lives.front().mean));
    }
    const auto brief = std::ranges::find_if(
        lives, [&](const Summary& life) { return life.mean < condition.interval; });
    if (brief == lives.end()) {
        return text + ". Up to there, each outlives the wait for the next on average.";
    }
    return fmt::format("{}. The first that falls on average before the next one wakes is that of "
                       "wave {}.",
                       text, brief - lives.begin() + 1);
}

Table lifeTable(const Condition& condition, const Batch& batch, int series)
{
    Table table{"From waking to falling, " + condition.label(),
                {"Woken in wave", "Runs in which it fell", "Mean life (s)", "Median (s)"}};
    for (const int wave : wavesInLifeTable) {
        const Summary life = summarise(valuesAtWave(batch, series, wave));
        if (life.count > 0 || wave == 1) {
            table.rows.push_back({plainCell(wave), plainCell(life.count), meanCell(life),
                                  measuredCell(life.median)});
        }
    }
    return table;
}

ChartSeries lifeLine(const Preset& preset, const std::vector<Summary>& lives)
{
    ChartSeries line{preset.name, Mark::Line, preset.colour};
    for (int index = 0; index < std::ssize(lives); ++index) {
        line.points.push_back(meanPoint(index + 1, lives[index]));
    }
    return line;
}

void addLifeRows(Table& sheet, const Condition& condition, const std::vector<Summary>& lives)
{
    for (int index = 0; index < std::ssize(lives); ++index) {
        const Summary& life = lives[index];
        sheet.rows.push_back({condition.preset.name, plainCell(condition.interval),
                              plainCell(index + 1), plainCell(life.count), measuredCell(life.mean),
                              measuredCell(life.low), measuredCell(life.high)});
    }
}

StudyResult soundsystemLifeRecipe(const StudyContext& context)
{
    const int series = context.model->describe().seriesIndex("life");
    const std::vector<Condition> conditions = conditionsOf(context);
    const std::vector<BatchPtr> batches = runIdle(context, conditions, true);

    StudyResult result{.caveats = seriesCaveats(context.seeds)};
    result.caveats.emplace_back("A soundsystem that still stood at the cap is left out, so where "
                                "runs reach the cap the true lives are longer.");
    Table sheet{"Lives", {"preset", "interval", "wave", "falls", "seconds", "low", "high"}};
    for (const auto& [interval, members] : byInterval(conditions)) {
        Section section{"At " + intervalLabel(interval)};
        Chart chart{"Soundsystem life with an idle player, " + intervalLabel(interval),
                    {"Woken in wave"},
                    {.name = "Life", .unit = "s", .min = 0}};
        double lastWave = 1;
        for (const int member : members) {
            const Condition& condition = conditions[member];
            const std::vector<Summary> lives = commonLives(*batches[member], series);
            result.findings.push_back(lifeFinding(condition, lives));
            section.blocks.emplace_back(lifeTable(condition, *batches[member], series));
            chart.series.push_back(lifeLine(condition.preset, lives));
            addLifeRows(sheet, condition, lives);
            lastWave = std::max(lastWave, static_cast<double>(lives.size()));
        }
        chart.series.push_back({.name = "Time between waves",
                                .dash = Dash::Dotted,
                                .points = {{1, interval}, {lastWave, interval}}});
        section.blocks.emplace_back(std::move(chart));
        result.sections.push_back(std::move(section));
    }
    result.sheets.push_back(std::move(sheet));
    return result;
}

Estimator prepareLife(const MeasureContext& context)
{
    const int series = context.model->describe().seriesIndex("life");
    const auto wave = static_cast<int>(context.number("wave"));
    std::vector<double> lives =
        valuesAtWave(*context.run({KnobValues{}}, true).front(), series, wave);
    lives.resize(context.seeds.size(), missing);
    return meanOver(std::move(lives));
}

} // namespace

Study soundsystemLifeStudy()
{
    return {.name = "soundsystem-life",
            .title = "Soundsystem life",
            .summary = "How long does a new soundsystem stand, early and late in an idle run?",
            .settings = {{"sim.maxWaves", 80.0}},
            .varies = {"player.growth"},
            .recipe = soundsystemLifeRecipe};
}

Measure soundsystemLifeMeasure()
{
    return {"soundsystem-life", prepareLife};
}

} // namespace soundcheck
