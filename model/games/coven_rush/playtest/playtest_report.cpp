#include "model/games/coven_rush/playtest/playtest_report.h"

#include "model/base/text.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace soundcheck {
namespace {

constexpr std::size_t mostRunsTold = 12;
constexpr std::size_t mostPointsDrawn = 1500;
/// Over less than this, one lucky area decides the figure.
constexpr double shortRunMinutes = 10;
constexpr std::array runDashes{Dash::Solid, Dash::Dashed, Dash::Dotted, Dash::DashDot};

struct GaugeWords {
    const char* title;
    const char* axis;
    const char* unit;
};

const GaugeWords& wordsFor(Gauge gauge)
{
    static constexpr std::array<GaugeWords, gauges.size()> words{
        {{"Her party", "Fighting value", "F"},
         {"All sieges", "Fighting value", "F"},
         {"Soundsystems standing", "Standing", ""}}};
    return words.at(static_cast<std::size_t>(gauge));
}

Cell gapCell(const StudiedRun& studied)
{
    const std::optional<double> gap = studied.rules.waveGap;
    if (!gap) {
        return "unknown";
    }
    return {(studied.rules.intervalIsSpeed ? "about " : "") + roundedNumber(*gap), *gap};
}

/// A path made from plain chars would be read in the local code page on Windows.
std::string fileNameOf(const std::string& path)
{
    const std::u8string name =
        std::filesystem::path(std::u8string(path.begin(), path.end())).filename().u8string();
    return {name.begin(), name.end()};
}

std::string startText(const PlaytestRun& run)
{
    constexpr std::size_t toTheMinute = 16;
    std::string text = run.started.substr(0, toTheMinute);
    std::ranges::replace(text, 'T', ' ');
    return text;
}

std::string runFinding(const StudiedRun& studied, const PlaytestGroup& group)
{
    const Growth& growth = *studied.growth;
    std::vector<std::string> lines{fmt::format("{} gains {} F a minute (95%: {})", studied.name,
                                               roundedNumber(growth.mean),
                                               intervalText(growth.low, growth.high))};
    for (const PlaytestBands& bands : group.bands) {
        if (!bands.rungs.empty()) {
            lines.push_back(fmt::format("On the {} that is {}.", bands.comparison.model.name,
                                        placementText(growth, bands.rungs)));
        }
    }
    lines.push_back(fmt::format("Measured over {} minutes{}. After losses it is {} F a minute.",
                                roundedNumber(growth.minutes),
                                growth.minutes < shortRunMinutes ? ", too few to say much" : "",
                                signedNumber(growth.net)));
    return join(lines, "\n");
}

std::string spreadFinding(const PlaytestAnalysis& analysis)
{
    const std::vector<double> growths = analysis.humanGrowths();
    const double median = quantile(growths, 0.5);
    std::string text =
        fmt::format("{} by people gain {} to {} F a minute, with a median of {}",
                    counted(std::ssize(growths), "run"), roundedNumber(std::ranges::min(growths)),
                    roundedNumber(std::ranges::max(growths)), roundedNumber(median));
    const PlaytestBands& bands = analysis.groups.front().bands.front();
    if (!bands.rungs.empty()) {
        text += fmt::format("\nOn the {} the median is {}.", bands.comparison.model.name,
                            placeAmong(median, bands.rungs));
    }
    return text +
           fmt::format(
               "\nThe middle half gain {}. Luck is part of the spread: see each run's interval.",
               intervalText(quantile(growths, 0.25), quantile(growths, 0.75)));
}

ChartSeries lineOf(const StudiedRun& studied, Gauge gauge)
{
    const std::vector<PlaytestRun::Sample>& samples = studied.run.samples;
    ChartSeries line{studied.name, samples.size() > 1 ? Mark::Line : Mark::Markers};
    const std::size_t stride = samples.size() / mostPointsDrawn + 1;
    for (std::size_t at = 0; at < samples.size(); at += stride) {
        line.points.push_back({.x = samples[at].time / 60,
                               .y = valueOf(samples[at], gauge),
                               .note = fmt::format("wave {}", samples[at].wave)});
    }
    return line;
}

/// A player keeps one colour, whichever others are drawn.
int colourOf(const ModelDescription& model, const std::string& player)
{
    return static_cast<int>(std::ranges::find(model.players, player, &Player::id) -
                            model.players.begin());
}

std::string bandText(const Batch& batch, std::optional<int> series, double minute)
{
    std::vector<double> values;
    for (const RunDetail& detail : batch.details) {
        if (series && *series < std::ssize(detail.series)) {
            const Series& run = detail.series[*series];
            const auto at = std::lround((minute - run.start) / run.step);
            if (at >= 0 && at < std::ssize(run.values)) {
                values.push_back(run.values[at]);
            }
        }
    }
    if (values.empty()) {
        return series ? "all lost by then" : "";
    }
    return fmt::format("{} ({})", roundedNumber(quantile(values, 0.5)),
                       intervalText(quantile(values, 0.1), quantile(values, 0.9)));
}

/// At the last moment that all the group's runs reached.
Table standingTable(const PlaytestAnalysis& analysis, const PlaytestGroup& group,
                    const Comparison& bands)
{
    double minute = analysis.runs[group.runs.front()].run.minutes();
    for (const int index : group.runs) {
        minute = std::min(minute, analysis.runs[index].run.minutes());
    }
    Table table{fmt::format("At {}, with each player's median (10th to 90th percentile)",
                            clockTime(minute * 60)),
                {"Who", "Party F", "Sieges' F", "Standing"}};
    for (const int index : group.runs) {
        const StudiedRun& studied = analysis.runs[index];
        const auto sample = std::ranges::lower_bound(studied.run.samples, minute * 60 - 0.5, {},
                                                     &PlaytestRun::Sample::time);
        std::vector<Cell>& row = table.rows.emplace_back(1, studied.name);
        for (const Gauge gauge : gauges) {
            row.emplace_back(roundedNumber(valueOf(*sample, gauge)));
        }
    }
    for (std::size_t player = 0; player < bands.players.size(); ++player) {
        std::vector<Cell>& row = table.rows.emplace_back(1, bands.players[player].play);
        for (const Gauge gauge : gauges) {
            row.emplace_back(bandText(*bands.outcomes[player].front().batch,
                                      seriesFor(bands.model, gauge), minute));
        }
    }
    return table;
}

Section bandSection(const PlaytestAnalysis& analysis, const PlaytestGroup& group,
                    const PlaytestBands& bands)
{
    Section section{fmt::format("Beside the {}, with {} s between waves",
                                bands.comparison.model.name, roundedNumber(group.waveGap)),
                    {standingTable(analysis, group, bands.comparison)}};
    for (const Gauge gauge : gauges) {
        section.blocks.emplace_back(playtestChart(analysis, group, bands, gauge));
    }
    return section;
}

} // namespace

