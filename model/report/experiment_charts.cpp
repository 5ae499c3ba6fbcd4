#include "model/report/experiment_charts.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/wording.h"
#include "model/report/chart_parts.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t mostChangesNamed = 14;

/// From the origin through the baseline's middle, for as far as it stays among the curves.
std::optional<ChartSeries> proportionalLine(const SkillSpread& spread, const Chart& chart)
{
    const std::vector<ChartPoint>& baseline = chart.series.front().points;
    std::optional<int> anchor = spread.halfOf(static_cast<int>(baseline.size()) - 1);
    while (anchor && baseline[*anchor].atLeast && spread.halfOf(*anchor)) {
        anchor = spread.halfOf(*anchor);
    }
    if (!anchor || !(baseline[*anchor].y > 0)) {
        return std::nullopt;
    }
    double highest = 0;
    for (const ChartSeries& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            highest = std::fmax(highest, point.y);
        }
    }
    const double slope = baseline[*anchor].y / baseline[*anchor].x;
    const double end = std::min(spread.ladder.back(), highest / slope);
    return ChartSeries{.name = "twice the skill, twice as long",
                       .dash = Dash::Dashed,
                       .faint = true,
                       .points = {{0, 0}, {end, slope * end}}};
}

std::string stepNote(const Versions& versions, int preset)
{
    const auto before = versions.predecessor(preset);
    if (!before) {
        return "The first version";
    }
    const std::vector<std::string> changes =
        cutShort(versions.changes(preset), mostChangesNamed, "other knob", "and ");
    if (changes.empty()) {
        return "No knob differs from " + versions.presets[*before].name;
    }
    return "Changed since " + versions.presets[*before].name + ":\n" + join(changes, "\n");
}

/// Colours belong to presets, so the players are told apart by their dashes.
ChartSeries playerLine(const Versions& versions, int player)
{
    return {.name = versions.players[player].id,
            .dash = playerDash(player, versions.players.size())};
}

/// A line through the versions, and a point for each of the designer's presets, which follow none.
void addPlayer(Chart& chart, const Versions& versions, int player, int metric,
               const std::vector<std::string>& notes)
{
    ChartSeries line = playerLine(versions, player);
    chart.legend.push_back(line);
    for (int preset = 0; preset < std::ssize(versions.presets); ++preset) {
        ChartPoint point = pointFor(preset, versions.summary(player, preset, metric));
        point.note = notes[preset];
        if (preset < versions.versionCount) {
            line.points.push_back(std::move(point));
        } else {
            chart.series.push_back({.name = line.name,
                                    .colour = versions.presets[preset].colour,
                                    .points = {std::move(point)}});
        }
    }
    chart.series.push_back(std::move(line));
}

void addPublished(Chart& chart, const Versions& versions, const std::vector<std::string>& notes)
{
    // Just to the right of ours, so that neither hides the other.
    constexpr double nudge = 0.16;
    const PublishedCurves& published = *versions.published;
    for (int player = 0; player < std::ssize(published.players); ++player) {
        const auto ours =
            std::ranges::find(versions.players, published.players[player].id, &Player::id);
        ChartSeries series =
            playerLine(versions, static_cast<int>(ours - versions.players.begin()));
        series.name += ", published (" + counted(published.seeds, "seed") + ")";
        series.mark = Mark::Markers;
        for (const PublishedPoint& point : published.points) {
            if (const auto version = versions.findVersion(point.version);
                version && point.player == player) {
                series.points.push_back({.x = *version + nudge,
                                         .y = point.value,
                                         .note = notes[*version],
                                         .atLeast = point.atLeast});
            }
        }
        chart.series.push_back(std::move(series));
    }
    chart.legend.push_back({"published", Mark::Markers});
}

} // namespace

Chart skillSpreadChart(const SkillSpread& spread, int metric)
{
    Chart chart{
        .title = "Survival by skill",
        .x = {.name = spread.dial().label, .unit = spread.dial().unit, .rungs = spread.ladder},
        .y = axisFor(spread.model.metrics.at(metric))};
    for (int preset = 0; preset < std::ssize(spread.presets); ++preset) {
        ChartSeries line{.name = spread.presets[preset].name,
                         .colour = spread.presets[preset].colour};
        chart.legend.push_back(colourKey(line.name, line.colour));
        for (int rung = 0; rung < std::ssize(spread.ladder); ++rung) {
            const Batch& batch = *spread.batches[preset][rung];
            line.points.push_back(
                pointFor(spread.ladder[rung], spread.summary(preset, rung, metric)));
            line.points.back().note = counted(batch.size(), "seed") + ", " +
                                      roundedNumber(batch.cappedCount()) + " capped";
        }
        chart.series.push_back(std::move(line));
    }
    if (const auto line = chart.series.empty() ? std::nullopt : proportionalLine(spread, chart)) {
        chart.series.push_back(*line);
        chart.legend.push_back(*line);
    }
    addCapKey(chart);
    return chart;
}

Chart versionsChart(const Versions& versions, int metric)
{
    const MetricInfo& info = versions.model.metrics.at(metric);
    Chart chart{.x = {"Version of the rules"}, .y = axisFor(info)};
    chart.title = chart.y.name + " by version";
    std::vector<std::string> notes;
    for (int preset = 0; preset < std::ssize(versions.presets); ++preset) {
        const std::string& name = versions.presets[preset].name;
        const bool edited = preset >= versions.versionCount && versions.findVersion(name);
        chart.x.categories.push_back(edited ? name + " (edited)" : name);
        notes.push_back(stepNote(versions, preset));
    }
    for (int player = 0; player < std::ssize(versions.players); ++player) {
        addPlayer(chart, versions, player, metric, notes);
    }
    if (versions.underPublishedScenario() && versions.published->metric == info.id) {
        addPublished(chart, versions, notes);
    }
    addCapKey(chart);
    return chart;
}

Chart modelAgreementChart(const ModelAgreement& agreement)
{
    const Comparison& first = agreement.comparisons.front();
    const MetricInfo& headline = first.headlineInfo();
    Chart chart{.title = "Difference from " + first.presets.front().name,
                .x = {"Change in " + lowerCase(axisFor(headline).name), headline.unit},
                .y = {"Model and player"}};
    for (int preset = 1; preset < std::ssize(first.presets); ++preset) {
        chart.series.push_back(
            {first.presets[preset].name, Mark::Bars, first.presets[preset].colour});
    }
    for (const Comparison& comparison : agreement.comparisons) {
        for (int player = 0; player < std::ssize(comparison.players); ++player) {
            const auto row = static_cast<double>(chart.y.categories.size());
            chart.y.categories.push_back(modelTitle(comparison.model) + ", " +
                                         comparison.players[player].id);
            for (int preset = 1; preset < std::ssize(first.presets); ++preset) {
                const Difference& change =
                    comparison.outcomes[player][preset].differences[comparison.headline];
                chart.series[preset - 1].points.push_back(
                    {change.mean, row, change.low, change.high, capitalised(verdictText(change))});
            }
        }
    }
    return chart;
}

} // namespace soundcheck
