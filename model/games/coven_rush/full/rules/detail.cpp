#include "model/games/coven_rush/full/rules/combat.h"

// Who is played how closely. It depends on where she and her animals are, and never on a camera.
namespace soundcheck::full {
namespace {

/// How far two creatures can close between one sorting and the next, with some to spare.
constexpr double closingSpeed = 40;

/// Everyone but the distant idlers.
void listAwake(Run& run)
{
    const State& state = run.state;
    std::vector<Handle>& awake = run.awake;
    awake.clear();
    for (const auto* list : {&state.stack, &state.parked, &state.happy, &state.enraged}) {
        awake.insert(awake.end(), list->begin(), list->end());
    }
    for (const int area : state.watchedAreas) {
        const std::vector<Handle>& wild = state.areas[area].wild;
        awake.insert(awake.end(), wild.begin(), wild.end());
        if (const int lair = run.grounds.lairIn(area);
            lair != noLair && lair < std::ssize(state.legends)) {
            awake.push_back(state.legends[lair].body);
        }
    }
    for (const int lair : state.stirring) {
        if (state.legends[lair].isAwake() &&
            !std::ranges::binary_search(state.watchedAreas, run.grounds.lairs()[lair].area)) {
            awake.push_back(state.legends[lair].body);
        }
    }
}

double closingMargin(const Run& run)
{
    return run.pace(closingSpeed) * secondsOf(run.rules.game.detail.every);
}

double leashedSight(const Run& run)
{
    const FightRules& fight = run.fight;
    return std::max({fight.aggro, fight.guardRadius, fight.pursuit}) + run.rules.game.leash.length;
}

bool isNearWitch(const Run& run, const Creature& one, double metres)
{
    const Witch& witch = run.state.witch;
    return witch.present && witch.mode != Mode::Aloft &&
           (isWithin(one.position, witch.position, metres) ||
            (one.isHostile() && one.area == witch.area));
}

/// Whether it is in a fight that no closed form covers.
bool isBusy(const Run& run, const Creature& one)
{
    if (one.level == Legend) {
        return false;
    }
    if (run.state.world < one.shovedUntil || one.retreating) {
        return true;
    }
    if (one.target.kind == Target::None) {
        return one.phase != Phase::Free;
    }
    return !isBesieging(run, one);
}

/// Makes every two foes that could see each other before the next sorting fine.
void wakeFoes(Run& run, const std::vector<Handle>& awake)
{
    const FightRules& fight = run.fight;
    const double margin = closingMargin(run);
    const double happySight =
        std::max({fight.aggro, fight.happyGuard, run.rules.game.volley.wornReach});

    PointGrid& hostiles = run.hostiles;
    hostiles.clear();
    for (const Handle handle : awake) {
        const Creature& one = run.creature(handle);
        // A napper may wake before the next sorting.
        if (one.isHostile() && (one.napping ? one.isFighter() : takesPart(run, one))) {
            hostiles.add(handle, one.position);
        }
    }
    for (const Handle handle : awake) {
        Creature& one = run.creature(handle);
        if (hostiles.empty() || one.isHostile() || !takesPart(run, one)) {
            continue;
        }
        const double sight = one.standing == Standing::Happy ? happySight : leashedSight(run);
        const auto meet = [&](Handle other, double) {
            if (areFoes(one, run.creature(other))) {
                one.detail = Detail::Fine;
                run.creature(other).detail = Detail::Fine;
            }
        };
        hostiles.forEachWithin(one.position, sight + margin, meet);
        // A guard looks round its sigil, however far it still has to go.
        if (one.parked && !isWithin(one.position, one.sigil, run.rules.game.leash.length)) {
            hostiles.forEachWithin(one.sigil, fight.guardRadius + margin, meet);
        }
    }
}

/// Bodies on the coarse clock may overlap, so those that a legend aims at are let spread out.
void wakeAimedAt(Run& run)
{
    constexpr double heapRadius = 15;
    for (const int lair : run.state.stirring) {
        for (const LegendLife::Aim& aim : run.state.legends[lair].aims) {
            if (aim.target.kind == Target::Creature) {
                run.hostiles.forEachWithin(aim.point, heapRadius, [&](Handle handle, double) {
                    run.creature(handle).detail = Detail::Fine;
                });
            }
        }
    }
}

void sortByDetail(Run& run)
{
    State& state = run.state;
    state.sortedAt = state.world;
    const double sight = std::max(run.rules.game.detail.action, 1.5 * run.kit.range);
    watchAreas(run, sight, leashedSight(run) + closingMargin(run));
    listAwake(run);
    const std::vector<Handle>& awake = run.awake;
    for (const auto* list : {&state.fine, &state.coarse}) {
        for (const Handle handle : *list) {
            run.creature(handle).detail = Detail::Distant;
        }
    }
    for (const Handle handle : awake) {
        Creature& one = run.creature(handle);
        const bool isFine = !run.takesShortcuts || isNearWitch(run, one, sight) || isBusy(run, one);
        one.detail = isFine ? Detail::Fine : Detail::Coarse;
    }
    if (run.takesShortcuts) {
        wakeFoes(run, awake);
        wakeAimedAt(run);
    }

    state.fine.clear();
    state.coarse.clear();
    for (const Handle handle : awake) {
        Creature& one = run.creature(handle);
        (one.detail == Detail::Fine ? state.fine : state.coarse).push_back(handle);
    }
    const auto isOwn = [&](Handle one) { return run.creature(one).standing == Standing::Leashed; };
    state.ownFine =
        static_cast<int>(std::ranges::find_if_not(state.fine, isOwn) - state.fine.begin());
}

void catchUp(Run& run, Creature& one, Tick elapsed)
{
    if (one.level == Legend) {
        return;
    }
    if (one.standing != Standing::Enraged) {
        passTime(run, one, elapsed);
        return;
    }
    chooseFarTarget(run, one);
    if (isBesieging(run, one)) {
        besiege(run, one, elapsed);
        keepOutOfCircles(run, one);
    }
}

} // namespace

void playCoarsely(Run& run)
{
    State& state = run.state;
    const Tick elapsed = state.world - state.sortedAt;
    for (const Handle handle : state.coarse) {
        catchUp(run, run.creature(handle), elapsed);
    }
    state.tally.work += std::ssize(state.coarse);
    sortByDetail(run);
}

} // namespace soundcheck::full
