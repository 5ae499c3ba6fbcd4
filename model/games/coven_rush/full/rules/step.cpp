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
        if (state.world - state.moodsCheckedAt >= run.glance) {
            state.moodsCheckedAt = state.world;
            checkMoods(run);
        }
    }
    recover(run);
    const bool hasJustLanded = state.witch.isLanded() && !wasLanded;
    const bool sorts = hasJustLanded || state.world - state.sortedAt >= run.rules.game.detail.every;
    if (sorts || state.world - state.glancedAt >= run.glance) {
        state.glancedAt = state.world;
        state.unseenFor = hasJustLanded ? 0 : run.glance / 2;
    }
    const bool glances = worldMoves && run.isGlancing();
    if (glances) {
        updatePosse(run);
    }
    if (sorts) {
        playCoarsely(run);
    }
    if (worldMoves) {
        fight(run);
    }
    if (glances) {
        eatBerries(run);
        roamAndFollow(run);
    }
    pressSigil(run, controls);
    throwLetters(run, controls);
    flyLetters(run);
    if (glances) {
        keepApart(run);
    }
    if (worldMoves) {
        drift(run);
        ++state.world;
    }
    ++state.now;
    state.tally.work +=
        1 + std::ssize(glances ? state.fine : state.busy) + std::ssize(state.letters);
}

} // namespace soundcheck::full
