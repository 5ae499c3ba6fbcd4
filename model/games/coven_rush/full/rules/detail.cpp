#include "model/games/coven_rush/full/rules/combat.h"

// Who is played how closely. It depends on where she and her animals are, and never on a camera.
namespace soundcheck::full {
namespace {

/// How far two creatures can close between one sorting and the next, with some to spare.
constexpr double closingSpeed = 40;

bool takesShortcuts(const Run& run)
{
    return run.rules.game.detail.shortcuts && !run.grounds.isOpen();
}

void markAttended(Run& run)
{
    State& state = run.state;
    int last = noArea;
    const auto attend = [&](int area) {
        if (area == noArea || area == last) {
            return;
        }
        last = area;
        state.areas[area].attendedAt = state.world;
        for (const int neighbour : run.grounds.neighbours(area)) {
            state.areas[neighbour].attendedAt = state.world;
        }
    };
    attend(state.witch.area);
    for (const auto* list : {&state.stack, &state.parked}) {
        for (const Handle handle : *list) {
            const Creature& one = run.creature(handle);
            const bool isAtPost = one.parked && one.sigilArea != noArea &&
                                  run.grounds.beyondEdge(one.sigilArea, one.position) < 0;
            attend(isAtPost ? one.sigilArea : run.grounds.areaAt(one.position));
        }
    }
}

/// Everyone but the idlers of distant areas, who stay frozen where they are.
std::vector<Handle> listAwake(const Run& run)
{
    const State& state = run.state;
    const Forest& forest = run.grounds.forest();
    const double radius = run.rules.game.detail.simRadius;
    std::vector<Handle> awake;
    awake.reserve(state.fine.size() + state.coarse.size() + 1);
    for (const auto* list : {&state.stack, &state.parked, &state.happy, &state.enraged}) {
        awake.insert(awake.end(), list->begin(), list->end());
    }
    for (int index = 0; index < forest.areaCount(); ++index) {
        const AreaLife& area = state.areas[index];
        const bool isLive = !takesShortcuts(run) || area.attendedAt == state.world ||
                            isWithin(forest.area(index).site, state.witch.position, radius);
        if (isLive) {
            awake.insert(awake.end(), area.wild.begin(), area.wild.end());
        }
        const int lair = run.grounds.lairIn(index);
        if (lair != noLair && lair < std::ssize(state.legends) &&
            (isLive || state.legends[lair].isAwake())) {
            awake.push_back(state.legends[lair].body);
        }
    }
    return awake;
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
    const double margin = run.pace(closingSpeed) * secondsOf(run.rules.game.detail.every);
    const double leashedSight =
        std::max({fight.aggro, fight.guardRadius, fight.pursuit}) + run.rules.game.leash.length;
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
        if (one.isHostile() || !takesPart(run, one)) {
            continue;
        }
        const double sight = one.standing == Standing::Happy ? happySight : leashedSight;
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
    markAttended(run);
    const std::vector<Handle> awake = listAwake(run);
    for (const auto* list : {&state.fine, &state.coarse}) {
        for (const Handle handle : *list) {
            run.creature(handle).detail = Detail::Frozen;
        }
    }

    const double sight = std::max(run.rules.game.detail.action, 1.5 * run.kit.range);
    for (const Handle handle : awake) {
        Creature& one = run.creature(handle);
        const bool isFine =
            !takesShortcuts(run) || isNearWitch(run, one, sight) || isBusy(run, one);
        one.detail = isFine ? Detail::Fine : Detail::Coarse;
    }
    if (takesShortcuts(run)) {
        wakeFoes(run, awake);
        wakeAimedAt(run);
    }

    state.fine.clear();
    state.coarse.clear();
    for (const Handle handle : awake) {
        Creature& one = run.creature(handle);
        (one.detail == Detail::Fine ? state.fine : state.coarse).push_back(handle);
    }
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
