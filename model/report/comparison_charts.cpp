#include "model/report/comparison_charts.h"

#include "model/base/text.h"
#include "model/lab/questions/selection.h"
#include "model/lab/running/failures.h"
#include "model/report/chart_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t mostSeriesPoints = 300;
constexpr int dotsInAll = 6400;
constexpr int fewestDots = 200; ///< For one player and preset.
constexpr int mostDots = 1000;
constexpr double rowFill = 0.84; ///< The share of a player's row that the presets' clouds take.

/// The runs with the least and the greatest headline, if any has one.
std::optional<std::pair<int, int>> extremeRuns(const std::vector<double>& values)
{
    std::optional<std::pair<int, int>> runs;
    for (int run = 0; run < std::ssize(values); ++run) {
        const double value = values[run];
        if (!std::isfinite(value)) {
            continue;
        }
        if (!runs) {
            runs = {run, run};
        } else if (value < values[runs->first]) {
            runs->first = run;
        } else if (value > values[runs->second]) {
            runs->second = run;
        }
    }
    return runs;
}

/// Each run's series is measured at the same places, and ends when the run does.
std::vector<ChartPoint> medianCurve(const Batch& batch, std::size_t index)
{
    std::vector<const Series*> runs;
    for (const RunDetail& detail : batch.details) {
        if (index < detail.series.size() && !detail.series[index].values.empty()) {
            runs.push_back(&detail.series[index]);
        }
    }
    if (runs.empty()) {
        return {};
    }
    std::ranges::sort(runs, std::greater(), [](const Series* run) { return run->values.size(); });
    const Series& tenthLongest = *runs[(runs.size() - 1) / 10];
    const std::size_t stride = tenthLongest.values.size() / mostSeriesPoints + 1;

    std::vector<ChartPoint> points;
    std::vector<double> values;
    for (std::size_t at = 0; at < tenthLongest.values.size(); at += stride) {
        values.clear();
        for (std::size_t run = 0; run < runs.size() && at < runs[run]->values.size(); ++run) {
            values.push_back(runs[run]->values[at]);
        }
        points.push_back({tenthLongest.xAt(at), quantile(values, 0.5), quantile(values, 0.1),
                          quantile(values, 0.9),
                          fmt::format("{} of {} runs", values.size(), runs.size())});
    }
    return points;
}

/// Seeds are independent, so the first ones are as fair a sample as any.
std::vector<int> runsToDraw(const Batch& batch, const std::vector<double>& values, int most,
                            int watched)
{
    std::vector<int> runs(static_cast<std::size_t>(std::min(most, batch.size())));
    std::iota(runs.begin(), runs.end(), 0);
    const auto keep = [&](int run) {
        if (run >= 0 && run < batch.size() && std::ranges::find(runs, run) == runs.end()) {
            runs.push_back(run);
        }
    };
    if (const auto extremes = batch.size() > most ? extremeRuns(values) : std::nullopt) {
        keep(extremes->first);
        keep(extremes->second);
    }
    keep(watched);
    std::erase_if(runs, [&](int run) { return failureOf(batch, run) != nullptr; });
    return runs;
}

/// The strip of a player's row that one preset's dots fill.
struct Lane {
    double middle = 0;
    double width = 0;

    Lane(const Comparison& comparison, int player, int preset)
        : width(rowFill / static_cast<double>(comparison.presets.size()))
    {
        middle = player - rowFill / 2 + (preset + 0.5) * width;
    }

    /// Steps of the golden ratio spread evenly, and give a seed one height under every preset.
    double heightOf(int run) const
    {
        return middle + (std::fmod(0.5 + run * std::numbers::phi, 1.0) - 0.5) * width * 0.75;
    }
};

ChartSeries cloudOf(const Comparison& comparison, int player, int preset, int most,
                    std::optional<RunPlace> watched)
{
    const Batch& batch = *comparison.outcomes[player][preset].batch;
    const Lane lane(comparison, player, preset);
    const bool watchedHere = watched && watched->player == player && watched->preset == preset;
    ChartSeries cloud{comparison.presets[preset].name, Mark::Dots,
                      comparison.presets[preset].colour};
    const std::vector<double> values = comparison.headlineValues(batch);
    const double toPercent =
        comparison.outcomes[player][preset].summaries[comparison.headline].toPercent;
    for (const int run : runsToDraw(batch, values, most, watchedHere ? watched->run : -1)) {
        cloud.points.push_back(
            {.x = values[run] * (toPercent > 0 ? toPercent : 1),
             .y = lane.heightOf(run),
             .note = "Seed " + std::to_string(batch.seeds.at(run)),
             .tag = tagOf({player, preset, run}),
             .atLeast = comparison.headlineInfo().censored && batch.capped[run] != 0});
    }
    return cloud;
}

