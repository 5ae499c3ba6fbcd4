#include "model/lab/comparison.h"
#include "model/lab/measures/measured_game.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"

#include <array>
#include <ctime>

namespace soundcheck {
namespace {

/// The same runs with and without, in turn, by the processor's time.
double percentForEvents()
{
    constexpr int seeds = 12;
    const Model& model = fullModel();
    std::array<double, 2> spent{};
    for (const char* player : {"novice", "skilled"}) {
        const Runner play = model.prepare(model.specFor(model.describe().player(player).knobs));
        for (int run = 0; run < 2 * seeds; ++run) {
            const std::clock_t start = std::clock();
            play({.seed = nthSeed(run / 2), .withEvents = run % 2 == 1});
            spent.at(run % 2) += static_cast<double>(std::clock() - start);
        }
    }
    return 100 * (spent[1] / spent[0] - 1);
}

/// It reads events, so every run is played again.
double newFormulaSeconds()
{
    const Lab lab{.cache = makeBatchCache()};
    Question question{&siegeModel(), {covenRush().preset(currentPreset)}, {.seeds = {10'000}}};
    compare(lab, question);
    question.scenario.measures = {{"early", R"(count("kind:fall wave:1..4"))"}};
    question.model = &measuredGame(covenRush(), question.scenario.measures).model("siege");
    return millisecondsFor([&] { compare(lab, question); }) / 1000;
}

} // namespace

std::vector<Benchmark> questionMeasures()
{
    return {
        {"events", "What recording events adds to a run of the full rules", "%", Better::Lower, 10,
         percentForEvents},
        {"formula", "A new formula of events over 10,000 finished siege runs", "s", Better::Lower,
         2, newFormulaSeconds},
    };
}

} // namespace soundcheck
