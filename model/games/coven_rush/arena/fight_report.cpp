#include "model/games/coven_rush/arena/fight_report.h"

#include "model/base/text.h"
#include "model/games/coven_rush/arena/setup_options.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "model/lab/watching/seed_picks.h"
#include "model/report/chart_parts.h"
#include "model/report/comparison_charts.h"
#include "model/report/comparison_tables.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace soundcheck::arena {
namespace {

constexpr int mostDots = 500;
constexpr int mostPanels = 4;

/// A fight that has ended keeps its last value, so the curve ends at the mean result.
std::vector<ChartPoint> meanCurve(const Batch& batch, Curve curve)
{
    std::vector<const Series*> all;
    const Series* longest = nullptr;
    for (const RunDetail& detail : batch.details) {
        if (!detail.series.empty()) {
            all.push_back(&detail.series[curve]);
            if (longest == nullptr || all.back()->values.size() > longest->values.size()) {
                longest = all.back();
            }
        }
    }
    std::vector<ChartPoint> points;
    std::vector<double> values(all.size());
    for (std::size_t index = 0; longest != nullptr && index < longest->values.size(); ++index) {
        std::ranges::transform(all, values.begin(), [index](const Series* series) {
            return series->values[std::min(index, series->values.size() - 1)];
        });
        const Summary summary = summarise(values);
        points.push_back({60 * longest->xAt(index), summary.mean, summary.low, summary.high});
    }
    return points;
}

/// The first moment with the most attacks in the air.
double thickOfFight(const Replay& replay)
{
    constexpr int looks = 60;
    std::int64_t best = 0;
    std::size_t most = 0;
    for (int look = 1; look < looks; ++look) {
        const std::int64_t index = replay.lastFrame() * look / looks;
        const CloseUp closeUp = forestOf(replay).forestFrame(index).closeUp;
        if (const std::size_t count = closeUp.threats.size() + closeUp.letters.size();
            count > most) {
            most = count;
            best = index;
        }
    }
    return static_cast<double>(best) * replay.frameTime();
}

std::vector<std::string> findingsOf(const Fights& fights)
{
    std::vector<std::string> findings;
    for (int preset = 1; preset < fights.presetCount(); ++preset) {
        const Finding finding = findingFor(fights, preset);
        std::vector<std::string> lines{finding.headlineText() + ".", finding.detail};
        lines.insert(lines.end(), finding.notes.begin(), finding.notes.end());
        findings.push_back(join(lines, "\n"));
    }
    for (int preset = 0; preset < fights.presetCount(); ++preset) {
        findings.push_back(fmt::format("Under {}, {}.", fights.comparison.presets[preset].name,
                                       accountOf(fights, preset)));
    }
    return findings;
}

std::string reproduction(const Fights& fights)
{
    const Comparison& comparison = fights.comparison;
    const std::string command = "arena \\\n  " + join(optionsFor(fights.setup()), " \\\n  ");
    return commandScript(command, comparison.model, comparison.presets, comparison.scenario);
}

} // namespace

Table resultsTable(const Fights& fights)
{
    constexpr int playerColumn = 1;
    Table table = soundcheck::resultsTable(fights.comparison);
    table.columns.erase(table.columns.begin() + playerColumn);
    for (std::vector<Cell>& row : table.rows) {
        row.erase(row.begin() + playerColumn);
    }
    return table;
}

Table lanchesterTable(const Fights& fights)
{
    Table table{"The party's lead beside Lanchester's prediction",
                {"Preset", "Party (F)", "Enemies (F)", "Predicted", "Played", "95% interval",
                 "Played less predicted"}};
    const auto signedCell = [](double value) { return Cell(signedNumber(value), value); };
    for (int preset = 0; preset < fights.presetCount(); ++preset) {
        const Prediction& prediction = fights.predictions[preset];
        const Summary& played = fights.summary(preset, Margin);
        table.rows.push_back({fights.comparison.presets[preset].name,
                              measuredCell(prediction.party), measuredCell(prediction.enemies),
                              signedCell(prediction.margin()), signedCell(played.mean),
                              intervalText(played.low, played.high),
                              signedCell(played.mean - prediction.margin())});
    }
    return table;
}

Table fightsTable(const Fights& fights)
{
    const std::vector<MetricInfo>& metrics = fights.comparison.model.metrics;
    const int measured = fights.measuredCount();
    Table table{"Fights", {"preset", "seed", "ending"}};
    std::transform(metrics.begin(), metrics.begin() + measured, std::back_inserter(table.columns),
                   std::mem_fn(&MetricInfo::id));
    for (int preset = 0; preset < fights.presetCount(); ++preset) {
        const Batch& batch = *fights.outcome(preset).batch;
        for (int run = 0; run < batch.size(); ++run) {
            std::vector<Cell>& row = table.rows.emplace_back();
            row = {fights.comparison.presets[preset].name, std::to_string(batch.seeds.at(run)),
                   std::string(nameOf(fights.resultOf(preset, run)))};
            for (int metric = 0; metric < measured; ++metric) {
                const double value = batch.value(run, metric);
                row.emplace_back(std::isnan(value) ? "" : roundedNumber(value), value);
            }
        }
    }
    return table;
}

