#include "model/base/text.h"
#include "model/games/coven_rush/studies/siege/conditions.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/games/coven_rush/studies/siege/wave_series.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::array listedWaves{1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50};

/// The sieges at the end of one wave, over the runs that were still going.
struct Pressure {
    int wave = 0;
    Summary biggest;
    Summary all;
    Summary sieges;
    Summary concentration; ///< The biggest siege's percentage of all F.
    Summary standing;
};

Pressure pressureAt(const Batch& batch, const ModelDescription& model, int wave)
{
    const auto valuesOf = [&](std::string_view series) {
        return valuesAtWave(batch, model.seriesIndex(series), wave);
    };
    const std::vector<double> biggest = valuesOf("waveBiggest");
    const std::vector<double> all = valuesOf("waveSiegeF");
    std::vector<double> concentration(all.size());
    std::ranges::transform(biggest, all, concentration.begin(), [](double part, double whole) {
        return whole > 0 ? 100 * part / whole : missing;
    });
    return {wave,
            summarise(biggest),
            summarise(all),
            summarise(valuesOf("waveSieges")),
            summarise(concentration),
            summarise(valuesOf("waveStanding"))};
}

/// Every wave that half the runs finish.
std::vector<Pressure> commonWaves(const Batch& batch, const ModelDescription& model)
{
    std::vector<Pressure> waves;
    const int last = lastCommonWave(batch, model.seriesIndex("waveSiegeF"));
    for (int wave = 1; wave <= last; ++wave) {
        waves.push_back(pressureAt(batch, model, wave));
    }
    return waves;
}

std::string pressureFinding(const Condition& condition, const std::vector<Pressure>& waves)
{
    if (waves.empty()) {
        return fmt::format("On {}, most idle runs end before their first wave does.",
                           condition.label());
    }
    const Pressure& last = waves.back();
    if (last.concentration.count == 0) {
        return fmt::format("On {}, no siege has any fighting value at the end of wave {}, the last "
                           "that half the idle runs finish.",
                           condition.label(), last.wave);
    }
    const Pressure& peak = *std::ranges::max_element(
        waves, {}, [](const Pressure& pressure) { return pressure.standing.mean; });
    return fmt::format(
        "On {}, the besiegers grow from {} F in wave 1 to {} F in wave {}, the last that half the "
        "idle runs finish. By then the biggest siege has {} F, and on average {} of the total. "
        "The most soundsystems stand in wave {}: {}.",
        condition.label(), roundedNumber(waves.front().all.mean), roundedNumber(last.all.mean),
        last.wave, roundedNumber(last.biggest.mean), percentText(last.concentration.mean / 100),
        peak.wave, roundedNumber(peak.standing.mean));
}

Table pressureTable(const Condition& condition, const Batch& batch, const ModelDescription& model)
{
    Table table{"At the end of each wave, " + condition.label(),
                {"Wave", "Runs going", "Biggest siege (F)", "All besiegers (F)", "Sieges",
                 "Biggest ÷ all (%)", "Standing"}};
    for (const int wave : listedWaves) {
        const Pressure at = pressureAt(batch, model, wave);
        if (at.all.count > 0) {
            table.rows.push_back({plainCell(wave), plainCell(at.all.count), meanCell(at.biggest),
                                  meanCell(at.all), meanCell(at.sieges), meanCell(at.concentration),
                                  meanCell(at.standing)});
        }
    }
    return table;
}

void addLines(Chart& chart, const Preset& preset, const std::vector<Pressure>& waves)
{
    ChartSeries all{preset.name + ", all besiegers", Mark::Line, preset.colour};
    ChartSeries biggest{preset.name + ", biggest siege", Mark::Line, preset.colour, Dash::Dashed};
    for (const Pressure& at : waves) {
        all.points.push_back(meanPoint(at.wave, at.all));
        biggest.points.push_back(meanPoint(at.wave, at.biggest));
    }
    chart.series.insert(chart.series.end(), {all, biggest});
}

void addEnemyRows(Table& sheet, const Condition& condition, const std::vector<Pressure>& waves)
{
    for (const Pressure& at : waves) {
        sheet.rows.push_back({condition.preset.name, plainCell(condition.interval),
                              plainCell(at.wave), plainCell(at.all.count),
                              measuredCell(at.biggest.mean), measuredCell(at.all.mean),
                              measuredCell(at.sieges.mean), measuredCell(at.concentration.mean),
                              measuredCell(at.standing.mean)});
    }
}

StudyResult enemyFRecipe(const StudyContext& context)
{
    const ModelDescription& model = context.model->describe();
    const std::vector<Condition> conditions = conditionsOf(context);
    const std::vector<BatchPtr> batches = runIdle(context, conditions, true);

    StudyResult result{.caveats = seriesCaveats(context.seeds)};
    Table sheet{"Waves",
                {"preset", "interval", "wave", "runs", "biggestF", "allF", "sieges",
                 "biggestPercent", "standing"}};
    for (const auto& [interval, members] : byInterval(conditions)) {
        Section section{"At " + intervalLabel(interval)};
        Chart chart{"Enemy F against an idle player, " + intervalLabel(interval),
                    {"Wave"},
                    {.name = "Fighting value", .unit = "F", .min = 0}};
        for (const int member : members) {
            const Condition& condition = conditions[member];
            const std::vector<Pressure> waves = commonWaves(*batches[member], model);
            result.findings.push_back(pressureFinding(condition, waves));
            section.blocks.emplace_back(pressureTable(condition, *batches[member], model));
            addLines(chart, condition.preset, waves);
            addEnemyRows(sheet, condition, waves);
        }
        section.blocks.emplace_back(std::move(chart));
        result.sections.push_back(std::move(section));
    }
    result.sheets.push_back(std::move(sheet));
    return result;
}

} // namespace

Study enemyFStudy()
{
    return {.name = "enemy-f",
            .title = "Enemy F",
            .summary = "How fast do the sieges grow against an idle player, and do they merge?",
            .settings = {{"sim.maxWaves", 80.0}},
            .varies = {"player.growth"},
            .recipe = enemyFRecipe};
}

} // namespace soundcheck
