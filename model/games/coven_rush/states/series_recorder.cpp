#include "model/games/coven_rush/states/series_recorder.h"

#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::states {
namespace {

struct Gauge {
    std::string_view id;
    std::string_view label;
    std::string_view unit;
    double (*read)(const Run&);
};

/// A figure about the first area that a wave woke.
struct Outcome {
    std::string_view id;
    std::string_view label;
    std::string_view unit;
    double (*read)(const Run&, const Soundsystem&);
};

double siegeValue(const Run& run)
{
    return enragedValue(run.state);
}

double armyValue(const Run& run)
{
    return fromMillionths(run.state.army.band.value);
}

double standing(const Run& run)
{
    return static_cast<double>(run.state.standing.size());
}

double wildValue(const Run& run)
{
    double value = 0;
    for (int index = 0; index < run.forest.areaCount(); ++index) {
        std::array<int, levelCount> counts{};
        for (const Birth& birth : run.state.areas[index].wild) {
            ++counts[birth.level];
        }
        for (const Level level : {Young, Adult}) {
            value +=
                counts[level] * enemyBody(run.rules, run.forest.area(index).species, level).value();
        }
    }
    return value;
}

double wildAhead(const Run& run)
{
    double count = 0;
    for (const int area : run.state.order.upcoming()) {
        count += static_cast<double>(run.state.areas[area].wild.size());
    }
    return count;
}

double happyCount(const Run& run)
{
    double count = 0;
    for (const Guard& guard : run.state.guards) {
        count += static_cast<double>(guard.band.members.size());
    }
    return count;
}

double life(const Run& run, const Soundsystem& soundsystem)
{
    return soundsystem.fellAt
               ? static_cast<double>(*soundsystem.fellAt - soundsystem.raisedAt) * run.step()
               : missing;
}

double invitedShare(const Run& run, const Soundsystem& soundsystem)
{
    const AreaLife& area = run.state.areas[soundsystem.area];
    const double whole = area.invitedValue + area.wokenValue;
    return whole > 0 ? area.invitedValue / whole : missing;
}

double localFight(const Run& run, const Soundsystem& soundsystem)
{
    const LocalFight outcome = run.state.areas[soundsystem.area].localFight;
    if (outcome != LocalFight::Won && outcome != LocalFight::Lost) {
        return missing;
    }
    return outcome == LocalFight::Won ? 1 : 0;
}

constexpr std::array<Gauge, 4> minuteGauges{{
    {"siegeF", "All sieges", "F", siegeValue},
    {"playerF", "Her defence", "F",
     [](const Run& run) { return defenceValue(run.rules, run.state); }},
    {"armyF", "Her army", "F", armyValue},
    {"standing", "Soundsystems standing", "", standing},
}};

constexpr std::array<Gauge, 13> waveGauges{{
    {"waveSiegeF", "All sieges", "F", siegeValue},
    {"waveEnraged", "Enraged creatures", "",
     [](const Run& run) -> double { return std::ssize(run.state.enraged); }},
    {"waveStanding", "Soundsystems standing", "", standing},
    {"waveArmyF", "Her army", "F", armyValue},
    {"waveLeashed", "Leashed creatures", "",
     [](const Run& run) -> double { return std::ssize(run.state.army.band.members); }},
    {"waveHappy", "Happy creatures", "", happyCount},
    {"waveWild", "Wild creatures left to invite", "",
     [](const Run& run) -> double { return run.state.recruitsLeft; }},
    {"waveWildF", "Wild creatures left to invite", "F", wildValue},
    {"waveWildAhead", "Wild creatures in the next two waves' areas", "", wildAhead},
    {"waveAngry", "Angry legends", "",
     [](const Run& run) -> double { return std::ssize(run.state.angryLegends); }},
    {"waveIdle", "Her idle time", "s",
     [](const Run& run) { return static_cast<double>(run.state.tally.idleSteps) * run.step(); }},
    {"waveInvites", "Invites so far", "",
     [](const Run& run) -> double { return run.state.tally.invites; }},
    {"waveEnd", "End of the wave", "minutes",
     [](const Run& run) { return static_cast<double>(run.state.now) * run.step() / 60; }},
}};

constexpr std::array<Outcome, 3> waveOutcomes{{
    {"life", "Life of the wave's soundsystem", "s", life},
    {"invitedShare", "Share of the area's F invited before it woke", "", invitedShare},
    {"localFight", "Share of local fights won", "", localFight},
}};

void sample(std::span<const Gauge> gauges, const Run& run, std::vector<Series>& series)
{
    for (std::size_t index = 0; index < gauges.size(); ++index) {
        series[index].values.push_back(static_cast<float>(gauges[index].read(run)));
    }
}

} // namespace

std::vector<SeriesInfo> seriesInfo()
{
    std::vector<SeriesInfo> info;
    const auto add = [&info](const auto& rows, SeriesAxis axis) {
        for (const auto& row : rows) {
            info.push_back(
                {std::string(row.id), std::string(row.label), std::string(row.unit), axis});
        }
    };
    add(minuteGauges, SeriesAxis::Minutes);
    add(waveGauges, SeriesAxis::Wave);
    add(waveOutcomes, SeriesAxis::Wave);
    return info;
}

SeriesRecorder::SeriesRecorder()
    : m_byMinute(minuteGauges.size()),
      m_byWave(waveGauges.size(), {.start = 1})
{
}

void SeriesRecorder::sampleMinute(const Run& run)
{
    if (run.state.now >= m_minuteAt) {
        sample(minuteGauges, run, m_byMinute);
        m_minuteAt =
            stepsIn(60.0 * static_cast<double>(m_byMinute.front().values.size()), run.step());
    }
}

void SeriesRecorder::sampleWave(const Run& run)
{
    sample(waveGauges, run, m_byWave);
}

RunDetail SeriesRecorder::finish(const Run& run)
{
    RunDetail detail{.series = std::move(m_byMinute)};
    std::ranges::move(m_byWave, std::back_inserter(detail.series));
    for (const Outcome& outcome : waveOutcomes) {
        Series series{.start = 1};
        for (const Soundsystem& soundsystem : run.state.soundsystems) {
            if (soundsystem.wave > std::ssize(series.values)) {
                series.values.push_back(static_cast<float>(outcome.read(run, soundsystem)));
            }
        }
        detail.series.push_back(std::move(series));
    }

    for (const Soundsystem& soundsystem : run.state.soundsystems) {
        if (soundsystem.fellAt) {
            detail.falls.push_back(
                {soundsystem.position, static_cast<double>(*soundsystem.fellAt) * run.step() / 60});
        }
    }
    std::ranges::stable_sort(detail.falls, {}, &Fall::minute);
    return detail;
}

} // namespace soundcheck::states
