#include "model/games/coven_rush/full/bots/priorities.h"

#include "model/games/coven_rush/full/rules/systems.h"

#include <algorithm>
#include <limits>
#include <numeric>

// Growing her posse: runes, the choice of an area, and the opening bot's tour.
namespace soundcheck::full {
namespace {

constexpr Tick lookForRunesEvery = 6;
/// After this long at something else, she chooses her area afresh.
constexpr Tick forgetAfter = ticks(10);
/// How long she leaves alone an area with a creature that she could not win.
constexpr double shunSeconds = 180;

/// Whether its area would keep one of its kind without it. The dazed are about to go.
bool hasStandIn(const Run& run, const Creature& one)
{
    const auto isOther = [&](Handle handle) {
        const Creature& other = run.creature(handle);
        return &other != &one && other.area == one.area && other.standing != Standing::Dazed;
    };
    return std::ranges::any_of(run.state.areas[one.area].wild, isOther) ||
           std::ranges::any_of(run.state.happy, isOther);
}

/// In a legend's circle her posse all but stops, and its weight would hold her short of a rune.
bool isOutOfReach(const Run& run, const Creature& one)
{
    return awaitsPickup(run, one) && run.rules.game.lairs.slow && !run.state.stack.empty() &&
           sleepingCircleAt(run, one.position) != noLair;
}

/// Whether a careful bot would take it. The baby in a legend's circle is the natural one to leave.
bool mayTake(const Pilot& pilot, const Creature& one)
{
    if (pilot.rules.faults && awaitsPickup(pilot.run, one)) {
        return true;
    }
    return !one.keepsToLair && hasStandIn(pilot.run, one) && !isOutOfReach(pilot.run, one);
}

/// The nearest to her, within a distance, of those that she wants and `accepts` allows.
template <typename Accepts>
Handle nearestWanted(const Pilot& pilot, const std::vector<Handle>& handles, double within,
                     Accepts accepts)
{
    Handle best = nobody;
    double nearestSquared = within * within;
    for (const Handle handle : handles) {
        const Creature& one = pilot.run.creature(handle);
        const double squared = distanceSquared(one.position, pilot.witch.position);
        if (squared < nearestSquared && accepts(one) && isWanted(pilot, one)) {
            best = handle;
            nearestSquared = squared;
        }
    }
    return best;
}

/// The one in an area to win next: a rune that is waiting, or else the nearest.
Handle nextIn(const Pilot& pilot, int area)
{
    constexpr double anywhere = std::numeric_limits<double>::infinity();
    const auto belongs = [&](const Creature& one) { return one.area == area; };
    if (pilot.state.areas[area].befriended > 0) {
        const Handle rune = nearestWanted(pilot, pilot.state.happy, anywhere, belongs);
        if (rune != nobody) {
            return rune;
        }
    }
    return nearestWanted(pilot, pilot.state.areas[area].wild, anywhere, belongs);
}

/// As nextIn, but she stays with one whose meter she has begun, since that would drain.
Handle quarryIn(const Pilot& pilot, int area)
{
    const Handle courted = pilot.memory.courtship.creature;
    if (courted != nobody) {
        const Creature& one = pilot.run.creature(courted);
        const bool isBegun = one.standing == Standing::Happy || affectionOf(pilot.run, one) > 0;
        if (one.area == area && isBegun && isWanted(pilot, one)) {
            return courted;
        }
    }
    return nextIn(pilot, area);
}

bool isWorthVisiting(const Pilot& pilot, int area)
{
    const int lair = pilot.run.grounds.lairIn(area);
    const auto& shunned = pilot.memory.recruitment.shunned;
    return !pilot.state.areas[area].hasWoken() &&
           (lair == noLair || pilot.state.legends[lair].mood != Mood::Angry) &&
           std::ranges::count(shunned, area, &Recruitment::Shunned::area) == 0 &&
           (pilot.rules.faults ? hasOneToSpare(pilot, area) : nextIn(pilot, area) != nobody);
}

void chooseArea(Pilot& pilot)
{
    Recruitment& plan = pilot.memory.recruitment;
    std::erase_if(plan.shunned, [&](const auto& one) { return pilot.state.now >= one.until; });
    const Forest& forest = pilot.run.grounds.forest();
    plan.area = noArea;
    plan.arrived = false;
    plan.chooseAt = pilot.after(pilot.rules.recruitEvery);
    double nearestSquared = pilot.rules.recruitReach * pilot.rules.recruitReach;
    for (int area = 0; area < forest.areaCount(); ++area) {
        const double squared = distanceSquared(forest.area(area).site, pilot.witch.position);
        if (squared < nearestSquared && isWorthVisiting(pilot, area)) {
            plan.area = area;
            nearestSquared = squared;
        }
    }
}

/// Goes to the area of her plan, and then after the quarry.
void visit(Pilot& pilot, Handle quarry)
{
    Recruitment& plan = pilot.memory.recruitment;
    const Area& area = pilot.run.grounds.forest().area(plan.area);
    const Creature& one = pilot.run.creature(quarry);
    if (!plan.arrived) {
        // Within range of it on foot, there is no call to go on to the centre first.
        plan.arrived = pilot.witch.isLanded() &&
                       (isWithin(pilot.witch.position, area.site, pilot.rules.landWithin) ||
                        isWithin(pilot.witch.position, one.position, pilot.rules.riseBeyond));
    }
    if (!plan.arrived) {
        pilot.memory.doing = {Doing::Kind::FlyingTo, area.species};
        pilot.travel(area.site, pilot.rules.landWithin);
        return;
    }
    const bool isWon = awaitsPickup(pilot.run, one);
    const Doing::Kind onFoot = isWon ? Doing::Kind::CollectingRune : Doing::Kind::Inviting;
    pilot.memory.doing = {pilot.witch.isLanded() ? onFoot : Doing::Kind::FlyingTo, one.species};
    pilot.win(quarry);
}

void goHome(Pilot& pilot, Doing::Kind kind)
{
    pilot.memory.doing = {kind};
    pilot.travel(treehouse, pilot.rules.landWithin);
}

/// She reconsiders even in the middle of a fight, and never gives up on a creature.
void recruitWithFaults(Pilot& pilot)
{
    Recruitment& plan = pilot.memory.recruitment;
    if (pilot.state.now >= plan.chooseAt) {
        chooseArea(pilot);
    }
    if (plan.area == noArea || !inviteFromCentre(pilot, plan.area)) {
        pilot.memory.doing = {Doing::Kind::Searching};
    }
}

/// The area that is so many places out from home.
int nthFromHome(const Forest& forest, int places)
{
    std::vector<int> areas(forest.areaCount());
    std::iota(areas.begin(), areas.end(), 0);
    std::erase(areas, forest.home());
    std::ranges::stable_sort(areas, {}, [&](int area) { return length(forest.area(area).site); });
    return areas[places];
}

/// With nothing left to win in an area, the parking policy returns one of its kind to it.
bool putOneBack(Pilot& pilot, int areaIndex)
{
    const State& state = pilot.state;
    const Area& area = pilot.run.grounds.forest().area(areaIndex);
    const auto isParkedThere = [&](Handle handle) {
        const Creature& one = pilot.run.creature(handle);
        return one.sigilArea == areaIndex && one.species == area.species;
    };
    if (pilot.rules.recruiting != Recruiting::Park || state.stack.empty() ||
        pilot.run.creature(state.stack.back()).species != area.species ||
        std::ranges::any_of(state.parked, isParkedThere)) {
        return false;
    }
    pilot.memory.doing = {Doing::Kind::PuttingBack, area.species};
    pilot.putDown(state.stack.back(), area.site);
    return true;
}

/// False once she has nobody left to win there.
bool workOpeningArea(Pilot& pilot, int area)
{
    if (pilot.rules.faults) {
        const bool isBusy = inviteFromCentre(pilot, area);
        // Only her time in the area counts toward her stay.
        if (pilot.memory.doing.kind == Doing::Kind::FlyingTo) {
            ++pilot.memory.recruitment.leaveAt;
        }
        return isBusy;
    }
    const Handle quarry = quarryIn(pilot, area);
    if (quarry != nobody) {
        visit(pilot, quarry);
    }
    return quarry != nobody;
}

} // namespace

bool isWanted(const Pilot& pilot, const Creature& one)
{
    switch (one.standing) {
    case Standing::Dazed:
        return true;
    case Standing::Wild:
    case Standing::Happy:
        return one.level != Legend && (!pilot.manner.spares || mayTake(pilot, one));
    case Standing::Leashed:
    case Standing::Enraged:
    case Standing::Gone:
        break;
    }
    return false;
}

bool collectRune(Pilot& pilot)
{
    Handle& rune = pilot.memory.rune;
    const auto isThere = [&](const Creature& one) { return hasRune(pilot.run, one); };
    if (!pilot.witch.isLanded()) {
        rune = nobody;
    } else if (pilot.state.now % lookForRunesEvery == 0) {
        rune = nearestWanted(pilot, pilot.state.happy, pilot.rules.runeReach, isThere);
    }
    if (rune == nobody || !isThere(pilot.run.creature(rune))) {
        return false;
    }
    const Creature& one = pilot.run.creature(rune);
    pilot.memory.doing = {Doing::Kind::CollectingRune, one.species};
    pilot.collect(one.position, pilot.run.rules.game.leash.runeRadius);
    return true;
}

void recruit(Pilot& pilot)
{
    if (pilot.rules.faults) {
        recruitWithFaults(pilot);
        return;
    }
    Recruitment& plan = pilot.memory.recruitment;
    const Tick now = pilot.state.now;
    if (now - plan.lastAt > forgetAfter || (!plan.arrived && now >= plan.chooseAt)) {
        chooseArea(pilot);
    }
    plan.lastAt = now;

    Handle quarry = plan.area == noArea ? nobody : quarryIn(pilot, plan.area);
    if (quarry != nobody && pilot.despairsOf(quarry)) {
        plan.shunned.push_back({plan.area, pilot.after(shunSeconds)});
        pilot.memory.courtship = {};
        quarry = nobody;
    }
    if (plan.area != noArea && (quarry == nobody || pilot.state.areas[plan.area].hasWoken())) {
        chooseArea(pilot);
        quarry = plan.area == noArea ? nobody : quarryIn(pilot, plan.area);
    }
    if (quarry == nobody) {
        goHome(pilot, Doing::Kind::Searching);
    } else {
        visit(pilot, quarry);
    }
}

void tourOpening(Pilot& pilot)
{
    Recruitment& plan = pilot.memory.recruitment;
    if (plan.area != noArea && pilot.state.now < plan.leaveAt &&
        (workOpeningArea(pilot, plan.area) || putOneBack(pilot, plan.area))) {
        return;
    }
    const Forest& forest = pilot.run.grounds.forest();
    if (plan.visited >= std::min(pilot.rules.openingAreas, forest.areaCount() - 1)) {
        plan.area = noArea;
        goHome(pilot, Doing::Kind::Waiting);
        return;
    }
    plan.area = nthFromHome(forest, plan.visited++);
    plan.arrived = false;
    plan.leaveAt = pilot.after(pilot.rules.openingStay);
}

} // namespace soundcheck::full
