#include "model/games/coven_rush/full/rules/systems.h"

// When letters leave her hand, and how many.
namespace soundcheck::full {
namespace {

/// Spreads letters evenly over a fan's full width, in degrees.
void throwFan(Run& run, Point direction, int count, double width)
{
    for (int index = 0; index < count; ++index) {
        const double angle = count > 1 ? radians(width) * (index / (count - 1.0) - 0.5) : 0;
        run.state.letters.push_back(
            thrownLetter(run, run.state.witch.position, rotated(direction, angle)));
    }
    run.state.tally.lettersThrown += count;
}

void throwVolley(Run& run)
{
    const BuffRules& buffs = run.rules.game.buffs;
    const int fan = run.kit.fan;
    throwFan(run, run.state.witch.arm.direction,
             run.rules.letters.multiShot + buffs.fanLetters * fan,
             run.rules.game.invites.spread + buffs.fanSpread * fan);
}

void beginBurst(Run& run)
{
    const BuffRules& buffs = run.rules.game.buffs;
    const Kit& kit = run.kit;
    Arm& arm = run.state.witch.arm;
    arm.volleysLeft = static_cast<int>(kit.burst);
    throwFan(run, arm.direction * -1, kit.rearGuard, buffs.rearGuardGap * (kit.rearGuard - 1));
    if (++arm.bursts % buffs.howlEvery == 0 && kit.howl > 0) {
        const int count = buffs.howlLetters * kit.howl;
        throwFan(run, arm.direction, count, 360.0 * (count - 1) / count);
    }
}

void keepFiring(Run& run, bool firing)
{
    const Tick now = run.state.now;
    Arm& arm = run.state.witch.arm;
    if (now < arm.readyAt || (arm.volleysLeft == 0 && !firing)) {
        return;
    }
    if (arm.volleysLeft == 0) {
        beginBurst(run);
    }
    throwVolley(run);
    for (int echo = 1; echo <= run.kit.echo; ++echo) {
        arm.echoes.push_back(now + ticks(echo * run.rules.game.buffs.echoDelay));
    }
    --arm.volleysLeft;
    arm.readyAt = now + ticks(arm.volleysLeft > 0 ? run.rules.letters.burstGap : run.kit.cooldown);
}

void holdOrLetGo(Run& run, bool firing)
{
    const BuffRules& buffs = run.rules.game.buffs;
    Arm& arm = run.state.witch.arm;
    if (firing) {
        ++arm.heldFor;
        return;
    }
    const double charge =
        std::min(1.0, (secondsOf(arm.heldFor) - buffs.windUpAfter) / buffs.windUpTime);
    if (charge > buffs.windUpLeast) {
        const int count =
            static_cast<int>(std::lround(charge * buffs.windUpLetters)) * run.kit.windUp;
        throwFan(run, arm.direction, count, buffs.windUpSpread);
    }
    arm.heldFor = 0;
}

void fillCache(Run& run)
{
    const BuffRules& buffs = run.rules.game.buffs;
    State& state = run.state;
    if (++state.witch.arm.firedFor < ticks(buffs.cacheEvery)) {
        return;
    }
    state.witch.arm.firedFor = 0;
    const auto waiting = std::ranges::count(state.letters, Letter::Kind::Waiting, &Letter::kind);
    for (int copy = 0; copy < run.kit.cache && waiting + copy < buffs.cacheLetters * run.kit.cache;
         ++copy) {
        leaveWaitingLetter(run, state.witch.position);
    }
}

} // namespace

Letter thrownLetter(const Run& run, Point from, Point direction)
{
    const Kit& kit = run.kit;
    return {.position = from,
            .direction = direction,
            .radius = kit.radius,
            .left = kit.range,
            .turnAt = kit.spiral > 0 ? (1 - run.rules.game.buffs.spiralTurn) * kit.range : 0,
            .spawns = kit.spawn > 0,
            .lights = kit.lanterns > 0,
            .pierces = kit.pierce,
            .rebounds = kit.skimming,
            .circle = run.state.witch.circle};
}

void leaveWaitingLetter(Run& run, Point position)
{
    Letter letter = thrownLetter(run, position, {});
    letter.kind = Letter::Kind::Waiting;
    letter.fadesAt = run.state.now + ticks(run.rules.game.buffs.waitingLife);
    run.state.letters.push_back(letter);
}

void throwLetters(Run& run, const Controls& controls)
{
    State& state = run.state;
    Arm& arm = state.witch.arm;
    if (!state.witch.isLanded() || isStaggered(state)) {
        if (arm.volleysLeft > 0) {
            arm.readyAt = state.now + ticks(run.kit.cooldown);
        }
        arm.volleysLeft = 0;
        arm.heldFor = 0;
        arm.echoes.clear();
        return;
    }
    if (controls.fire && controls.aim != Point{}) {
        arm.direction = bearing({}, controls.aim);
    }
    keepFiring(run, controls.fire);
    if (!arm.echoes.empty()) {
        const auto due = std::erase_if(arm.echoes, [&](Tick at) { return at <= state.now; });
        for (std::size_t echo = 0; echo < due; ++echo) {
            throwVolley(run);
        }
    }
    if (run.kit.windUp > 0) {
        holdOrLetGo(run, controls.fire);
    }
    if (run.kit.cache > 0 && controls.fire) {
        fillCache(run);
    }
}

} // namespace soundcheck::full
