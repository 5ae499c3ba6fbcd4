#include "model/games/coven_rush/states/metrics.h"

#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/series_recorder.h"
#include "model/games/coven_rush/world/world_model.h"

#include <fmt/format.h>

namespace soundcheck::states {
namespace {

struct Metric {
    std::string_view id;
    std::string_view label;
    std::string_view unit;
    std::string_view help;
    bool advanced;
    double (*read)(const Run&);
};

double minutesAt(const Run& run, std::optional<Step> moment)
{
    return moment ? static_cast<double>(*moment) * run.step() / 60 : missing;
}

std::optional<Step> firstFall(const RunState& state)
{
    std::optional<Step> first;
    for (const Soundsystem& soundsystem : state.soundsystems) {
        if (soundsystem.fellAt && (!first || *soundsystem.fellAt < *first)) {
            first = soundsystem.fellAt;
        }
    }
    return first;
}

double falls(const Run& run)
{
    return static_cast<double>(run.state.soundsystems.size() - run.state.standing.size());
}

double tail(const Run& run)
{
    const RunState& state = run.state;
    const std::optional<Step> noReturn = state.tally.signalAt[quarterSignal];
    return state.ending == Ending::Lost && noReturn ? minutesAt(run, state.now - *noReturn)
                                                    : missing;
}

double starvedIn(const Run& run)
{
    return run.state.tally.starvedIn ? *run.state.tally.starvedIn : missing;
}

template <auto Member>
double tallied(const Run& run)
{
    return run.state.tally.*Member;
}

constexpr std::array<Metric, 15> ownMetrics{{
    {"falls", "Soundsystems lost", "", "How many soundsystems fell, home included.", false, falls},
    {"peakStanding", "Most standing", "", "The most soundsystems that stood at once.", false,
     tallied<&Tally::peakStanding>},
    {"invites", "Invites", "", "The creatures that she won over.", false, tallied<&Tally::invites>},
    {"peakArmy", "Strongest army", "F", "The highest F that her leashed creatures reached.", false,
     [](const Run& run) { return fromMillionths(run.state.tally.peakArmy); }},
    {"angered", "Legends angered", "", "How many times a legend turned angry.", false,
     tallied<&Tally::angered>},
    {"tail", "Tail", "minutes",
     "From the point of no return, when standing is down to a quarter of its peak, to the loss.",
     false, tail},
    {"leashed", "Leashed", "", "The invited creatures that she went on to leash.", true,
     tallied<&Tally::leashed>},
    {"evolved", "Evolutions", "", "The levels that berries bought.", true,
     tallied<&Tally::evolved>},
    {"beaten", "Enraged beaten", "", "The enraged creatures that were beaten, by anyone.", true,
     tallied<&Tally::enragedBeaten>},
    {"relics", "Relics placed", "", "The legends that she made happy.", true,
     tallied<&Tally::relicsPlaced>},
    {"wornDown", "Legends worn down", "", "The happy legends that sieges sent back to sleep.", true,
     tallied<&Tally::wornDown>},
    {"shotDown", "Enraged shot down", "", "The enraged creatures that happy legends finished off.",
     true, tallied<&Tally::shotDown>},
    {"lostToAnger", "Army lost to legends", "",
     "The leashed creatures that angry legends finished off.", true, tallied<&Tally::lostToAnger>},
    {"hazardTime", "Time lost to legends", "minutes",
     "How much longer her invites took for being in an angry legend's range.", true,
     [](const Run& run) { return run.state.tally.hazardSeconds / 60; }},
    {"starvedIn", "First starving wave", "waves",
     "The first wave in which she had nothing to do for half the time between waves.", true,
     starvedIn},
}};

std::vector<double> metricsOf(const Run& run)
{
    const RunState& state = run.state;
    const int waves = wavesSurvived(state.clock.wave(), state.ending == Ending::WaveCap);
    std::vector<double> metrics{minutesAt(run, state.now), static_cast<double>(waves),
                                minutesAt(run, firstFall(state))};
    for (const Metric& metric : ownMetrics) {
        metrics.push_back(metric.read(run));
    }
    for (const std::optional<Step>& moment : state.tally.signalAt) {
        metrics.push_back(minutesAt(run, moment));
    }
    return metrics;
}

} // namespace

std::vector<MetricInfo> metricInfo()
{
    std::vector<MetricInfo> info = runLengthMetrics();
    for (const Metric& metric : ownMetrics) {
        info.push_back({.id = std::string(metric.id),
                        .label = std::string(metric.label),
                        .unit = std::string(metric.unit),
                        .help = std::string(metric.help),
                        .advanced = metric.advanced});
    }
    for (const Signal& signal : allSignals()) {
        info.push_back({.id = std::string(signal.metric),
                        .label = fmt::format("Signal: {}", signal.name),
                        .unit = "minutes",
                        .help = fmt::format("The first minute at which {}.", signal.condition),
                        .advanced = true});
    }
    return info;
}

RunResult playOut(const Engine& engine, RunState& state, const Engine::Onlookers& onlookers)
{
    engine.advance(state, never, onlookers);
    const Run run{engine.rulesAt(state.now, state.clock.wave()), engine.forest(), engine.seed(),
                  state};
    RunResult result{state.ending != Ending::Lost, metricsOf(run),
                     onlookers.recorder ? onlookers.recorder->finish(run) : RunDetail{}};
    if (Journal* journal = onlookers.journal) {
        journal->ended(run);
        engine.schedule().addEvents(journal->events);
        result.detail.events =
            runLog(journal->events, RunOrigin{engine.rulesAt(0), engine.forest(), engine.seed()});
    }
    return result;
}

} // namespace soundcheck::states
