#include "model/games/coven_rush/states/journal.h"
#include "model/games/coven_rush/states/lots.h"
#include "model/games/coven_rush/states/systems.h"

namespace soundcheck::states {
namespace {

/// Returns how many of the targets it finished off.
int hit(Run& run, const std::vector<Handle>& targets, double damage, Point lair)
{
    int beaten = 0;
    for (const Handle target : targets) {
        const Creature& creature = run.state.creatures[target];
        if (run.journal) {
            run.journal->shot(run, lair, creature);
        }
        wound(run, target, toMillionths(damage));
        if (creature.health == 0) {
            defeat(run, target);
            ++beaten;
        }
    }
    return beaten;
}

void shootEnraged(Run& run, HappyLegend& legend)
{
    RunState& state = run.state;
    const LegendRules& rules = run.rules.legends;
    std::vector<Handle> targets = legend.inRange.inside(state.creatures, state.now);
    if (targets.empty()) {
        return;
    }
    const auto count = std::min<std::ptrdiff_t>(std::ssize(targets), rules.shotTargets);
    std::ranges::partial_sort(targets, targets.begin() + count, {},
                              [&](Handle handle) { return state.creatures[handle].id; });
    targets.resize(count);
    state.tally.shotDown += hit(run, targets, rules.shotDamage, legend.lair);
    legend.readyAt = run.after(rules.shotInterval);
}

void shootArmy(Run& run, AngryLegend& legend)
{
    RunState& state = run.state;
    const LegendRules& rules = run.rules.legends;
    const double outOfRange = distance(state.army.position, legend.lair) - rules.shotRange;
    if (outOfRange > 0) {
        const double stride = run.rules.travel.posseSpeed() * run.step();
        legend.lookAt = state.now + static_cast<Step>(outOfRange / stride);
        return;
    }

    const int spared = run.sparedBy(run.forest.area(legend.area).species);
    std::vector<Handle> targets;
    for (const Handle member : state.army.band.members) {
        if (std::ssize(targets) == rules.shotTargets) {
            break;
        }
        if (state.creatures[member].species != spared) {
            targets.push_back(member);
        }
    }
    if (!targets.empty()) {
        // An angry legend is an enemy, so the world's difficulty scales its shot.
        const double damage = rules.shotDamage * run.rules.world.enemyDamage;
        state.tally.lostToAnger += hit(run, targets, damage, legend.lair);
        legend.readyAt = run.after(rules.shotInterval);
        legend.lookAt = legend.readyAt;
    }
}

} // namespace

void shoot(Run& run)
{
    RunState& state = run.state;
    for (HappyLegend& legend : state.happyLegends) {
        if (state.now >= std::max(legend.readyAt, legend.inRange.quietUntil())) {
            shootEnraged(run, legend);
        }
    }

    if (state.now < state.angryLookAt || state.army.band.members.empty()) {
        return;
    }
    state.angryLookAt = never;
    for (AngryLegend& legend : state.angryLegends) {
        if (state.now >= legend.lookAt) {
            shootArmy(run, legend);
        }
        state.angryLookAt = std::min(state.angryLookAt, legend.lookAt);
    }
}

} // namespace soundcheck::states