Table playtestTable(const std::vector<StudiedRun>& runs)
{
    Table table{"Runs",
                {"Run", "Started (UTC)", "Seed", "Minutes", "Waves", "Gap (s)", "F a minute", "95%",
                 "Build"}};
    const bool severalFiles = std::ranges::any_of(
        runs, [&](const StudiedRun& studied) { return studied.run.file != runs.front().run.file; });
    if (severalFiles) {
        table.columns.emplace_back("Log");
    }
    for (const StudiedRun& studied : runs) {
        const PlaytestRun& run = studied.run;
        const std::optional<Growth>& growth = studied.growth;
        table.rows.push_back({studied.name,
                              startText(run),
                              {std::to_string(run.seed), static_cast<double>(run.seed)},
                              figureCell(run.minutes()),
                              figureCell(run.samples.empty() ? 0 : run.samples.back().wave),
                              gapCell(studied),
                              growth ? figureCell(growth->mean) : Cell(),
                              growth ? intervalText(growth->low, growth->high) : "",
                              oneLine(run.build)});
        if (severalFiles) {
            table.rows.back().emplace_back(fileNameOf(run.file));
        }
    }
    return table;
}

std::vector<std::string> playtestFindings(const PlaytestAnalysis& analysis)
{
    std::vector<std::string> findings;
    if (analysis.humanGrowths().size() > 1) {
        findings.push_back(spreadFinding(analysis));
    }
    for (const PlaytestGroup& group : analysis.groups) {
        for (const int index : group.runs) {
            if (analysis.runs[index].growth && findings.size() < mostRunsTold) {
                findings.push_back(runFinding(analysis.runs[index], group));
            }
        }
    }
    if (findings.empty()) {
        findings.emplace_back("No run has the two samples that it takes to measure growth");
    }
    return findings;
}

