#include "model/games/coven_rush/full/engine/metrics.h"

#include "model/base/text.h"
#include "model/games/coven_rush/world/world_model.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck::full {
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

template <auto Member>
double countIn(const Run& run)
{
    return static_cast<double>((run.state.*Member).size());
}

template <Level Wanted>
double partyAt(const Run& run)
{
    const auto isWanted = [&](Handle handle) { return run.creature(handle).level == Wanted; };
    return static_cast<double>(std::ranges::count_if(run.state.stack, isWanted) +
                               std::ranges::count_if(run.state.parked, isWanted));
}

template <Mood Wanted>
double legends(const Run& run)
{
    return legendsIn(run.state, Wanted);
}

/// The count rises only as a wave lands.
double peakStanding(const Run& run)
{
    const State& state = run.state;
    std::ptrdiff_t most = 1;
    for (int wave = 1; wave <= std::ssize(state.tally.waves); ++wave) {
        most =
            std::max(most, std::ranges::count_if(state.soundsystems, [&](const Soundsystem& one) {
                         return one.wave <= wave && one.fellAt > state.tally.waves[wave - 1].at;
                     }));
    }
    return static_cast<double>(most);
}

constexpr auto ownMetrics = std::to_array<Gauge<Run>>({
    {"falls", "Soundsystems lost", "", ruined, "How many soundsystems fell, home included."},
    {"knockouts", "Knockouts", "", tallied<&Tally::knockouts>, "How often she lost her last hit."},
    {"befriended", "Befriended", "", tallied<&Tally::befriended>,
     "The creatures whose meter her letters filled."},
    {"angered", "Legends angered", "", tallied<&Tally::legendsAngered>,
     "How many times a legend turned angry."},
    {"standing", "Standing at the end", "", standing,
     "The soundsystems left, which is none unless the run reached its cap.", true},
    {"peakStanding", "Most standing", "", peakStanding,
     "The most soundsystems that stood at once, home included.", true},
    {"firstKnockout", "First knockout", "minutes", firstMinute<&Tally::firstKnockout>,
     "The minute of her first knockout, in the runs that had one.", true},
    {"hits", "Hits taken", "", tallied<&Tally::hitsTaken>, "The blows that cost her a hit.", true},
    {"party", "Party at the end", "", partySize, "Her animals, carried and parked.", true},
    {"carried", "Carried at the end", "", countIn<&State::stack>, "Those on her stack.", true},
    {"parked", "Parked at the end", "", countIn<&State::parked>, "Those at sigils.", true},
    {"partyBabies", "Babies in her party", "", partyAt<Baby>, "At the end of the run.", true},
    {"partyYoung", "Young in her party", "", partyAt<Young>, "At the end of the run.", true},
    {"partyAdults", "Adults in her party", "", partyAt<Adult>, "At the end of the run.", true},
    {"partyLost", "Animals lost", "", tallied<&Tally::partyLost>,
     "Her animals that were beaten in fights.", true},
    {"berries", "Berries eaten", "", tallied<&Tally::berries>, "By all her animals.", true},
    {"evolved", "Evolutions", "", tallied<&Tally::evolutions>, "The levels that berries bought.",
     true},
    {"quests", "Quests in time", "", tallied<&Tally::questsInTime>,
     "The quests done before their area's wave, which make it friendly.", true},
    {"allQuests", "Quests", "", tallied<&Tally::quests>, "The quests done at any time.", true},
    {"firstQuest", "First quest", "minutes", firstMinute<&Tally::firstQuest>,
     "The minute of her first quest, in the runs that had one.", true},
    {"relics", "Relics delivered", "", tallied<&Tally::relicsSpent>, "Each makes a legend happy.",
     true},
    {"firstRelic", "First relic", "minutes", firstMinute<&Tally::firstRelic>,
     "The minute at which she first delivered a relic, in the runs in which she did.", true},
    {"buffs", "Buffs", "", countIn<&State::buffs>, "From quests and from happy legends.", true},
    {"angry", "Angry legends", "", legends<Mood::Angry>, "At the end of the run.", true},
    {"restless", "Restless legends", "", legends<Mood::Restless>, "At the end of the run.", true},
    {"firstAnger", "First angry legend", "minutes", firstMinute<&Tally::firstAnger>,
     "The minute at which a legend first turned angry, in the runs in which one did.", true},
});

