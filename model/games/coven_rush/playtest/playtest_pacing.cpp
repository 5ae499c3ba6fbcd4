#include "model/games/coven_rush/playtest/playtest_pacing.h"

#include "model/games/coven_rush/world/forest_events.h"

#include <algorithm>

namespace soundcheck {
namespace {

/// Each wave raises one soundsystem, so any that is not standing has fallen.
EventLog eventsShownBy(const PlaytestRun& run)
{
    EventLog log;
    int wave = 0;
    int fallen = 0;
    for (const PlaytestRun::Sample& sample : run.samples) {
        if (sample.wave > wave) {
            wave = sample.wave;
            log.add(sample.time, wave, kindOf(ForestEventKind::Wave).id);
        }
        for (; fallen < 1 + wave - sample.standing; ++fallen) {
            log.add(sample.time, wave, kindOf(ForestEventKind::Fall).id);
        }
        log.end = sample.time;
    }
    return log;
}

template <typename Value>
Series byTheMinute(const PlaytestRun& run, Value PlaytestRun::Sample::* member)
{
    Series series;
    for (const PlaytestRun::Sample& sample : run.samples) {
        while (series.xAt(series.values.size()) * 60 <= sample.time) {
            series.values.push_back(static_cast<float>(sample.*member));
        }
    }
    return series;
}

} // namespace

RunResult asModelRun(const PlaytestRun& run, const ModelDescription& model)
{
    using Sample = PlaytestRun::Sample;
    RunResult result{.metrics = std::vector(model.metrics.size(), missing)};
    for (const SeriesInfo& series : model.series) {
        const bool isParty = series.id == "partyF" || series.id == "playerF";
        result.detail.series.push_back(isParty                 ? byTheMinute(run, &Sample::party)
                                       : series.id == "siegeF" ? byTheMinute(run, &Sample::sieges)
                                       : series.id == "standing"
                                           ? byTheMinute(run, &Sample::standing)
                                           : Series());
    }
    result.detail.events = std::make_shared<const EventLog>(eventsShownBy(run));
    return result;
}

} // namespace soundcheck
