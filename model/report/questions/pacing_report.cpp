#include "model/report/questions/pacing_report.h"

#include "model/base/text.h"
#include "model/knobs/curve.h"
#include "model/lab/experiments/knob_range.h"
#include "model/lab/wording.h"
#include "model/report/cells.h"
#include "model/report/chart_parts.h"
#include "model/report/column_names.h"
#include "model/report/questions/question_parts.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::vector<std::pair<int, int>> runsOfWaves(const std::vector<int>& waves)
{
    std::vector<std::pair<int, int>> runs;
    for (const int wave : waves) {
        if (runs.empty() || runs.back().second + 1 != wave) {
            runs.emplace_back(wave, wave);
        }
        runs.back().second = wave;
    }
    return runs;
}

std::optional<std::size_t> quietMeasure(const Pacing& pacing)
{
    const auto found =
        std::ranges::find(pacing.measures, WaveMeasure::Part::Quiet, &WaveMeasure::part);
    return found == pacing.measures.end()
               ? std::nullopt
               : std::optional<std::size_t>(found - pacing.measures.begin());
}

std::string noDragInWords(const Pacing& pacing, const PacingTrack& track, std::size_t quiet)
{
    const std::string none =
        pacing.stretch > 0 ? "no stretch clearly drags" : "no wave clearly drags";
    int quietest = -1;
    double most = 0;
    for (int wave = pacing.stretch > 0 ? 0 : 1; wave < std::ssize(track.waves); ++wave) {
        const double share = track.waves[wave].figures[quiet].summary.mean;
        if (2 * track.waves[wave].runs >= track.runs && share > most) {
            quietest = wave;
            most = share;
        }
    }
    return quietest < 0 ? none + "."
                        : fmt::format("{}: the quietest is {}, at {:.0f}%.", none,
                                      wavesInWords(pacing, quietest, quietest), most);
}

std::string dragsInWords(const Pacing& pacing, const PacingTrack& track)
{
    const std::optional<std::size_t> quiet = quietMeasure(pacing);
    if (!quiet) {
        return "there are no events to tell whether it drags.";
    }
    if (track.drags.empty()) {
        return noDragInWords(pacing, track, *quiet);
    }
    std::vector<std::string> parts;
    for (const auto& [first, last] : runsOfWaves(track.drags)) {
        parts.push_back(wavesInWords(pacing, first, last));
    }
    const bool isOne = track.drags.size() == 1 && pacing.stretch == 0;
    return fmt::format("{} {}: over half of {} is quiet, with no setback.", listInWords(parts),
                       isOne ? "drags" : "drag", isOne ? "it" : "the time");
}

std::string spikesInWords(const Pacing& pacing, const PacingTrack& track)
{
    std::vector<std::string> parts;
    parts.reserve(track.spikes.size());
    for (const auto& [wave, measure] : track.spikes) {
        parts.push_back(fmt::format("{} ({})", wavesInWords(pacing, wave, wave),
                                    inSentence(pacing.measures[measure].label)));
    }
    return parts.empty() ? "" : " It spikes in " + listInWords(parts) + ".";
}

/// Past this, too few runs are left for a line to mean much.
int lastDrawnWave(const PacingTrack& track)
{
    int wave = static_cast<int>(track.waves.size()) - 1;
    while (wave > 0 &&
           track.waves[wave].runs < std::min(track.runs, std::max(2, track.runs / 10))) {
        --wave;
    }
    return wave;
}

/// Of the axis: 1 for waves, and otherwise seconds or minutes.
double stepOfAxis(const Pacing& pacing)
{
    return pacing.stretch == 0 ? 1 : pacing.stretch >= 60 ? pacing.stretch / 60 : pacing.stretch;
}

double placeOfWave(const Pacing& pacing, double wave)
{
    return pacing.stretch == 0 ? wave : (wave + 0.5) * stepOfAxis(pacing);
}

int lastWaveOfAxis(const Pacing& pacing)
{
    int last = 1;
    for (const PacingTrack& track : pacing.tracks) {
        last = std::max(last, lastDrawnWave(track));
    }
    return last;
}

