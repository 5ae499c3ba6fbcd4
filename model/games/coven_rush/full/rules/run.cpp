#include "model/games/coven_rush/full/rules/run.h"

#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::full {
namespace {

/// As good as no limit, and still safe to square and to add to.
constexpr double unlimitedSight = 1e7;
/// How far beyond its stand-off a creature may begin an attack.
constexpr double strikingSlack = 1.5;

constexpr Tick longestGlance = 10;

FightRules scaledFight(const Rules& rules, const Grounds& grounds)
{
    FightRules fight = rules.game.fight;
    for (double* sight : {&fight.aggro, &fight.pursuit, &fight.guardRadius, &fight.happyGuard}) {
        *sight = grounds.isOpen() ? unlimitedSight : *sight * fight.scale;
    }
    fight.witchLose *= fight.scale;
    fight.leaveArea *= fight.scale;
    return fight;
}

AttackRules scaledAttack(AttackRules attack, const FightRules& fight)
{
    for (double* size : {&attack.range, &attack.lunge, &attack.radius, &attack.width}) {
        *size *= fight.scale;
    }
    attack.speed *= fight.speed;
    return attack;
}

Fighter makeFighter(const Rules& rules, int species, Level level)
{
    const FightRules& fight = rules.game.fight;
    const SpeciesKind& kind = bestiary[species];
    const SpeciesRules& build = rules.game.species[species];
    const int attack = attackOf(species, level);
    const bool hasOwnBand = kind.band[1] > 0;

    Fighter fighter{.delivery = attackKinds[attack].delivery,
                    .attack = scaledAttack(rules.game.attacks[attack], fight),
                    .dps = friendlyBody(rules, species, level).dps,
                    .speed = build.speed * fight.speed,
                    .sprint = (kind.sprint > 0 ? kind.sprint : fight.pursuitRun) * fight.speed,
                    .accel = build.accel / fight.momentum,
                    .body = build.body * fight.bodyScale[level]};
    const double range = fighter.attack.range;
    const double rank = level;
    fighter.blow = fighter.dps * fighter.attack.cooldown * fighter.attack.factor;
    fighter.size = std::max(0.6 + 0.25 * rank, fighter.body + 0.3);
    fighter.shotRadius = 0.4 + 0.2 * rank;
    fighter.bandNear = range * (hasOwnBand ? kind.band[0] : fight.bandNear);
    fighter.bandFar = range * (hasOwnBand ? kind.band[1] : fight.bandFar);
    fighter.rangedStandOff = fighter.delivery == Delivery::Pulse
                                 ? 0.6 * fighter.attack.radius
                                 : (kind.attack == Attack::Longspit ? 0.9 : 0.8) * range;
    return fighter;
}

} // namespace

double Fighter::standOff(double targetSize) const
{
    return delivery == Delivery::Melee ? attack.range + targetSize + 0.85 * attack.lunge - 0.3
                                       : rangedStandOff;
}

double Fighter::strikingDistance(double targetSize) const
{
    return std::max(standOff(targetSize) + strikingSlack, 0.95 * attack.range);
}

Run::Run(const Rules& runRules, const Grounds& runGrounds, State& runState,
         std::vector<Happening>* runJournal)
    : rules(runRules),
      grounds(runGrounds),
      state(runState),
      journal(runJournal),
      fight(scaledFight(runRules, runGrounds)),
      kit(kitOf(runRules, runState.buffs)),
      takesShortcuts(runRules.game.detail.shortcuts && !runGrounds.isOpen()),
      glance(takesShortcuts ? std::min<Tick>(longestGlance, runRules.game.detail.every) : 1),
      turnOrder(runGrounds.seed(), Purpose::Fighting)
{
    for (int species = 0; species < std::ssize(fighters); ++species) {
        for (const Level level : {Baby, Young, Adult, Legend}) {
            fighters[species][level] = makeFighter(rules, species, level);
        }
    }
}

void Run::note(Happening happening)
{
    if (journal) {
        happening.at = state.now + 1;
        happening.wave = state.clock.wave();
        happening.level = happening.creature == nobody ? Baby : creature(happening.creature).level;
        journal->push_back(happening);
    }
}

