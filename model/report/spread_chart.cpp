#include "model/base/text.h"
#include "model/lab/wording.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

namespace soundcheck {
namespace {

constexpr int survivalBins = 400;
constexpr std::size_t mostStackedValues = 7;

struct ValueSpan {
    double least = missing;
    double most = missing;

    void include(const std::vector<double>& values)
    {
        for (const double value : values) {
            if (std::isfinite(value)) {
                least = std::fmin(least, value);
                most = std::fmax(most, value);
            }
        }
    }
};

/// Runs that end closer together than a chart can show.
struct Endings {
    double latest = std::numeric_limits<double>::lowest();
    int ended = 0;
    int capped = 0;
};

/// In order of time. Binning spares a sort, which 100,000 runs would feel.
std::vector<Endings> endingsOf(const Batch& batch, const std::vector<double>& times, bool censored)
{
    ValueSpan all;
    all.include(times);
    const double span = all.most - all.least;
    std::vector<Endings> bins(survivalBins + 1);
    for (int run = 0; run < batch.size(); ++run) {
        if (const double time = times[run]; std::isfinite(time)) {
            const double share = std::isnormal(span) ? (time - all.least) / span : 0;
            Endings& bin = bins[static_cast<std::size_t>(share * survivalBins)];
            bin.latest = std::max(bin.latest, time);
            ++(censored && batch.capped[run] != 0 ? bin.capped : bin.ended);
        }
    }
    std::erase_if(bins, [](const Endings& bin) { return bin.ended + bin.capped == 0; });
    return bins;
}

/// The Kaplan-Meier estimate, in per cent. A run in which the time never came is always going.
std::vector<ChartPoint> survivalCurve(const Batch& batch, int metric, bool censored)
{
    const std::vector<Endings> endings = endingsOf(batch, batch.column(metric), censored);
    if (endings.empty()) {
        return {};
    }
    int watched = batch.size() - static_cast<int>(batch.failures.size());
    double going = 100;
    std::vector<ChartPoint> points{{std::min(0.0, endings.front().latest), going}};
    for (const Endings& bin : endings) {
        going *= 1 - static_cast<double>(bin.ended) / watched;
        watched -= bin.ended + bin.capped;
        points.push_back({bin.latest, going});
        if (bin.capped > 0) {
            points.back().note = counted(bin.capped, "run") + " reached the cap here";
        }
    }
    return points;
}

/// Bins of equal width, the same for every outcome.
struct Bins {
    double first = 0;
    double width = 1;
    int count = 1;
};

Bins binsFor(const Comparison& comparison, int metric)
{
    ValueSpan all;
    bool isWhole = true;
    for (const Outcome& outcome : std::views::join(comparison.outcomes)) {
        const std::vector<double> values = outcome.batch->column(metric);
        all.include(values);
        isWhole = isWhole && std::ranges::all_of(values, [](double value) {
                      return std::isnan(value) || value == std::round(value);
                  });
    }
    const double span = all.most - all.least;
    if (!std::isnormal(span)) {
        return {std::isnan(all.least) ? 0 : all.least - 0.5};
    }
    const double wanted =
        std::clamp(std::round(1.5 * std::sqrt(comparison.seedCount())), 6.0, 30.0);
    // Whole numbers sit in the middle of whole bins, or some bins would hold more of them.
    const double width = isWhole ? std::ceil((span + 1) / wanted) : span / wanted;
    const double first = isWhole ? all.least - 0.5 : all.least;
    return {first, width, static_cast<int>(isWhole ? std::ceil((span + 1) / width) : wanted)};
}

std::vector<ChartPoint> histogramOf(const Batch& batch, int metric, const Bins& bins)
{
    std::vector<ChartPoint> points;
    for (int edge = -1; edge <= bins.count; ++edge) {
        points.push_back({bins.first + std::max(0, edge) * bins.width, 0});
    }
    for (const double value : batch.column(metric)) {
        if (std::isfinite(value)) {
            const int bin = static_cast<int>((value - bins.first) / bins.width);
            points[1 + std::clamp(bin, 0, bins.count - 1)].y += 100.0 / batch.size();
        }
    }
    return points;
}

/// A stepped line for each outcome, in its preset's colour and its player's dash.
Chart curvesChart(const Comparison& comparison, int metric)
{
    const MetricInfo& info = comparison.model.metrics[metric];
    const bool isSurvival = info.kind == MetricKind::Duration;
    Chart chart{.title = "How the runs spread",
                .x = axisFor(info),
                .y = {.name = "Runs", .unit = "%", .min = 0},
                .legend = presetKeys(comparison)};
    if (isSurvival) {
        chart.title = info.censored ? "Runs still going" : "Runs in which it is yet to come";
        chart.y.max = 100;
    }
    const Bins bins = isSurvival ? Bins() : binsFor(comparison, metric);
    std::vector<ChartSeries> playerKeys;
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        const Dash dash = playerDash(player, comparison.players.size());
        playerKeys.push_back(dashKey(comparison.players[player].id, dash));
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            const Batch& batch = *comparison.outcomes[player][preset].batch;
            chart.series.push_back({.name = outcomeName(comparison, player, preset),
                                    .mark = Mark::Steps,
                                    .colour = comparison.presets[preset].colour,
                                    .dash = dash,
                                    .points = isSurvival
                                                  ? survivalCurve(batch, metric, info.censored)
                                                  : histogramOf(batch, metric, bins)});
        }
    }
    // The dashes come first: the window explains the colours elsewhere too, should room run out.
    if (playerKeys.size() > 1) {
        chart.legend.insert(chart.legend.begin(), playerKeys.begin(), playerKeys.end());
    }
    return chart;
}