std::vector<std::string> playtestCaveats(const PlaytestAnalysis& analysis)
{
    std::vector<std::string> caveats = analysis.preset.warnings;
    std::map<std::string, std::vector<std::string>> runsByNote;
    bool anyHuman = false;
    for (const StudiedRun& studied : analysis.runs) {
        anyHuman = anyHuman || studied.run.bot.empty();
        for (const std::string& note : studied.rules.notes) {
            runsByNote[note].push_back(studied.name);
        }
        if (!studied.run.bot.empty()) {
            runsByNote
                [fmt::format(
                     "It was played by the bot {}, and is left out of the spread of real players.",
                     inQuotes(studied.run.bot))]
                    .push_back(studied.name);
        }
    }
    if (anyHuman) {
        caveats.push_back(fmt::format("The rules that were played are unknown, as a log does not "
                                      "record its tuning. The bands "
                                      "assume those of {}, at the log's wave gap.",
                                      analysis.preset.name));
    }
    for (const auto& [note, names] : runsByNote) {
        caveats.push_back(fmt::format(
            "{}: {}",
            names.size() > mostRunsTold ? counted(std::ssize(names), "run") : listInWords(names),
            note));
    }
    return caveats;
}

Chart playtestChart(const PlaytestAnalysis& analysis, const PlaytestGroup& group,
                    const PlaytestBands& bands, Gauge gauge)
{
    const Comparison& played = bands.comparison;
    const GaugeWords& words = wordsFor(gauge);
    Chart chart{.title = words.title,
                .x = {"Time", "minutes"},
                .y = {.name = words.axis, .unit = words.unit, .min = 0}};
    const bool fewRuns = group.runs.size() <= runDashes.size();
    std::vector<ChartSeries> lines;
    for (const int index : group.runs) {
        ChartSeries line = lineOf(analysis.runs[index], gauge);
        if (fewRuns) {
            line.dash = runDashes.at(lines.size());
            chart.legend.push_back(dashKey(line.name, line.dash));
        }
        lines.push_back(std::move(line));
    }
    if (!fewRuns) {
        chart.legend.push_back(dashKey(counted(std::ssize(lines), "logged run"), Dash::Solid));
    }
    const std::optional<int> series = seriesFor(played.model, gauge);
    for (int player = 0; series && player < std::ssize(played.players); ++player) {
        ChartSeries band = std::move(seriesChart(played, player, *series).series.front());
        band.name = played.players[player].id;
        band.colour = colourOf(played.model, band.name);
        chart.legend.push_back(colourKey(band.name, band.colour));
        chart.series.push_back(std::move(band));
    }
    chart.legend.push_back({.name = "median, 10th–90th", .mark = Mark::Bars, .faint = true});
    // Last, so that they are drawn over the bands.
    std::ranges::move(lines, std::back_inserter(chart.series));
    return chart;
}

Chart growthChart(const PlaytestAnalysis& analysis, const PlaytestBands& bands)
{
    Chart chart{.title = "Growth, with 95% intervals",
                .x = {.name = "Growth", .unit = "F a minute", .min = 0},
                .y = {"Player"},
                .legend = {{"logged run", Mark::Markers}}};
    const auto addRow = [&](const std::string& name, int colour, ChartPoint point) {
        point.y = static_cast<double>(chart.y.categories.size());
        chart.y.categories.push_back(name);
        chart.series.push_back(
            {.name = name, .mark = Mark::Markers, .colour = colour, .points = {std::move(point)}});
    };
    for (const Rung& rung : bands.rungs) {
        addRow(rung.id, colourOf(bands.comparison.model, rung.id), {rung.growth});
    }
    for (const StudiedRun& studied : analysis.runs) {
        if (const std::optional<Growth>& growth = studied.growth) {
            addRow(studied.name, neutralColour,
                   {.x = growth->mean, .low = growth->low, .high = growth->high});
        }
    }
    return chart;
}

Report playtestReport(const PlaytestAnalysis& analysis)
{
    Table runs = playtestTable(analysis.runs);
    Report report{.title = "Playtests beside the models",
                  .findings = playtestFindings(analysis),
                  .sheets = {runs}};
    report.sections.push_back({std::exchange(runs.title, {}), {}});
    report.sections.back().blocks.emplace_back(std::move(runs));
    if (!analysis.groups.empty()) {
        report.sections.back().blocks.emplace_back(
            growthChart(analysis, analysis.groups.front().bands.front()));
    }
    for (const PlaytestGroup& group : analysis.groups) {
        for (const PlaytestBands& bands : group.bands) {
            report.sections.push_back(bandSection(analysis, group, bands));
        }
    }
    report.sections.push_back({"Caveats", {Bullets{playtestCaveats(analysis)}}});
    return report;
}

} // namespace soundcheck
