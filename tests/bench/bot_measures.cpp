#include "model/files/presets/preset_file.h"
#include "model/studies/rounds.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"

#include <numeric>

namespace soundcheck {
namespace {

double skilledTimesRealTime()
{
    constexpr double millisecondsInMinute = 60'000;
    const Model& model = covenRush().model("game");
    const BatchRequest request{&model, model.describe().player("skilled").knobs, {4}};
    std::vector<double> minutes;
    const double spent =
        millisecondsFor([&] { minutes = Lab{.jobs = 1}.run({request}).front()->column(0); });
    return std::accumulate(minutes.begin(), minutes.end(), 0.0) * millisecondsInMinute / spent;
}

double publishedBracketSeconds()
{
    const StudyRequest request{
        .game = &covenRush(),
        .lab = {.jobs = 2},
        .overrides = {{"sim.maxMinutes", 60.0}},
        .seeds = SeedPlan{4},
    };
    return millisecondsFor(
               [&] { runStudyInRounds(findStudy("bracket"), request, [](const StudyDraft&) {}); }) /
           1000;
}

} // namespace

std::vector<Benchmark> botMeasures()
{
    return {{"skilled-run", "Whole skilled runs on one core, against real time", "×",
             Better::Higher, 3000, skilledTimesRealTime},
            {"bracket", "The bracket, 6 bots × 4 seeds × 60 minutes, on two cores", "s",
             Better::Lower, 60, publishedBracketSeconds}};
}

} // namespace soundcheck
