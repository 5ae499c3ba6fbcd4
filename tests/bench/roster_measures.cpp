#include "model/base/error.h"
#include "model/lab/roster/evening.h"
#include "model/lab/roster/tournament.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"

#include <stdexcept>

namespace soundcheck {
namespace {

double secondsToFirstMatrix()
{
    const TournamentRequest request{rosterOf(covenRush()), {covenRush().preset(currentPreset)}};
    const double milliseconds = millisecondsFor([&] {
        try {
            playTournament({.jobs = 2}, request, [](const Tournament&) { throw Cancelled(); });
        } catch (const Cancelled&) {
            return;
        }
        throw std::runtime_error("there was no first look");
    });
    return milliseconds / 1000;
}

double secondsToEvenOutSpecies()
{
    const Roster& roster = rosterOf(covenRush());
    const EveningRequest request{
        roster, covenRush().preset(currentPreset), roster.evenedBy, {0.4, 0.6}};
    const double milliseconds = millisecondsFor([&] {
        if (evenOut({.jobs = 2}, request).outcome != EveningOutcome::Found) {
            throw std::runtime_error("the species were not evened out");
        }
    });
    return milliseconds / 1000;
}

} // namespace

std::vector<Benchmark> rosterMeasures()
{
    return {
        {"matchups", "A first matrix of 32 species", "s", Better::Lower, 3, secondsToFirstMatrix},
        {"even", "Even out 32 species to 40 to 60%, and confirm it", "s", Better::Lower, 60,
         secondsToEvenOutSpecies}};
}

} // namespace soundcheck