Axis waveAxis(const Pacing& pacing)
{
    return {.name = pacing.stretch == 0 ? "Wave" : "Time",
            .unit = pacing.stretch == 0    ? ""
                    : pacing.stretch >= 60 ? "minutes"
                                           : "s",
            .min = placeOfWave(pacing, -0.5),
            .max = placeOfWave(pacing, lastWaveOfAxis(pacing) + 0.5)};
}

std::vector<ChartZone> zonesOf(const Pacing& pacing, const PacingTrack& track)
{
    std::vector<ChartZone> zones;
    const auto add = [&](int first, int last, const char* label, int colour) {
        zones.push_back(
            {placeOfWave(pacing, first - 0.5), placeOfWave(pacing, last + 0.5), label, colour});
    };
    for (const auto& [first, last] : runsOfWaves(track.drags)) {
        add(first, last, "drags", neutralColour);
    }
    if (track.decided) {
        add(track.decided->first, track.decided->second,
            pacing.hasTurningPoints ? "decided" : "ends", enemyColour);
    }
    for (const WaveSpike& spike : track.spikes) {
        add(spike.wave, spike.wave, "spike", enemyColour);
    }
    return zones;
}

ChartSeries lineOfTrack(const Pacing& pacing, int track, int measure)
{
    const Preset& preset = pacing.coverage.plan.presets[pacing.coverage.presetOf(track)];
    const PacingTrack& own = pacing.tracks[track];
    ChartSeries line{preset.name, Mark::Line, preset.colour};
    const int last =
        measure == runsStillGoing ? static_cast<int>(own.waves.size()) - 1 : lastDrawnWave(own);
    for (int wave = 0; wave <= std::min(last, lastWaveOfAxis(pacing)); ++wave) {
        const PacedWave& paced = own.waves[wave];
        ChartPoint point{.x = placeOfWave(pacing, wave),
                         .y = 100 * paced.going.mean,
                         .note = fmt::format("{} of {}", paced.runs, counted(own.runs, "run")),
                         .tag = track};
        if (measure != runsStillGoing) {
            const WaveFigure& figure = paced.figures[measure];
            point.y = figure.summary.mean;
            point.low = figure.tenth;
            point.high = figure.ninetieth;
        }
        line.points.push_back(std::move(point));
    }
    return line;
}

void addOverlays(Chart& chart, const Pacing& pacing, const PacingView& view, int measure)
{
    for (const PacingOverlay& overlay : view.overlays) {
        ChartSeries line{.name = overlay.name, .dash = Dash::Dashed};
        for (int wave = 0; measure != runsStillGoing && wave <= lastWaveOfAxis(pacing) &&
                           wave < std::ssize(overlay.values[measure]);
             ++wave) {
            line.points.push_back({placeOfWave(pacing, wave), overlay.values[measure][wave]});
        }
        chart.series.push_back(std::move(line));
    }
    if (!view.overlays.empty()) {
        chart.legend.push_back(dashKey("playtest", Dash::Dashed));
    }
}

} // namespace

std::vector<PacingOverlay> overlaysOf(const std::vector<RunResult>& playtests, const Pacing& pacing)
{
    std::vector<PacingOverlay> overlays;
    overlays.reserve(playtests.size());
    for (const RunResult& run : playtests) {
        overlays.push_back(
            {fmt::format("Playtest run {}", overlays.size() + 1), paceOf(run, pacing)});
    }
    return overlays;
}

std::string wavesInWords(const Pacing& pacing, int first, int last)
{
    if (pacing.stretch > 0) {
        const double step = stepOfAxis(pacing);
        return fmt::format("{} {:g} to {:g}", pacing.stretch >= 60 ? "minutes" : "seconds",
                           first * step, (last + 1) * step);
    }
    return first == last
               ? fmt::format("wave {}", first)
               : fmt::format("waves {} {} {}", first, last == first + 1 ? "and" : "to", last);
}

std::string pacingSentence(const Pacing& pacing, int track)
{
    return subjectOfTrack(pacing.coverage, track) + ", " + pacingClaims(pacing, track);
}

