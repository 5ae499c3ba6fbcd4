#include "model/lab/questions/pacing.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/questions/pacing_claims.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace soundcheck {
namespace {

constexpr int seedsSurveyed = 12;
constexpr int mostWaves = 1000;

/// How a game's runs are cut up.
struct Cut {
    double stretch = 0;         ///< Seconds, or 0 for waves.
    bool bySeriesAlone = false; ///< Only its series know the waves, so nothing else can be placed.
};

/// 1, 2 or 5 times a power of ten, of seconds or of minutes, that gives about a dozen stretches.
double stretchFor(double seconds)
{
    constexpr double stretches = 15;
    const double unit = seconds / stretches > 30 ? 60 : 1;
    const double least = std::max(seconds, 1e-3) / unit / stretches;
    const double power = std::pow(10, std::floor(std::log10(least)));
    return unit * power *
           (least <= power       ? 1
            : least <= 2 * power ? 2
            : least <= 5 * power ? 5
                                 : 10);
}

Cut cutFor(const Lab& lab, const Model& model, Coverage coverage)
{
    const ModelDescription& description = model.describe();
    if (!description.pacing.empty()) {
        return {};
    }
    std::mutex mutex;
    std::vector<double> ends;
    bool hasWaves = false;
    coverage.where.clear();
    coverage.plan.scenario.seeds.count = std::min(coverage.seedCount(), seedsSurveyed);
    visitRuns(lab, model, coverage, [&](int, int, const RunResult& run) {
        const EventLog& log = *run.detail.events;
        const std::scoped_lock lock(mutex);
        ends.push_back(log.end);
        hasWaves = hasWaves || (log.size() > 0 && log.wave(log.size() - 1) > 0);
    });
    if (hasWaves ||
        std::ranges::count(description.series, SeriesAxis::Wave, &SeriesInfo::axis) > 0) {
        return {.bySeriesAlone = !hasWaves};
    }
    return {stretchFor(std::ranges::max(ends))};
}

std::vector<RunSpan> spansOf(const RunResult& run, const ModelDescription& model, const Cut& cut)
{
    static const EventLog noEvents;
    const EventLog& log = cut.bySeriesAlone ? noEvents : *run.detail.events;
    const auto waveOf = [&](std::size_t event) {
        return cut.stretch > 0 ? std::floor(log.time(event) / cut.stretch) : log.wave(event);
    };
    double last = cut.stretch > 0  ? std::max(0.0, std::ceil(log.end / cut.stretch) - 1)
                  : log.size() > 0 ? waveOf(log.size() - 1)
                                   : 0;
    for (std::size_t index = 0; cut.bySeriesAlone && index < model.series.size(); ++index) {
        if (const Series& series = run.detail.series[index];
            model.series[index].axis == SeriesAxis::Wave && !series.values.empty()) {
            last = std::max(last, series.xAt(series.values.size() - 1));
        }
    }

    std::vector<RunSpan> spans;
    std::size_t event = 0;
    for (int wave = 0; wave <= std::min<double>(last, mostWaves); ++wave) {
        RunSpan span{.from = spans.empty() ? 0 : spans.back().to, .firstEvent = event};
        while (event < log.size() && (waveOf(event) <= wave || wave == last)) {
            ++event;
        }
        const double next = cut.stretch > 0      ? (wave + 1) * cut.stretch
                            : event < log.size() ? log.time(event)
                                                 : log.end;
        span.to = std::min(next, log.end);
        span.wave = cut.stretch > 0 ? std::nullopt : std::optional(wave);
        span.endOfEvents = event;
        spans.push_back(span);
    }
    return spans;
}

bool suits(const SeriesInfo& series, const Cut& cut)
{
    return series.axis == SeriesAxis::Wave ? cut.stretch == 0 : !cut.bySeriesAlone;
}

/// Each kind of event that is no part of a run's frame, and each series.
std::vector<WaveMeasure> plainMeasures(const ModelDescription& model, const Cut& cut)
{
    using Part = WaveMeasure::Part;
    std::vector<WaveMeasure> measures;
    for (const EventType& type : cut.bySeriesAlone ? std::vector<EventType>() : model.events) {
        const EventKind& kind = type.kind;
        if (kind.role != EventRole::Round && kind.role < EventRole::Turning &&
            kind.id != startKind) {
            measures.push_back({kind.id, kind.label + " events", "",
                                fmt::format("count(\"{}\")", patternTerm("kind", kind.id)),
                                kind.role == EventRole::Loss   ? Part::Setback
                                : kind.role == EventRole::Gain ? Part::Plain
                                                               : Part::Strain});
        }
    }
    for (const SeriesInfo& series : model.series) {
        if (suits(series, cut) && findType(model.events, series.id) == nullptr) {
            measures.push_back(
                {series.id, series.label, series.unit, fmt::format("mean(\"{}\")", series.id)});
        }
    }
    return measures;
}

std::vector<WaveMeasure> usualMeasuresOf(const ModelDescription& model, const Cut& cut)
{
    std::vector<WaveMeasure> measures = model.pacing;
    if (measures.empty()) {
        measures = plainMeasures(model, cut);
        if (!model.events.empty() && !cut.bySeriesAlone) {
            measures.insert(measures.begin(),
                            {"quiet", "Quiet time", "%", R"(lulls(""))", WaveMeasure::Part::Quiet});
        }
    }
    for (const MetricInfo& metric : model.metrics) {
        const auto needs =
            metric.formula.empty() ? Formula::Needs() : Formula(metric.formula, model).needs();
        if (needs.detail() && !needs.metrics) {
            measures.push_back({metric.id, metric.label, metric.unit, metric.formula});
        }
    }
    return measures;
}

/// Whatever cannot be worked out is left out, and so is a second measure with the same id.
std::vector<Formula> compiledMeasures(Pacing& pacing, const ModelDescription& model)
{
    std::vector<Formula> formulas;
    std::vector<WaveMeasure> kept;
    std::size_t usual = 0;
    for (std::size_t index = 0; index < pacing.measures.size(); ++index) {
        const WaveMeasure& measure = pacing.measures[index];
        const bool isRepeat = std::ranges::count(kept, measure.id, &WaveMeasure::id) > 0 ||
                              std::ranges::count(kept, measure.formula, &WaveMeasure::formula) > 0;
        try {
            if (!isRepeat) {
                formulas.emplace_back(measure.formula, model);
                kept.push_back(measure);
                usual += index < pacing.usualMeasures ? 1 : 0;
            }
        } catch (const FormulaError&) {
            continue; // Its name has a quote in it.
        }
    }
    pacing.measures = std::move(kept);
    pacing.usualMeasures = usual;
    return formulas;
}

PacedRun pacedRun(const RunResult& run, const std::vector<RunSpan>& spans,
                  const std::vector<Formula>& formulas, const ModelDescription& model)
{
    const EventLog& log = *run.detail.events;
    PacedRun paced{.measureCount = formulas.size(), .isCapped = run.capped};
    paced.values.reserve(spans.size() * formulas.size());
    std::vector<std::string_view> turningKinds;
    for (const EventType& type : model.events) {
        if (type.kind.role == EventRole::Turning) {
            turningKinds.push_back(type.kind.id);
        }
    }
    for (const RunSpan& span : spans) {
        for (const Formula& formula : formulas) {
            paced.values.push_back(static_cast<float>(formula.valueIn(run, span)));
        }
        for (std::size_t event = span.firstEvent; event < span.endOfEvents; ++event) {
            if (!paced.turnedIn && std::ranges::count(turningKinds, log.kind(event)) > 0) {
                paced.turnedIn = paced.waveCount();
            }
        }
        paced.starts.push_back(span.from);
    }
    return paced;
}

int typicalRunOf(const std::vector<PacedRun>& runs, int wave, std::span<const WaveFigure> figures)
{
    const auto distance = [&](const PacedRun& run) {
        double total = run.waveCount() > wave ? 0 : HUGE_VAL;
        for (std::size_t measure = 0; measure < figures.size(); ++measure) {
            const Summary& all = figures[measure].summary;
            const double away = std::abs(run.value(wave, measure) - all.median) / all.sd;
            total += std::isfinite(away) ? away : 0;
        }
        return total;
    };
    return static_cast<int>(std::ranges::min_element(runs, {}, distance) - runs.begin());
}

PacedWave summariseWave(const std::vector<PacedRun>& runs, int wave, const Pacing& pacing)
{
    PacedWave paced;
    Observations going{.always = 1, .toPercent = 100, .mayBeNegative = false};
    for (const PacedRun& run : runs) {
        if (run.waveCount() > 0) {
            going.values.push_back(run.waveCount() > wave ? 1 : 0);
            paced.runs += run.waveCount() > wave ? 1 : 0;
        }
    }
    paced.going = summarise(going);

    for (std::size_t measure = 0; measure < pacing.measures.size(); ++measure) {
        Observations values;
        for (const PacedRun& run : runs) {
            if (run.waveCount() > wave) {
                values.values.push_back(run.value(wave, measure));
            }
        }
        values.mayBeNegative = std::ranges::any_of(values.values, [](double v) { return v < 0; });
        paced.figures.push_back(
            {summarise(values), quantile(values.values, 0.1), quantile(values.values, 0.9)});
    }
    paced.typicalRun =
        typicalRunOf(runs, wave, std::span(paced.figures).first(pacing.usualMeasures));
    paced.typicalTime = runs[paced.typicalRun].starts[wave];
    return paced;
}

PacingTrack summariseTrack(const std::vector<PacedRun>& runs, const Pacing& pacing)
{
    PacingTrack track;
    const int waves = std::ranges::max(runs, {}, &PacedRun::waveCount).waveCount();
    for (int wave = 0; wave < waves; ++wave) {
        track.waves.push_back(summariseWave(runs, wave, pacing));
    }
    track.runs = waves > 0 ? track.waves.front().runs : 0;
    if (pacing.coverage.where.empty() && pacing.coverage.needsEvents) {
        const auto usual = std::span(pacing.measures).first(pacing.usualMeasures);
        const int firstWave = pacing.stretch > 0 ? 0 : 1;
        track.drags = draggingWaves(runs, usual, firstWave);
        track.spikes = spikingWaves(runs, usual, firstWave);
        track.decided = decidingWaves(runs);
    }
    return track;
}

} // namespace

