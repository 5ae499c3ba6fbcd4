#include "model/game/metrics.h"

#include "model/world/world_model.h"

namespace soundcheck::game {
namespace {

constexpr Tick ticksPerMinute = ticks(60);

template <typename... Sources>
struct Gauge {
    std::string_view id;
    std::string_view label;
    std::string_view unit;
    double (*read)(const Sources&...);
    std::string_view help;
    bool advanced = false;
};

double minutesAt(Tick moment)
{
    return moment == farOff ? missing : secondsOf(moment) / 60;
}

template <int Tally::* Member>
double tallied(const Run& run)
{
    return run.state.tally.*Member;
}

template <Tick Tally::* Member>
double firstMinute(const Run& run)
{
    return minutesAt(run.state.tally.*Member);
}

double standing(const Run& run)
{
    return static_cast<double>(run.state.standing.size());
}

double ruined(const Run& run)
{
    return static_cast<double>(run.state.soundsystems.size()) - standing(run);
}

double partySize(const Run& run)
{
    return static_cast<double>(run.state.stack.size() + run.state.parked.size());
}

double angryLegends(const Run& run)
{
    return legendsIn(run.state, Mood::Angry);
}

constexpr std::array<Gauge<Run>, 9> ownMetrics{{
    {"falls", "Soundsystems lost", "", ruined, "How many soundsystems fell, home included."},
    {"knockouts", "Knockouts", "", tallied<&Tally::knockouts>, "How often she lost her last hit."},
    {"befriended", "Befriended", "", tallied<&Tally::befriended>,
     "The creatures whose meter her letters filled."},
    {"angered", "Legends angered", "", tallied<&Tally::legendsAngered>,
     "How many times a legend turned angry."},
    {"firstKnockout", "First knockout", "minutes", firstMinute<&Tally::firstKnockout>,
     "The minute of her first knockout, in the runs that had one.", true},
    {"hits", "Hits taken", "", tallied<&Tally::hitsTaken>, "The blows that cost her a hit.", true},
    {"party", "Party at the end", "", partySize, "Her animals, carried and parked.", true},
    {"berries", "Berries eaten", "", tallied<&Tally::berries>, "By all her animals.", true},
    {"evolved", "Evolutions", "", tallied<&Tally::evolutions>, "The levels that berries bought.",
     true},
}};

constexpr std::array<Gauge<Run>, 4> minuteGauges{{
    {"siegeF", "All sieges", "F", siegeValue},
    {"partyF", "Her party", "F", partyValue},
    {"standing", "Soundsystems standing", "", standing},
    {"angry", "Angry legends", "", angryLegends},
}};

constexpr std::array<Gauge<WaveRecord>, 2> waveGauges{{
    {"waveSiegeF", "All sieges", "F", [](const WaveRecord& wave) { return wave.siegeValue; }},
    {"wavePartyF", "Her party", "F", [](const WaveRecord& wave) { return wave.partyValue; }},
}};

std::vector<double> metricsOf(const Run& run)
{
    const State& state = run.state;
    const int waves = wavesSurvived(state.clock.wave(), state.ending == Ending::WaveCap);
    std::vector<double> metrics{minutesAt(state.now), static_cast<double>(waves),
                                minutesAt(state.tally.firstLoss)};
    for (const auto& metric : ownMetrics) {
        metrics.push_back(metric.read(run));
    }
    return metrics;
}

void sampleMinute(const Run& run, RunDetail& detail)
{
    detail.series.resize(minuteGauges.size());
    for (std::size_t index = 0; index < minuteGauges.size(); ++index) {
        detail.series[index].values.push_back(static_cast<float>(minuteGauges[index].read(run)));
    }
}

void addWavesAndFalls(const State& state, RunDetail& detail)
{
    for (const auto& gauge : waveGauges) {
        Series& series = detail.series.emplace_back(Series{.start = 1});
        for (const WaveRecord& wave : state.tally.waves) {
            series.values.push_back(static_cast<float>(gauge.read(wave)));
        }
    }
    for (const Soundsystem& soundsystem : state.soundsystems) {
        if (!soundsystem.stands()) {
            detail.falls.push_back({soundsystem.position, minutesAt(soundsystem.fellAt)});
        }
    }
    std::ranges::stable_sort(detail.falls, {}, &Fall::minute);
}

} // namespace

std::vector<MetricInfo> metricInfo()
{
    std::vector<MetricInfo> info = runLengthMetrics();
    for (const auto& metric : ownMetrics) {
        info.push_back({.id = std::string(metric.id),
                        .label = std::string(metric.label),
                        .unit = std::string(metric.unit),
                        .help = std::string(metric.help),
                        .advanced = metric.advanced});
    }
    return info;
}

std::vector<SeriesInfo> seriesInfo()
{
    std::vector<SeriesInfo> info;
    const auto add = [&info](const auto& gauges, SeriesAxis axis) {
        for (const auto& gauge : gauges) {
            info.push_back(
                {std::string(gauge.id), std::string(gauge.label), std::string(gauge.unit), axis});
        }
    };
    add(minuteGauges, SeriesAxis::Minutes);
    add(waveGauges, SeriesAxis::Wave);
    return info;
}

RunResult playOut(const Engine& engine, Play& play, bool withDetail, const Onlookers& onlookers)
{
    RunResult result;
    while (play.state.ending == Ending::None) {
        if (withDetail) {
            sampleMinute(engine.runOf(play), result.detail);
        }
        engine.advance(play, play.state.now + ticksPerMinute, onlookers);
    }
    if (withDetail) {
        addWavesAndFalls(play.state, result.detail);
    }
    result.capped = play.state.ending != Ending::Lost;
    result.metrics = metricsOf(engine.runOf(play));
    return result;
}

} // namespace soundcheck::game