std::string pacingClaims(const Pacing& pacing, int track)
{
    const PacingTrack& own = pacing.tracks[track];
    if (!pacing.coverage.where.empty()) {
        return fmt::format("{} of {} meet the filter, so this is only a description.", own.runs,
                           counted(pacing.coverage.seedCount(), "run"));
    }
    std::string text = dragsInWords(pacing, own) + spikesInWords(pacing, own);
    if (own.decided) {
        text += fmt::format(" The middle half of the runs {} in {}.",
                            pacing.hasTurningPoints ? "are decided" : "end",
                            wavesInWords(pacing, own.decided->first, own.decided->second));
    }
    return text;
}

Chart pacingChart(const Pacing& pacing, const PacingView& view, int measure)
{
    const WaveMeasure going{"going", "Runs still going", "%"};
    const WaveMeasure& info = measure == runsStillGoing ? going : pacing.measures[measure];
    const std::vector<Preset>& presets = pacing.coverage.plan.presets;
    const int firstTrack = view.player * static_cast<int>(presets.size());
    Chart chart{.title = info.label,
                .x = waveAxis(pacing),
                .y = {info.label, info.unit},
                .zones = zonesOf(pacing, pacing.tracks[firstTrack + view.preset])};
    double least = 0;
    double most = 0;
    for (int preset = 0; preset < std::ssize(presets); ++preset) {
        chart.series.push_back(lineOfTrack(pacing, firstTrack + preset, measure));
        chart.legend.push_back(colourKey(presets[preset].name, presets[preset].colour));
        for (const ChartPoint& point : chart.series.back().points) {
            least = std::fmin(least, std::fmin(point.y, point.low));
            most = std::fmax(most, std::fmax(point.y, point.high));
        }
    }
    chart.y.min = least < 0 ? std::nullopt : std::optional(0.0);
    if (least == 0 && (most == 0 || (info.unit == "%" && most <= 100))) {
        chart.y.max = info.unit == "%" ? 100 : 1;
    }
    addOverlays(chart, pacing, view, measure);
    return chart;
}

std::vector<Chart> pacingCharts(const Pacing& pacing, const PacingView& view)
{
    constexpr std::size_t mostStacked = 9;
    std::vector<Chart> charts;
    for (int measure = 0; std::cmp_less(measure, std::min(pacing.usualMeasures, mostStacked));
         ++measure) {
        charts.push_back(pacingChart(pacing, view, measure));
    }
    charts.push_back(pacingChart(pacing, view, runsStillGoing));
    stackCharts(charts);
    return charts;
}

double heightOfValue(const Knob& knob, const KnobValue& value)
{
    if (const auto* option = std::get_if<std::string>(&value)) {
        return static_cast<double>(std::ranges::find(knob.options, *option) - knob.options.begin());
    }
    return knob.control == Control::Toggle ? std::get<bool>(value) : std::get<double>(value);
}

KnobValue valueAtHeight(const Knob& knob, double y)
{
    if (knob.control == Control::Toggle) {
        return y >= 0.5;
    }
    if (knob.control == Control::Dropdown) {
        return knob.options[std::clamp<long>(std::lround(y), 0, std::ssize(knob.options) - 1)];
    }
    const double step = knob.whole ? std::max(1.0, knob.step) : knob.step;
    return std::clamp(step > 0 ? tidied(std::round(y / step) * step) : y, knob.lowLimit,
                      knob.highLimit);
}

Chart curveChart(const Pacing& pacing, const Knob& knob, const std::vector<Preset>& presets,
                 int edited)
{
    const Knob& curveKnob = pacing.coverage.plan.model.registry->require(curveIdOf(knob.id));
    const bool isSlider = knob.control == Control::Slider;
    Chart chart{.title = knob.label, .x = waveAxis(pacing), .y = {knob.label, knob.unit}};
    double least = isSlider ? knob.min : 0;
    double most = isSlider ? knob.max : std::max<double>(1, std::ssize(knob.options) - 1);
    ChartSeries handles;
    for (int index = 0; index < std::ssize(presets); ++index) {
        const Preset& preset = presets[index];
        const Curve curve = parseCurve(curveKnob, valueText(valueOf(curveKnob, preset.knobs)));
        ChartSeries& line =
            chart.series.emplace_back(ChartSeries{preset.name, Mark::Line, preset.colour});
        for (int wave = 0; wave <= lastWaveOfAxis(pacing); ++wave) {
            const KnobValue* own = valueInWave(curve, wave);
            const KnobValue& value = own != nullptr ? *own : valueOf(knob, preset.knobs);
            line.points.push_back({.x = 1.0 * wave,
                                   .y = heightOfValue(knob, value),
                                   .note = isSlider ? "" : valueWithUnit(knob, value)});
            least = std::min(least, line.points.back().y);
            most = std::max(most, line.points.back().y);
        }
        handles = index == edited ? line : handles;
    }
    handles.mark = Mark::Markers;
    handles.inLegend = false;
    chart.series.push_back(std::move(handles));
    chart.y.min = least;
    chart.y.max = most;
    return chart;
}

