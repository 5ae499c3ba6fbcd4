#include "model/base/text.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/siege/logistics.h"
#include "model/games/coven_rush/studies/siege/siege_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::array widths{112.0, 168.0, 224.0, 280.0};
constexpr std::array speeds{32.0, 48.0, 64.0, 96.0};
/// The game's own: 168 m and 48 m/s.
constexpr std::size_t usual = 1;

/// For each run, how many soundsystems were struck, and at how many of them the posse arrived.
struct Arrivals {
    std::vector<double> arrived;
    std::vector<double> struck;

    double percentOver(std::span<const int> runs) const
    {
        double hits = 0;
        double all = 0;
        for (const int run : runs) {
            hits += arrived[run];
            all += struck[run];
        }
        return all > 0 ? 100 * hits / all : missing;
    }

    double percent() const
    {
        std::vector<int> runs(struck.size());
        std::iota(runs.begin(), runs.end(), 0);
        return percentOver(runs);
    }
};

/// The player's waves, and any later ones that the idle run of that seed reached.
Arrivals arrivalsOf(const Batch& played, const Batch& idle, int series)
{
    Arrivals arrivals;
    for (std::size_t run = 0; run < played.details.size(); ++run) {
        std::vector<float> waves = played.details[run].series[series].values;
        const std::vector<float>& idleWaves = idle.details[run].series[series].values;
        if (idleWaves.size() > waves.size()) {
            waves.insert(waves.end(), idleWaves.begin() + std::ssize(waves), idleWaves.end());
        }
        const auto arrived = static_cast<double>(std::ranges::count(waves, 1.0F));
        arrivals.arrived.push_back(arrived);
        arrivals.struck.push_back(arrived + static_cast<double>(std::ranges::count(waves, 0.0F)));
    }
    return arrivals;
}

KnobValues idling(const KnobValues& values)
{
    return overlaid(values, {{"player.growth", 0.0}});
}

struct Spot {
    double visits = 0;
    double saving = 0;
    double inTime = 0;
    BatchPtr batch;
};

/// By width, then by speed.
using Grid = std::vector<std::vector<Spot>>;

Grid runLogistics(const StudyContext& context, const Preset& preset)
{
    const ModelDescription& model = context.model->describe();
    const double areaSize = model.registry->numberIn(context.knobsFor(preset), "areaSize");
    std::vector<KnobValues> cells;
    for (const double width : widths) {
        for (const double speed : speeds) {
            cells.push_back(context.knobsFor(
                preset, {{"areaScale", width / areaSize}, {"treetopSpeed", speed}}));
            // How fast she flies is nothing to an idle run, so one serves each width.
            cells.push_back(idling(context.knobsFor(preset, {{"areaScale", width / areaSize}})));
        }
    }
    const std::vector<BatchPtr> batches = context.run(cells, true);
    Grid grid(widths.size());
    for (std::size_t cell = 0; cell < cells.size(); cell += 2) {
        const auto percent = [&](const char* series) {
            return arrivalsOf(*batches[cell], *batches[cell + 1], model.seriesIndex(series))
                .percent();
        };
        grid[cell / 2 / speeds.size()].push_back({siege::visitsPerWave(assembleRules(cells[cell])),
                                                  percent("posseSaving"), percent("posseInTime"),
                                                  batches[cell]});
    }
    return grid;
}

Chart heatMap(const Grid& grid, std::string title, Axis value,
              const std::function<double(const Spot&)>& read)
{
    Chart chart{std::move(title), {"Treetop speed", "m/s"}, {"Area size", "m"}};
    std::ranges::transform(speeds, std::back_inserter(chart.x.categories), plainNumber);
    std::ranges::transform(widths, std::back_inserter(chart.y.categories), plainNumber);
    chart.heatMap = HeatMap{std::move(value)};
    for (const std::vector<Spot>& row : grid) {
        std::ranges::transform(row, std::back_inserter(chart.heatMap->rows.emplace_back()), read);
    }
    return chart;
}