void fadeUnselected(Chart& chart, const Selection& selection)
{
    ChartSeries others{.name = "Filtered out", .mark = Mark::Dots, .faint = true};
    for (ChartSeries& cloud : chart.series) {
        const auto left = std::ranges::stable_partition(cloud.points, [&](const ChartPoint& dot) {
            const RunPlace place = placeOf(dot.tag);
            return selection.has(place.player, place.preset, place.run);
        });
        std::ranges::move(left, std::back_inserter(others.points));
        cloud.points.erase(left.begin(), left.end());
    }
    chart.series.insert(chart.series.begin(), std::move(others));
}

ChartSeries meansOf(const Comparison& comparison)
{
    ChartSeries means{"Mean", Mark::Markers};
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            const Summary& summary =
                comparison.outcomes[player][preset].summaries[comparison.headline];
            ChartPoint point = pointFor(Lane(comparison, player, preset).middle, summary);
            std::swap(point.x, point.y);
            point.note = comparison.presets[preset].name + ", " + counted(summary.count, "seed");
            means.points.push_back(std::move(point));
        }
    }
    return means;
}

} // namespace

std::string outcomeName(const Comparison& comparison, int player, int preset)
{
    return comparison.presets[preset].name + ", " + comparison.players[player].id;
}

std::vector<ChartSeries> presetKeys(const Comparison& comparison)
{
    std::vector<ChartSeries> keys;
    keys.reserve(comparison.presets.size());
    for (const Preset& preset : comparison.presets) {
        keys.push_back(colourKey(preset.name, preset.colour));
    }
    return keys;
}

std::int64_t tagOf(const RunPlace& place)
{
    return std::int64_t{place.player} << 48 | std::int64_t{place.preset} << 32 | place.run;
}

RunPlace placeOf(std::int64_t tag)
{
    return {static_cast<int>(tag >> 48), static_cast<int>(tag >> 32 & 0xffff),
            static_cast<int>(tag & 0xffffffff)};
}

Chart seriesChart(const Comparison& comparison, int player, int series)
{
    const SeriesInfo& info = comparison.model.series.at(series);
    const std::string& play = comparison.players.at(player).play;
    const bool several = comparison.players.size() > 1;
    Chart chart{.title = several ? info.label + ", " + play : info.label,
                .x = info.axis == SeriesAxis::Wave ? Axis{"Wave"} : Axis{"Time", "minutes"},
                .y = {info.label, info.unit},
                .legend = presetKeys(comparison)};
    for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
        chart.series.push_back(
            {.name = outcomeName(comparison, player, preset),
             .colour = comparison.presets[preset].colour,
             .points = medianCurve(*comparison.outcomes[player][preset].batch, series)});
    }
    chart.legend.push_back({.name = "median, 10th–90th", .mark = Mark::Bars, .faint = true});
    return chart;
}

Comparison headedBy(Comparison comparison, int metric)
{
    comparison.headline = metric;
    return comparison;
}

Chart seedChart(const Comparison& comparison, std::optional<RunPlace> watched,
                const Selection* selection)
{
    const int outcomes = static_cast<int>(comparison.players.size() * comparison.presets.size());
    const int most = std::clamp(dotsInAll / outcomes, fewestDots, mostDots);
    const int seeds = comparison.seedCount();
    Chart chart{.title = seeds > most ? roundedNumber(most) + " of " + counted(seeds, "seed")
                                      : "Every seed",
                .x = {comparison.labelOf(comparison.headline), unitOf(comparison.headlineInfo())},
                .y = {"Player"},
                .legend = presetKeys(comparison)};
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        chart.y.categories.push_back(comparison.players[player].id);
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            chart.series.push_back(cloudOf(comparison, player, preset, most, watched));
        }
    }
    if (selection != nullptr) {
        fadeUnselected(chart, *selection);
    }
    chart.series.push_back(meansOf(
        selection != nullptr ? headedBy(selection->part, comparison.headline) : comparison));
    chart.legend.push_back({"mean", Mark::Markers});
    addCapKey(chart);
    return chart;
}

} // namespace soundcheck
