#include "model/base/portable_math.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/siege/bot_habits.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"

// Fights at a soundsystem, between its besiegers and the animals that she has posted or brought.
namespace soundcheck::siege {
namespace {

Millionths defenceOf(const State& state, const Soundsystem& soundsystem)
{
    const Recruiter& recruiter = state.recruiter;
    const bool isHere =
        recruiter.task == Recruiter::Task::Holding && recruiter.area == soundsystem.area;
    return soundsystem.garrison + (isHere ? recruiter.posse : 0);
}

/// When a pack comes within reach of the defenders, or `never`.
Step meetingStep(const Context& context, const Soundsystem& soundsystem, const Pack& pack)
{
    const Draw draw = Draw(context.seed, Purpose::Fighting).of(pack.id).of(soundsystem.areaKey);
    const bool staysAway = pack.level == Legend || pack.isHeld || draw.chance(habits::slipChance);
    return staysAway ? never : pack.walkStart + pack.walk.steps;
}

/// The guards bear the losses first.
void fightPack(const Context& context, State& state, Soundsystem& soundsystem, Pack& pack)
{
    const Millionths defence = defenceOf(state, soundsystem);
    const Millionths each = toMillionths(habits::defenceToll * fromMillionths(pack.value));
    const Millionths spent = std::min(defence, each * pack.count);
    const int beaten = spent == each * pack.count ? pack.count : static_cast<int>(spent / each);
    const Millionths fromGuards = std::min(spent, soundsystem.garrison);
    soundsystem.garrison -= fromGuards;
    state.recruiter.posse -= spent - fromGuards;
    pack.count -= beaten;
    tellDefence(context, state, soundsystem, beaten, defence - spent);
}

void defendOne(const Context& context, State& state, Soundsystem& soundsystem)
{
    bool fought = false;
    for (Pack& pack : state.packsAt(soundsystem)) {
        if (defenceOf(state, soundsystem) == 0) {
            break;
        }
        if (meetingStep(context, soundsystem, pack) <= state.now) {
            state.settle(soundsystem);
            fightPack(context, state, soundsystem, pack);
            fought = true;
        }
    }
    if (fought) {
        std::erase_if(soundsystem.besiegers,
                      [&](int pack) { return state.packs[pack].count == 0; });
        state.forecast(soundsystem);
        state.player.siegesBeaten += soundsystem.besiegers.empty() ? 1 : 0;
    }
}

} // namespace

void defendSoundsystems(const Context& context, State& state)
{
    Millionths guards = 0;
    for (const int index : state.standing) {
        defendOne(context, state, state.soundsystems[index]);
        guards += state.soundsystems[index].garrison;
    }
    state.player.value = state.recruiter.posse + guards;
}

void sufferAngryLegends(const Context& context, State& state)
{
    int angry = 0;
    for (const int index : state.standing) {
        angry += static_cast<int>(
            std::ranges::count(state.packsAt(state.soundsystems[index]), Legend, &Pack::level));
    }
    const double spared =
        portable::pow(1 - habits::rageToll, angry * context.rules.waves.interval / 60);
    const auto wear = [spared](Millionths& value) {
        value = toMillionths(fromMillionths(value) * spared);
    };
    wear(state.recruiter.posse);
    for (const int index : state.standing) {
        wear(state.soundsystems[index].garrison);
    }
}

Step nextDefenceStep(const Context& context, const State& state)
{
    Step next = never;
    for (const int index : state.standing) {
        const Soundsystem& soundsystem = state.soundsystems[index];
        if (defenceOf(state, soundsystem) == 0) {
            continue;
        }
        for (const Pack& pack : state.packsAt(soundsystem)) {
            next = std::min(next, meetingStep(context, soundsystem, pack));
        }
    }
    return next;
}

} // namespace soundcheck::siege
