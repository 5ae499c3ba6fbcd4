#include "model/files/external/external_game.h"
#include "model/files/playtest_file.h"
#include "model/knobs/assembly.h"
#include "model/lab/lab.h"
#include "model/playtest/playtest_analysis.h"
#include "tests/bench/bench.h"
#include "tests/support/sample_logs.h"
#include "tests/support/scripted_game.h"

namespace soundcheck {
namespace {

/// The scripted game takes no time to play, so all of it is the protocol's, on both sides.
double protocolMilliseconds()
{
    constexpr int runs = 5000;
    const ScriptedGame script;
    const auto game =
        ExternalGame::start(loadManifest(script.manifest()), ExternalGame::Charts::Needed);
    return medianOf(5, [&] {
        return millisecondsFor([&] { Lab{.jobs = 1}.run({{game.get(), {}, {runs}, true}}); }) /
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
        return millisecondsFor([&] { studyRuns(parsePlaytestLog(log), *builtinRegistry()); });
    });
}

} // namespace

std::vector<Measure> ownGameMeasures()
{
    return {{"protocol", "What the external-game protocol adds to a run", "ms", Better::Lower, 0.2,
             protocolMilliseconds},
            {"log-scaling", "A log ten times the usual size, against the usual", "times",
             Better::Lower, 13, [] { return logMilliseconds(10) / logMilliseconds(1); }}};
}

} // namespace soundcheck
