#include "model/games/coven_rush/siege/measures.h"

#include "model/base/error.h"
#include "model/games/coven_rush/siege/logistics.h"
#include "model/games/coven_rush/world/world_model.h"

namespace soundcheck::siege {
namespace {

constexpr double secondsBetweenSamples = 60;

struct TallySeries {
    SeriesInfo info;
    double (*read)(const Tally&);
};

struct SoundsystemSeries {
    SeriesInfo info;
    double (*read)(const Context&, const State&, std::size_t soundsystem);
};

template <Millionths Tally::* member>
double valueOf(const Tally& tally)
{
    return fromMillionths(tally.*member);
}

template <int Tally::* member>
double countOf(const Tally& tally)
{
    return tally.*member;
}

double lifeOf(const Context& context, const State& state, std::size_t index)
{
    const Soundsystem& soundsystem = state.soundsystems[index];
    return soundsystem.hasFallenBy(state.now)
               ? context.secondsAt(soundsystem.fallsAt - soundsystem.wokeAt)
               : missing;
}

template <bool PosseArrival::* member>
double arrivalOf(const Context& context, const State& state, std::size_t index)
{
    const auto arrival =
        context.rules.siege.logistics.on ? posseArrival(context, state, index) : std::nullopt;
    return arrival ? static_cast<double>((*arrival).*member) : missing;
}

const std::vector<TallySeries>& tallySeries()
{
    static const std::vector<TallySeries> table{
        {{"siegeF", "Fighting value of all sieges", "F"}, valueOf<&Tally::allSieges>},
        {{"playerF", "The player's fighting value", "F"}, valueOf<&Tally::player>},
        {{"standing", "Soundsystems standing", ""}, countOf<&Tally::standing>},
        {{"waveBiggest", "Biggest siege", "F", SeriesAxis::Wave}, valueOf<&Tally::biggestSiege>},
        {{"waveSiegeF", "All sieges", "F", SeriesAxis::Wave}, valueOf<&Tally::allSieges>},
        {{"waveSieges", "Sieges going", "", SeriesAxis::Wave}, countOf<&Tally::sieges>},
        {{"waveStanding", "Soundsystems standing", "", SeriesAxis::Wave},
         countOf<&Tally::standing>},
        {{"wavePlayerF", "The player's fighting value", "F", SeriesAxis::Wave},
         valueOf<&Tally::player>},
    };
    return table;
}

/// These follow the first soundsystem of each wave.
const std::vector<SoundsystemSeries>& soundsystemSeries()
{
    static const std::vector<SoundsystemSeries> table{
        {{"life", "Life of the wave's soundsystem", "s", SeriesAxis::Wave}, lifeOf},
        {{"posseInTime", "Posse there by the first blow", "", SeriesAxis::Wave},
         arrivalOf<&PosseArrival::inTime>},
        {{"posseSaving", "Posse there before the fall", "", SeriesAxis::Wave},
         arrivalOf<&PosseArrival::saving>},
    };
    return table;
}

std::vector<double> metricsOf(const Context& context, const State& state)
{
    const Step firstLoss =
        std::ranges::min_element(state.soundsystems, {}, &Soundsystem::fallsAt)->fallsAt;
    return {context.secondsAt(state.now) / 60,
            static_cast<double>(wavesSurvived(state.clock.wave(), state.ending == Ending::WaveCap)),
            firstLoss <= state.now ? context.secondsAt(firstLoss) / 60 : missing,
            static_cast<double>(state.soundsystems.size() - state.standing.size()),
            static_cast<double>(state.peakStanding),
            fromMillionths(state.peakSiege),
            static_cast<double>(state.player.siegesBeaten)};
}

RunDetail detailOf(const Context& context, const State& state, const std::vector<Tally>& samples,
                   double minutesApart)
{
    RunDetail detail;
    for (const auto& [info, read] : tallySeries()) {
        const bool byWave = info.axis == SeriesAxis::Wave;
        const std::vector<Tally>& source = byWave ? state.waveTallies : samples;
        Series& series =
            detail.series.emplace_back(byWave ? Series{1, 1} : Series{0, minutesApart});
        series.values.resize(source.size());
        std::ranges::transform(source, series.values.begin(), read);
    }
    for (const auto& [info, read] : soundsystemSeries()) {
        Series& series = detail.series.emplace_back(Series{1, 1});
        for (std::size_t index = 1; index < state.soundsystems.size(); ++index) {
            if (state.soundsystems[index].wave > std::ssize(series.values)) {
                series.values.push_back(static_cast<float>(read(context, state, index)));
            }
        }
    }
    for (const Soundsystem& soundsystem : state.soundsystems) {
        if (soundsystem.hasFallenBy(state.now)) {
            detail.falls.push_back(
                {soundsystem.position, context.secondsAt(soundsystem.fallsAt) / 60});
        }
    }
    return detail;
}

} // namespace

std::vector<MetricInfo> metricList()
{
    std::vector<MetricInfo> metrics = runLengthMetrics();
    metrics.insert(
        metrics.end(),
        {
            {"falls", "Soundsystems lost", "", "How many soundsystems fell, home included."},
            {"peakStanding", "Most standing", "", "The most soundsystems that stood at once."},
            {"peakSiege", "Biggest siege", "F",
             "The greatest fighting value that one siege reached."},
            {"siegesBeaten", "Sieges beaten", "", "How many sieges the player beat."},
        });
    return metrics;
}

std::vector<SeriesInfo> seriesList()
{
    std::vector<SeriesInfo> series;
    std::ranges::transform(tallySeries(), std::back_inserter(series), &TallySeries::info);
    std::ranges::transform(soundsystemSeries(), std::back_inserter(series),
                           &SoundsystemSeries::info);
    return series;
}

RunResult measureRun(const Engine& engine, const RunRequest& request)
{
    // A run with no series still pauses now and then, to see whether it is wanted.
    constexpr int samplesBetweenPauses = 30;
    const Context context = engine.firstContext();
    const Step sampleSteps = stepsIn(secondsBetweenSamples, context.rules.siege.step);
    const Step stride = sampleSteps * (request.withDetail ? 1 : samplesBetweenPauses);

    State state = engine.start();
    std::vector<Tally> samples;
    std::vector<ForestEvent> events;
    while (state.ending == Ending::None) {
        if (request.stop.stop_requested()) {
            throw Cancelled();
        }
        if (request.withDetail) {
            samples.push_back(state.tally());
        }
        engine.advance(state, state.now + stride, request.withEvents ? &events : nullptr);
    }

    RunResult result{.capped = state.ending != Ending::Lost, .metrics = metricsOf(context, state)};
    if (request.withDetail) {
        result.detail = detailOf(context, state, samples, context.secondsAt(sampleSteps) / 60);
    }
    if (request.withEvents) {
        engine.schedule().addEvents(events);
        result.detail.events =
            runLog(std::move(events), RunOrigin{context.rules, context.forest, context.seed});
    }
    return result;
}

} // namespace soundcheck::siege
