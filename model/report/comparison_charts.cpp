#include "model/report/comparison_charts.h"

#include "model/base/text.h"
#include "model/lab/running/failures.h"
#include "model/report/chart_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace soundcheck {
namespace {

constexpr int survivalBins = 400;
constexpr std::size_t mostSeriesPoints = 300;
constexpr int dotsInAll = 6400;
constexpr int fewestDots = 200; ///< For one player and preset.
constexpr int mostDots = 1000;
constexpr double rowFill = 0.84; ///< The share of a player's row that the presets' clouds take.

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

/// The runs with the least and the greatest headline, if any has one.
std::optional<std::pair<int, int>> extremeRuns(const Batch& batch)
{
    std::optional<std::pair<int, int>> runs;
    for (int run = 0; run < batch.size(); ++run) {
        const double value = batch.value(run, 0);
        if (!std::isfinite(value)) {
            continue;
        }
        if (!runs) {
            runs = {run, run};
        } else if (value < batch.value(runs->first, 0)) {
            runs->first = run;
        } else if (value > batch.value(runs->second, 0)) {
            runs->second = run;
        }
    }
    return runs;
}

/// Runs that end closer together than a chart can show.
struct Endings {
    double latest = std::numeric_limits<double>::lowest();
    int lost = 0;
    int capped = 0;
};

/// In order of time. Binning spares a sort, which 100,000 runs would feel.
std::vector<Endings> endingsOf(const Batch& batch)
{
    const auto extremes = extremeRuns(batch);
    if (!extremes) {
        return {};
    }
    const double first = batch.value(extremes->first, 0);
    const double span = batch.value(extremes->second, 0) - first;
    std::vector<Endings> bins(survivalBins + 1);
    for (int run = 0; run < batch.size(); ++run) {
        if (const double time = batch.value(run, 0); std::isfinite(time)) {
            const double share = std::isnormal(span) ? (time - first) / span : 0;
            Endings& bin = bins[static_cast<std::size_t>(share * survivalBins)];
            bin.latest = std::max(bin.latest, time);
            ++(batch.capped[run] ? bin.capped : bin.lost);
        }
    }
    std::erase_if(bins, [](const Endings& bin) { return bin.lost + bin.capped == 0; });
    return bins;
}

/// The Kaplan-Meier estimate, in per cent.
std::vector<ChartPoint> survivalCurve(const Batch& batch)
{
    const std::vector<Endings> endings = endingsOf(batch);
    if (endings.empty()) {
        return {};
    }
    int watched = 0;
    for (const Endings& bin : endings) {
        watched += bin.lost + bin.capped;
    }
    double going = 100;
    std::vector<ChartPoint> points{{std::min(0.0, endings.front().latest), going}};
    for (const Endings& bin : endings) {
        going *= 1 - static_cast<double>(bin.lost) / watched;
        watched -= bin.lost + bin.capped;
        points.push_back({bin.latest, going});
        if (bin.capped > 0) {
            points.back().note = counted(bin.capped, "run") + " reached the cap here";
        }
    }
    return points;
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
std::vector<int> runsToDraw(const Batch& batch, int most, int watched)
{
    std::vector<int> runs(static_cast<std::size_t>(std::min(most, batch.size())));
    std::iota(runs.begin(), runs.end(), 0);
    const auto keep = [&](int run) {
        if (run >= 0 && run < batch.size() && std::ranges::find(runs, run) == runs.end()) {
            runs.push_back(run);
        }
    };
    if (const auto extremes = batch.size() > most ? extremeRuns(batch) : std::nullopt) {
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
    for (const int run : runsToDraw(batch, most, watchedHere ? watched->run : -1)) {
        cloud.points.push_back({.x = batch.value(run, 0),
                                .y = lane.heightOf(run),
                                .note = "Seed " + std::to_string(batch.seeds.at(run)),
                                .tag = tagOf({player, preset, run}),
                                .atLeast = batch.capped[run] != 0});
    }
    return cloud;
}

ChartSeries meansOf(const Comparison& comparison)
{
    ChartSeries means{"Mean", Mark::Markers};
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            const Summary& summary = comparison.outcomes[player][preset].summaries.front();
            ChartPoint point = pointFor(Lane(comparison, player, preset).middle, summary);
            std::swap(point.x, point.y);
            point.note = comparison.presets[preset].name + ", " + counted(summary.count, "seed");
            means.points.push_back(std::move(point));
        }
    }
    return means;
}

} // namespace

std::int64_t tagOf(const RunPlace& place)
{
    return std::int64_t{place.player} << 48 | std::int64_t{place.preset} << 32 | place.run;
}

RunPlace placeOf(std::int64_t tag)
{
    return {static_cast<int>(tag >> 48), static_cast<int>(tag >> 32 & 0xffff),
            static_cast<int>(tag & 0xffffffff)};
}

Chart survivalChart(const Comparison& comparison)
{
    const MetricInfo& headline = comparison.model.metrics.front();
    Chart chart{.title = headline.censored ? "Runs still going" : "Runs above each value",
                .x = axisFor(headline),
                .y = {.name = "Runs", .unit = "%", .min = 0, .max = 100},
                .legend = presetKeys(comparison)};
    if (!comparison.final) {
        chart.title += " (" + counted(comparison.seedCount(), "seed") + " so far)";
    }
    std::vector<ChartSeries> playerKeys;
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        const Dash dash = playerDash(player, comparison.players.size());
        playerKeys.push_back(dashKey(comparison.players[player].id, dash));
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            chart.series.push_back(
                {.name = outcomeName(comparison, player, preset),
                 .mark = Mark::Steps,
                 .colour = comparison.presets[preset].colour,
                 .dash = dash,
                 .points = survivalCurve(*comparison.outcomes[player][preset].batch)});
        }
    }
    // The dashes come first: the window explains the colours elsewhere too, should room run out.
    if (playerKeys.size() > 1) {
        chart.legend.insert(chart.legend.begin(), playerKeys.begin(), playerKeys.end());
    }
    return chart;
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

Chart seedChart(const Comparison& comparison, std::optional<RunPlace> watched)
{
    const int outcomes = static_cast<int>(comparison.players.size() * comparison.presets.size());
    const int most = std::clamp(dotsInAll / outcomes, fewestDots, mostDots);
    const int seeds = comparison.seedCount();
    Chart chart{.title = seeds > most ? roundedNumber(most) + " of " + counted(seeds, "seed")
                                      : "Every seed",
                .x = axisFor(comparison.model.metrics.front()),
                .y = {"Player"},
                .legend = presetKeys(comparison)};
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        chart.y.categories.push_back(comparison.players[player].id);
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            chart.series.push_back(cloudOf(comparison, player, preset, most, watched));
        }
    }
    chart.series.push_back(meansOf(comparison));
    chart.legend.push_back({"mean", Mark::Markers});
    addCapKey(chart);
    return chart;
}

} // namespace soundcheck