Chart courseChart(const Fights& fights)
{
    struct Line {
        Curve curve;
        std::string name;
        Dash dash;
    };
    Chart chart{.title = "Fighting value", .x = {"Time", "s"}, .y = {"Mean", "F"}};
    std::vector<Line> lines{{PartyCurve, "party", Dash::Solid},
                            {EnemyCurve, "enemies", Dash::Dashed}};
    if (!partyFights(fights.setup())) {
        chart.title = "Hits taken";
        chart.y = {"Mean so far"};
        lines = {{HitCurve, "hits", Dash::Solid}};
        if (fights.setup().invites) {
            chart.title = "Hits and invitations";
            lines.push_back({InvitedCurve, "invited", Dash::Dashed});
        }
    }
    chart.y.min = 0;
    for (const Line& line : lines) {
        chart.legend.push_back(dashKey(line.name, line.dash));
    }
    for (int index = 0; index < fights.presetCount(); ++index) {
        const Preset& preset = fights.comparison.presets[index];
        chart.legend.push_back(colourKey(preset.name, preset.colour));
        for (const Line& line : lines) {
            chart.series.push_back({.name = fmt::format("{}: {}", preset.name, line.name),
                                    .colour = preset.colour,
                                    .dash = line.dash,
                                    .points = meanCurve(*fights.outcome(index).batch, line.curve)});
        }
    }
    return chart;
}

Chart seedChart(const Fights& fights)
{
    const MetricInfo& headline = fights.comparison.model.metrics.front();
    const int shown = std::min(fights.comparison.seedCount(), mostDots);
    Chart chart{.title = shown < fights.comparison.seedCount()
                             ? "The first " + counted(shown, "seed")
                             : "Every seed",
                .x = axisFor(headline)};
    ChartSeries means{"mean", Mark::Markers};
    ChartSeries predicted{"Lanchester", Mark::Markers, enemyColour};
    for (int index = 0; index < fights.presetCount(); ++index) {
        const Preset& preset = fights.comparison.presets[index];
        const Batch& batch = *fights.outcome(index).batch;
        chart.y.categories.push_back(preset.name);
        ChartSeries dots{
            .name = preset.name, .mark = Mark::Dots, .colour = preset.colour, .inLegend = false};
        for (int run = 0; run < shown; ++run) {
            const Seed seed = batch.seeds.at(run);
            dots.points.push_back(
                {.x = batch.value(run, 0),
                 .y = index + Draw(seed, Purpose::Arena).between(-0.3, 0.3),
                 .note = fmt::format("Seed {}\n{}", seed, endingText(fights.resultOf(index, run))),
                 .tag = tagOf({0, index, run})});
        }
        chart.series.push_back(std::move(dots));
        const Summary& summary = fights.outcome(index).summaries.front();
        means.points.push_back({summary.mean, 1.0 * index, summary.low, summary.high});
        predicted.points.push_back({fights.predictions[index].margin(), 1.0 * index});
    }
    chart.series.push_back(std::move(means));
    if (headline.id == fightMetrics()[Margin].info.id) {
        chart.series.push_back(std::move(predicted));
    }
    return chart;
}

MapPicture pictureOf(const FightRequest& request, Seed seed, std::optional<double> seconds,
                     const std::stop_token& stop)
{
    MapPicture picture;
    for (int index = 0; index < std::min<int>(request.presets.size(), mostPanels); ++index) {
        const RunSpec spec = specOf(request, index, seed);
        const std::shared_ptr<const Replay> replay = arenaModel(*request.game).open(spec, stop);
        if (!seconds) {
            seconds = thickOfFight(*replay);
        }
        const Preset& preset = request.presets[index];
        picture.panels.push_back({preset.name, preset.colour, replay->frameAt(*seconds),
                                  lookOf(arenaModel(*request.game).describe(), spec.knobs)});
    }
    picture.caption = fmt::format("Seed {}, {} s into the fight", seed, fixedNumber(*seconds, 1));
    return picture;
}

Report briefReport(const Fights& fights)
{
    Section results{"Results"};
    if (partyFights(fights.setup())) {
        results.blocks.emplace_back(lanchesterTable(fights));
    }
    Table metrics = resultsTable(fights);
    metrics.title = "Over " + counted(fights.comparison.seedCount(), "seed");
    results.blocks.emplace_back(std::move(metrics));
    Report report{"Arena: " + titleOf(fights.setup()),
                  findingsOf(fights),
                  {{"The set-up", {Paragraph{inWords(fights.setup())}}}, std::move(results)}};
    addFailures(report, failuresOf(fights.comparison));
    return report;
}

Report fullReport(const Fights& fights, const std::stop_token& stop)
{
    const Comparison& comparison = fights.comparison;
    Report report = briefReport(fights);
    if (const Table changes = changesTable(comparison); !changes.rows.empty()) {
        report.sections.front().blocks.emplace_back(changes);
    }
    const FightRequest request{comparison.model.game, fights.setup(), comparison.presets,
                               comparison.scenario.overrides};
    const Seed typical = pickSeed(comparison, 0, fights.presetCount() - 1, SeedPick::Typical);
    report.sections.push_back(
        {"The fight",
         {pictureOf(request, typical, {}, stop), courseChart(fights), seedChart(fights)}});

    Bullets caveats{comparison.warnings};
    std::ranges::copy(comparison.model.caveats, std::back_inserter(caveats.items));
    report.sections.push_back({"Caveats", {std::move(caveats)}});
    report.sections.push_back({"To reproduce", {Command{forAnySystem(reproduction(fights))}}});
    report.sheets = {resultsTable(fights), fightsTable(fights)};
    return report;
}

} // namespace soundcheck::arena
