#include "model/games/coven_rush/files/playtest_file.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/playtest/playtest_analysis.h"
#include "model/games/external/external_game.h"
#include "model/lab/running/lab.h"
#include "tests/bench/bench.h"
#include "tests/support/sample_logs.h"
#include "tests/support/scripted_game.h"
#include "tests/support/test_games.h"

namespace soundcheck {
namespace {

/// The scripted game takes no time to play, so all of it is the protocol's, on both sides.
double protocolMilliseconds()
{
    constexpr int runs = 5000;
    const ScriptedGame script;
    const auto game =
        startExternalGame(loadManifest(script.manifest()), Charts::Needed, testGames());
    return medianOf(5, [&] {
        return millisecondsFor(
                   [&] { Lab{.jobs = 1}.run({{game->models.front(), {}, {runs}, true}}); }) /
               runs;
    });
}

/// Eight runs of an hour are about 500 kB, as a real log is.
double logMilliseconds(int hours)
{
    std::string log = SampleRun{.minutes = 60 * hours}.log();
    for (int run = 1; run < 8; ++run) {
        log.insert(1, SampleRun{.minutes = 60 * hours}.json() + ",");
    }
    return medianOf(5, [&] {
        return millisecondsFor([&] { studyRuns(parsePlaytestLog(log), *covenRushKnobs()); });
    });
}

} // namespace

std::vector<Benchmark> ownGameMeasures()
{
    return {{"protocol", "What the external-game protocol adds to a run", "ms", Better::Lower, 0.2,
             protocolMilliseconds},
            {"log-scaling", "A log ten times the usual size, against the usual", "times",
             Better::Lower, 13, [] { return logMilliseconds(10) / logMilliseconds(1); }}};
}

} // namespace soundcheck
