#include "model/games/coven_rush/full/playtest_samples.h"

#include "model/games/coven_rush/full/engine/engine.h"

#include <fmt/format.h>

namespace soundcheck::full {
namespace {

constexpr int secondsBetweenSamples = 10;

std::vector<PlaytestSample::Siege> loggedSieges(const Run& run)
{
    const Forest& forest = run.grounds.forest();
    std::vector<PlaytestSample::Siege> sieges;
    for (const Siege& siege : siegesOf(run)) {
        const Soundsystem& soundsystem = run.state.soundsystems[siege.soundsystem];
        const GridCell cell = forest.area(soundsystem.area).cell;
        sieges.push_back({soundsystem.area == forest.home()
                              ? "home"
                              : fmt::format("{},{}", cell.column, cell.row),
                          siege.value, siege.count, soundsystem.health});
    }
    std::ranges::stable_sort(sieges, std::greater(), &PlaytestSample::Siege::value);
    return sieges;
}

PlaytestSample sampleOf(const Run& run)
{
    const State& state = run.state;
    return {.time = state.now / ticksPerSecond,
            .wave = state.clock.wave(),
            .standing = static_cast<int>(state.standing.size()),
            .leashed = valueOf(run, state.stack),
            .parked = valueOf(run, state.parked),
            .counts = partyByLevel(state),
            .berries = state.tally.berries,
            .evolved = state.tally.evolutions,
            .invites = state.tally.leashed,
            .sieges = loggedSieges(run),
            .marching = siegeValue(run),
            .hits = state.witch.hits};
}

} // namespace

std::vector<PlaytestSample> playtestSamples(const RunSpec& spec, const std::stop_token& stop)
{
    const RuleSchedule schedule(spec);
    const Engine engine(schedule, spec.seed);
    Play play = engine.start();
    std::vector<PlaytestSample> samples;
    while (play.state.ending == Ending::None) {
        const Tick next = play.state.now + ticks(secondsBetweenSamples);
        engine.advance(play, next, {.stop = stop});
        if (play.state.now == next) {
            samples.push_back(sampleOf(engine.runOf(play)));
        }
    }
    return samples;
}

} // namespace soundcheck::full