constexpr auto botMetrics = std::to_array<Gauge<BotMemory>>({
    {"stuck", "Bot stuck", "", [](const BotMemory& bot) -> double { return bot.conduct.stuck; },
     "The spells in which the bot was busy in one place and got nothing done.", true},
    {"dithers", "Bot dithering", "",
     [](const BotMemory& bot) -> double { return bot.conduct.dithers; },
     "The spells in which the bot hopped up and down, or kept changing its mind.", true},
    {"areasToured", "Areas toured", "",
     [](const BotMemory& bot) -> double { return bot.recruitment.visited; },
     "How many areas the opening bot set out for.", true},
});

constexpr auto minuteGauges = std::to_array<Gauge<Run>>({
    {"siegeF", "All sieges", "F", siegeValue},
    {"partyF", "Her party", "F", partyValue},
    {"standing", "Soundsystems standing", "", standing},
    {"angry", "Angry legends", "", legends<Mood::Angry>},
    {"party", "Animals in her party", "", partySize},
    {"knockouts", "Knockouts so far", "", tallied<&Tally::knockouts>},
});

template <auto Member>
double recorded(const WaveRecord& wave)
{
    return wave.*Member;
}

double percentWon(const WaveRecord& wave)
{
    return wave.befriended > 0 ? 100.0 * wave.befriended / (wave.wild + wave.befriended) : 0;
}

constexpr auto waveGauges = std::to_array<Gauge<WaveRecord>>({
    {"waveSiegeF", "All sieges", "F", recorded<&WaveRecord::siegeValue>},
    {"wavePartyF", "Her party", "F", recorded<&WaveRecord::partyValue>},
    {"waveMinute", "When it landed", "minutes",
     [](const WaveRecord& wave) { return minutesAt(wave.at); }},
    {"waveMarching", "Besiegers", "", recorded<&WaveRecord::marching>},
    {"waveWild", "Left wild in its area", "", recorded<&WaveRecord::wild>},
    {"waveGot", "Befriended from its area", "", recorded<&WaveRecord::befriended>},
    {"waveShare", "Share of its area won", "%", percentWon},
    {"waveFriendly", "Its area was friendly", "%",
     [](const WaveRecord& wave) { return wave.friendly ? 100.0 : 0.0; }},
    {"waveAngry", "Its legend was angry", "%",
     [](const WaveRecord& wave) { return wave.legend == Mood::Angry ? 100.0 : 0.0; }},
});

std::vector<double> metricsOf(const Run& run, const BotMemory& bot)
{
    const State& state = run.state;
    const int waves = wavesSurvived(state.clock.wave(), state.ending == Ending::WaveCap);
    std::vector<double> metrics{minutesAt(state.now), static_cast<double>(waves),
                                minutesAt(state.tally.firstLoss)};
    for (const auto& metric : ownMetrics) {
        metrics.push_back(metric.read(run));
    }
    for (const auto& metric : botMetrics) {
        metrics.push_back(metric.read(bot));
    }
    for (const Tick spent : bot.conduct.timeOn) {
        metrics.push_back(100.0 * spent / std::max(1, state.now));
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

std::string pursuitMetric(int pursuit)
{
    std::string id = "time";
    for (const std::string& word : split(pursuitNames().at(pursuit), ' ')) {
        id += capitalised(word);
    }
    return id;
}

std::vector<MetricInfo> metricInfo()
{
    std::vector<MetricInfo> info = runLengthMetrics();
    const auto add = [&info](const auto& gauges) {
        for (const auto& metric : gauges) {
            info.push_back({.id = std::string(metric.id),
                            .label = std::string(metric.label),
                            .unit = std::string(metric.unit),
                            .help = std::string(metric.help),
                            .advanced = metric.advanced});
        }
    };
    add(ownMetrics);
    add(botMetrics);
    for (int pursuit = 0; pursuit < pursuitCount; ++pursuit) {
        info.push_back({.id = pursuitMetric(pursuit),
                        .label = fmt::format("Time: {}", lowerCase(pursuitNames()[pursuit])),
                        .unit = "%",
                        .help = "The share of the run that the bot spent so.",
                        .advanced = true});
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
    result.metrics = metricsOf(engine.runOf(play), play.bot);
    return result;
}

} // namespace soundcheck::full