Table tableOf(const Grid& grid, const ModelDescription& model, const std::string& preset)
{
    Table table{"Every size and speed on " + preset,
                {"Area size (m)", "Treetop speed (m/s)", "Visits a wave",
                 "There before the fall (%)", "There by the first blow (%)", "Waves survived"}};
    for (std::size_t width = 0; width < widths.size(); ++width) {
        for (std::size_t speed = 0; speed < speeds.size(); ++speed) {
            const Spot& spot = grid[width][speed];
            table.rows.push_back(
                {plainCell(widths[width]),
                 plainCell(speeds[speed]),
                 {fixedNumber(spot.visits, 2), spot.visits},
                 measuredCell(spot.saving),
                 measuredCell(spot.inTime),
                 meanCell(summarise(*spot.batch, model, model.metricIndex("waves")))});
        }
    }
    return table;
}

std::vector<std::string> findingsOf(const Grid& grid, const ModelDescription& model,
                                    const std::string& preset)
{
    const Spot& slowest = grid[usual].front();
    if (std::isnan(slowest.saving)) {
        return {fmt::format(
            "On {} no soundsystem is ever struck, so the posse has nothing to be late for.",
            preset)};
    }
    const Spot& fastest = grid[usual].back();
    const Difference flying =
        pairedDifference(*slowest.batch, *fastest.batch, model, model.metricIndex("waves"));
    return {
        fmt::format("On {} at {} m/s, the posse arrives before the fall at {} of the soundsystems "
                    "that are struck with {} m "
                    "areas, and at {} with {} m areas.",
                    preset, speeds[usual], percentText(grid.front()[usual].saving / 100),
                    widths.front(), percentText(grid.back()[usual].saving / 100), widths.back()),
        fmt::format(
            "On {} with {} m areas, flying at {} m/s rather than {} takes that share from {} to "
            "{}, and a run {}.",
            preset, widths[usual], speeds.back(), speeds.front(), percentText(slowest.saving / 100),
            percentText(fastest.saving / 100), lastsInWords(flying, "waves"))};
}

StudyResult logisticsRecipe(const StudyContext& context)
{
    const ModelDescription& model = context.model->describe();
    const int waves = model.metricIndex("waves");
    StudyResult result;
    for (const Preset& preset : context.presets) {
        const Grid grid = runLogistics(context, preset);
        std::ranges::move(findingsOf(grid, model, preset.name),
                          std::back_inserter(result.findings));
        result.sections.push_back(
            {preset.name,
             {heatMap(grid, "Posse there before the fall", {"Soundsystems", "%"}, &Spot::saving),
              heatMap(grid, "Waves survived", {.name = "Survived", .unit = "waves", .min = 0},
                      [&](const Spot& spot) { return summarise(*spot.batch, model, waves).mean; }),
              tableOf(grid, model, preset.name)}});
    }
    result.caveats = {"The posse of the arrival test is notional. It leaves the previous wave's "
                      "soundsystem as that wave "
                      "comes, whatever the player is really doing."};
    return result;
}

} // namespace

Study logisticsStudy()
{
    return {.name = "logistics",
            .title = "Logistics",
            .summary = "What limits a defence: the size of the areas, or how fast the witch flies?",
            .presets = {"v80"},
            .seeds = 100,
            .settings = {{"party.interval", 60.0},
                         {"player.growth", 50.0},
                         {"siege.logistics.on", true}},
            .varies = {"areaScale", "treetopSpeed"},
            .recipe = logisticsRecipe};
}

Measure posseSavingMeasure()
{
    return {"posse-saving", [](const MeasureContext& context) -> Estimator {
                const std::vector<BatchPtr> batches = context.run({{}, idling({})}, true);
                const int series = context.model->describe().seriesIndex("posseSaving");
                return [arrivals = arrivalsOf(*batches[0], *batches[1], series)](
                           std::span<const int> runs) { return arrivals.percentOver(runs); };
            }};
}

Measure visitsMeasure()
{
    return {"visits-a-wave", [](const MeasureContext& context) -> Estimator {
                return [visits = siege::visitsPerWave(assembleRules(context.knobs))](
                           std::span<const int>) { return visits; };
            }};
}

} // namespace soundcheck