int waveAt(const Pacing& pacing, double x)
{
    const double wave = pacing.stretch == 0 ? std::round(x) : std::floor(x / stepOfAxis(pacing));
    return static_cast<int>(std::clamp<double>(wave, 0, lastWaveOfAxis(pacing)));
}

Table pacingTable(const Pacing& pacing, int track)
{
    Table table{subjectOfTrack(pacing.coverage, track),
                {pacing.stretch > 0 ? "Time" : "Wave", "Runs"}};
    for (const WaveMeasure& measure : std::span(pacing.measures).first(pacing.usualMeasures)) {
        table.columns.push_back(Axis{measure.label, measure.unit}.title());
    }
    const PacingTrack& own = pacing.tracks[track];
    for (int wave = 0; wave <= lastDrawnWave(own); ++wave) {
        std::vector<Cell> row{pacing.stretch > 0 ? wavesInWords(pacing, wave, wave)
                                                 : figureCell(wave),
                              figureCell(own.waves[wave].runs)};
        bool hasValue = false;
        for (const WaveFigure& figure :
             std::span(own.waves[wave].figures).first(pacing.usualMeasures)) {
            row.push_back(figureCell(figure.summary.mean));
            hasValue = hasValue || figure.summary.count > 0;
        }
        if (hasValue) {
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

Table pacingSheet(const Pacing& pacing)
{
    Table sheet{"Pacing", {"preset", "player", "wave", "runs", "going"}};
    for (const std::string& id : columnsApart(idsOf(pacing.measures), sheet.columns, "measure.")) {
        addColumnsApart(sheet.columns,
                        {id, id + " low", id + " high", id + " median", id + " p10", id + " p90"},
                        "measure.");
    }
    for (int track = 0; track < pacing.coverage.trackCount(); ++track) {
        const std::vector<PacedWave>& waves = pacing.tracks[track].waves;
        for (int wave = 0; wave < std::ssize(waves); ++wave) {
            std::vector<Cell>& row = sheet.rows.emplace_back(trackCells(pacing.coverage, track));
            row.insert(row.end(), {figureCell(wave), figureCell(waves[wave].runs),
                                   figureCell(waves[wave].going.mean)});
            for (const auto& [summary, tenth, ninetieth] : waves[wave].figures) {
                for (const double value :
                     {summary.mean, summary.low, summary.high, summary.median, tenth, ninetieth}) {
                    row.push_back(figureCell(value));
                }
            }
        }
    }
    return sheet;
}

Report pacingReport(const Pacing& pacing, const std::vector<PacingOverlay>& overlays)
{
    const Coverage& coverage = pacing.coverage;
    const auto presets = static_cast<int>(coverage.plan.presets.size());
    Report report{.title = "Pacing", .sheets = {pacingSheet(pacing)}};
    for (int player = 0; player < std::ssize(coverage.plan.players); ++player) {
        Section& section =
            report.sections.emplace_back(Section{capitalised(coverage.plan.players[player].play)});
        std::ranges::move(pacingCharts(pacing, {player, presets - 1, overlays}),
                          std::back_inserter(section.blocks));
        for (int track = player * presets; track < (player + 1) * presets; ++track) {
            report.findings.push_back(pacingSentence(pacing, track));
            section.blocks.emplace_back(pacingTable(pacing, track));
        }
    }
    report.findings.back() += "\n" + basisOf(coverage);
    addSmallPrint(report, coverage, "pacing",
                  {fmt::format("Lines and tables give means, and bands run from the 10th to the "
                               "90th percentile. The shading is that of {}.",
                               coverage.plan.presets.back().name),
                   "A wave's figures are over the runs that reached it, which late on are the "
                   "luckier ones."});
    return report;
}

} // namespace soundcheck