Chart rateChart(const Comparison& comparison, int metric)
{
    Chart chart{.title = comparison.labelOf(metric) + ", with 95% intervals",
                .x = {.name = "Runs", .unit = "%", .min = 0},
                .y = {"Player"},
                .legend = presetKeys(comparison)};
    for (const Preset& preset : comparison.presets) {
        chart.series.push_back({preset.name, Mark::Bars, preset.colour});
    }
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        chart.y.categories.push_back(comparison.players[player].id);
        for (std::size_t preset = 0; preset < comparison.presets.size(); ++preset) {
            ChartPoint bar =
                pointFor(player, comparison.outcomes[player][preset].summaries[metric]);
            std::swap(bar.x, bar.y);
            chart.series[preset].points.push_back(std::move(bar));
        }
    }
    return chart;
}

/// Adds one outcome's row. What is left after the values drawn is "other".
void stackShares(Chart& chart, const std::vector<CategoryShare>& shares, std::size_t drawn)
{
    const double row = static_cast<double>(chart.y.categories.size()) - 1;
    double start = 0;
    for (std::size_t value = 0; value < chart.series.size(); ++value) {
        const double end = value < drawn ? start + pointFor(0, shares[value].summary).y : 100;
        chart.series[value].points.push_back(
            {.x = end,
             .y = row,
             .note = value < drawn ? "95%: " + intervalText(shares[value].summary) : "",
             .start = start});
        start = end;
    }
}

Chart categoryChart(const Comparison& comparison, int metric)
{
    Chart chart{.title = axisFor(comparison.model.metrics[metric]).name,
                .x = {.name = "Runs", .unit = "%", .min = 0, .max = 100},
                .y = {"Preset"},
                .stacked = true};
    const std::vector<CategoryShare>& values =
        comparison.outcomes.front().front().shares.at(metric);
    const std::size_t drawn = std::min(values.size(), mostStackedValues);
    // The presets' own colours come last, since they mean presets in every other chart.
    std::array<int, mostStackedValues + 1> colours{};
    std::iota(colours.begin(), colours.end(), 0);
    std::ranges::stable_partition(colours, [&](int colour) {
        return std::ranges::count(comparison.presets, colour, &Preset::colour) == 0;
    });
    for (std::size_t value = 0; value < drawn; ++value) {
        chart.series.push_back({values[value].value, Mark::Bars, colours.at(value)});
    }
    if (values.size() > drawn) {
        chart.series.push_back({"other", Mark::Bars});
    }
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        for (int preset = 0; preset < std::ssize(comparison.presets); ++preset) {
            chart.y.categories.push_back(comparison.players.size() > 1
                                             ? outcomeName(comparison, player, preset)
                                             : comparison.presets[preset].name);
            stackShares(chart, comparison.outcomes[player][preset].shares.at(metric), drawn);
        }
    }
    return chart;
}

} // namespace

Chart spreadChart(const Comparison& comparison, int metric)
{
    const MetricKind kind = comparison.model.metrics[metric].kind;
    Chart chart = kind == MetricKind::Category ? categoryChart(comparison, metric)
                  : kind == MetricKind::Rate   ? rateChart(comparison, metric)
                                               : curvesChart(comparison, metric);
    if (!comparison.final) {
        chart.title += " (" + counted(comparison.seedCount(), "seed") + " so far)";
    }
    return chart;
}

} // namespace soundcheck