Point positionOf(const Run& run, Target target)
{
    if (target.kind == Target::Creature) {
        return run.creature(target.index).position;
    }
    return target.kind == Target::Soundsystem ? run.state.soundsystems[target.index].position
                                              : run.state.witch.position;
}

Point velocityOf(const Run& run, Target target)
{
    if (target.kind == Target::Creature) {
        return run.creature(target.index).velocity;
    }
    return target.kind == Target::Witch ? run.state.witch.velocity : Point{};
}

double sizeOf(const Run& run, Target target)
{
    if (target.kind == Target::Creature) {
        return run.fighterOf(run.creature(target.index)).size;
    }
    return target.kind == Target::Soundsystem ? run.state.soundsystems[target.index].radius
                                              : witchSize;
}

double affectionOf(const Run& run, const Creature& one)
{
    const InviteRules& invites = run.rules.game.invites;
    const double draining = secondsOf(run.state.world - one.letterAt) - invites.drainDelay;
    return std::max(0.0, one.affection - invites.drain * std::max(0.0, draining));
}

Point leashPointOf(const Run& run, const Creature& one)
{
    return one.parked ? one.sigil : run.state.witch.position;
}

double tensionAt(const Rules& rules, double distance)
{
    const LeashRules& leash = rules.game.leash;
    return std::clamp(distance / leash.length - slackShare, 0.0, 1.0) * leash.weight.maxTension;
}

bool hasRune(const Run& run, const Creature& one)
{
    return one.standing == Standing::Happy && one.level != Legend &&
           run.rules.game.leash.by == Leashing::Rune &&
           run.state.world >= one.standingSince + ticks(run.rules.game.invites.pickupDelay);
}

bool canBlink(const Run& run)
{
    constexpr Tick betweenBlinks = ticks(0.2);
    const Witch& witch = run.state.witch;
    const bool rested = witch.blinksSpent == 0 || run.state.now >= witch.blinkedAt + betweenBlinks;
    return witch.isLanded() && !isStaggered(run.state) && rested &&
           witch.blinksSpent <= run.kit.spareBlinks;
}

double valueOf(const Run& run, const Creature& one)
{
    const double scale = one.isHostile() ? run.rules.world.enemyDamage : 1;
    return fightingValue(one.health, run.fighterOf(one).dps * scale);
}

double valueOf(const Run& run, const std::vector<Handle>& handles)
{
    double value = 0;
    for (const Handle handle : handles) {
        value += valueOf(run, run.creature(handle));
    }
    return value;
}

double partyValue(const Run& run)
{
    return valueOf(run, run.state.stack) + valueOf(run, run.state.parked);
}

double siegeValue(const Run& run)
{
    return valueOf(run, run.state.enraged);
}

std::array<int, levelCount> partyByLevel(const State& state)
{
    std::array<int, levelCount> counts{};
    for (const auto* list : {&state.stack, &state.parked}) {
        for (const Handle handle : *list) {
            ++counts[state.creatures[handle].level];
        }
    }
    return counts;
}

std::vector<Siege> siegesOf(const Run& run)
{
    std::vector<Siege> sieges(run.state.soundsystems.size());
    for (const Handle handle : run.state.enraged) {
        const Creature& one = run.creature(handle);
        if (one.siege >= 0) {
            Siege& siege = sieges[one.siege];
            siege = {one.siege, siege.count + 1, siege.value + valueOf(run, one)};
        }
    }
    std::erase_if(sieges, [](const Siege& siege) { return siege.count == 0; });
    return sieges;
}

int legendsIn(const State& state, Mood mood)
{
    return static_cast<int>(std::ranges::count(state.legends, mood, &LegendLife::mood));
}

int nearestSoundsystem(const State& state, Point point)
{
    const auto nearest = std::ranges::min_element(state.standing, {}, [&](int index) {
        return distanceSquared(state.soundsystems[index].position, point);
    });
    return nearest == state.standing.end() ? -1 : *nearest;
}

Tick nextWaveAt(const Run& run)
{
    const Step beat = run.nextWaveBeat.of(run.state.clock, [&](const WaveClock& clock) {
        return clock.nextWaveStep(run.rules.waves);
    });
    return static_cast<Tick>(std::min<Step>(beat * ticksPerBeat, farOff));
}

} // namespace soundcheck::full
