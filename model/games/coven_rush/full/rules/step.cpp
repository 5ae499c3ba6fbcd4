#include "model/games/coven_rush/full/rules/systems.h"

namespace soundcheck::full {
namespace {

/// The world sits out most steps while she stands in a circle.
bool worldTakesStep(Run& run)
{
    constexpr double tolerance = 1e-9;
    State& state = run.state;
    const LairRules& lairs = run.rules.game.lairs;
    if (state.witch.circle == noLair || !lairs.slow) {
        return true;
    }
    state.worldOwed += lairs.slowScale;
    if (state.worldOwed < 1 - tolerance) {
        return false;
    }
    state.worldOwed -= 1;
    return true;
}

} // namespace

void takeStep(Run& run, const Controls& controls)
{
    State& state = run.state;
    if (isAtWaveCap(run)) {
        state.ending = Ending::WaveCap;
        return;
    }

    const bool wasLanded = state.witch.isLanded();
    moveWitch(run, controls);
    const bool worldMoves = worldTakesStep(run);
    if (worldMoves) {
        bringWave(run);
        checkMoods(run);
    }
    recover(run);
    if (worldMoves) {
        updatePosse(run);
    }
    const bool hasJustLanded = state.witch.isLanded() && !wasLanded;
    if (hasJustLanded || state.world - state.sortedAt >= run.rules.game.detail.every) {
        playCoarsely(run);
    }
    if (worldMoves) {
        fight(run);
        roamAndFollow(run);
    }
    pressSigil(run, controls);
    throwLetters(run, controls);
    flyLetters(run);
    if (worldMoves) {
        eatBerries(run);
        keepApart(run);
        ++state.world;
    }
    ++state.now;
    state.tally.work += 1 + std::ssize(state.fine) + std::ssize(state.letters);
}

} // namespace soundcheck::full