Pacing measurePacing(const Lab& lab, const PacingRequest& request)
{
    const Model& model = *request.inquiry.question.model;
    Pacing pacing{planInquiry(request.inquiry, limits::seedsForEvents), request.measures};
    Coverage& coverage = pacing.coverage;
    coverage.needsEvents = !request.ofWaveSeries;
    const Cut cut =
        request.ofWaveSeries ? Cut{.bySeriesAlone = true} : cutFor(lab, model, coverage);
    ModelDescription seen = withEventsSeen(lab, model, coverage, 4 * seedsSurveyed);
    seen.listsEvents = model.describe().listsEvents;

    pacing.stretch = cut.stretch;
    pacing.measures = request.measures.empty() ? usualMeasuresOf(seen, cut) : request.measures;
    pacing.usualMeasures = pacing.measures.size();
    if (request.withEveryChoice) {
        std::ranges::move(plainMeasures(seen, cut), std::back_inserter(pacing.measures));
    }
    const std::vector<Formula> formulas = compiledMeasures(pacing, seen);
    if (formulas.empty()) {
        throw InputError(fmt::format("The {} gives neither events nor series, so it has no pacing. "
                                     "Add either to its runs' answers.",
                                     seen.name));
    }

    std::vector runs(coverage.trackCount(), std::vector<PacedRun>(coverage.seedCount()));
    visitRuns(lab, model, coverage, [&](int track, int run, const RunResult& result) {
        runs[track][run] = pacedRun(result, spansOf(result, seen, cut), formulas, seen);
    });
    for (const std::vector<PacedRun>& track : runs) {
        pacing.tracks.push_back(summariseTrack(track, pacing));
        pacing.hasTurningPoints =
            pacing.hasTurningPoints || std::ranges::any_of(track, [](const PacedRun& run) {
                return run.turnedIn.has_value();
            });
    }
    return pacing;
}

std::vector<std::vector<double>> paceOf(const RunResult& run, const Pacing& pacing)
{
    // A log is silent on most kinds of event, which is not to say that none happened.
    ModelDescription model = pacing.coverage.plan.model;
    if (!model.pacing.empty()) {
        model.events.clear();
        learnTypes(model.events, *run.detail.events);
    }
    const std::vector<RunSpan> spans = spansOf(run, model, {pacing.stretch});
    std::vector<std::vector<double>> values;
    for (const WaveMeasure& measure : pacing.measures) {
        std::vector<double>& own = values.emplace_back(spans.size(), missing);
        try {
            const Formula formula(measure.formula, model);
            std::ranges::transform(spans, own.begin(),
                                   [&](const RunSpan& span) { return formula.valueIn(run, span); });
        } catch (const FormulaError&) {
            continue;
        }
    }
    return values;
}

} // namespace soundcheck
