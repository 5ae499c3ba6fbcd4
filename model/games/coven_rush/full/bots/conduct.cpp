#include "model/games/coven_rush/full/bots/priorities.h"

// Telling when a bot is stuck or dithering.
namespace soundcheck::full {
namespace {

/// Stuck is being busy for this long, getting nothing done, and staying within these metres.
constexpr Tick stuckAfter = ticks(75);
constexpr double stuckWithin = 30;
/// Dithering is this many take-offs, or changes of pursuit, within one window.
constexpr Tick ditherWindow = ticks(15);
constexpr int ditherTakeOffs = 6;
constexpr int ditherSwitches = 15;

/// Whether she means to be getting somewhere or getting something done.
bool isBusy(Doing::Kind kind)
{
    using enum Doing::Kind;
    return kind != Waiting && kind != Hovering && kind != KnockedOut && kind != Healing &&
           kind != Defending && kind != Dodging && kind != Searching;
}

/// Changes whenever something comes of her play, a knockout included.
int achievements(const State& state)
{
    const Tally& tally = state.tally;
    return tally.befriended + tally.leashed + tally.berries + tally.quests + tally.relicsSpent +
           tally.knockouts;
}

void watchProgress(const State& state, const Doing& doing, Conduct& conduct)
{
    const int achieved = achievements(state);
    if (achieved != conduct.achieved ||
        !isWithin(state.witch.position, conduct.anchor, stuckWithin)) {
        conduct.achieved = achieved;
        conduct.anchor = state.witch.position;
        conduct.busyFor = 0;
    } else if (isBusy(doing.kind) && ++conduct.busyFor == stuckAfter) {
        ++conduct.stuck;
        conduct.busyFor = 0;
    }
}

void watchResolve(const State& state, Pursuit pursuit, Conduct& conduct)
{
    const Mode mode = state.witch.mode;
    conduct.takeOffs += mode == Mode::Rising && conduct.mode != Mode::Rising ? 1 : 0;
    conduct.switches += pursuit != conduct.pursuit ? 1 : 0;
    conduct.mode = mode;
    conduct.pursuit = pursuit;
    const bool dithers = conduct.takeOffs >= ditherTakeOffs || conduct.switches >= ditherSwitches;
    conduct.dithers += dithers ? 1 : 0;
    if (dithers || state.now >= conduct.windowEndsAt) {
        conduct.windowEndsAt = state.now + ditherWindow;
        conduct.takeOffs = 0;
        conduct.switches = 0;
    }
}

} // namespace

void watchConduct(const State& state, BotMemory& memory)
{
    const int pursuit = pursuitOf(memory.doing);
    ++memory.conduct.timeOn[pursuit];
    watchProgress(state, memory.doing, memory.conduct);
    watchResolve(state, static_cast<Pursuit>(pursuit), memory.conduct);
}

} // namespace soundcheck::full
