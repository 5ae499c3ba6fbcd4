#include "model/games/coven_rush/states/letters.h"
#include "model/games/coven_rush/states/systems.h"
#include "model/games/coven_rush/states/watch.h"

// Which task the witch takes when she is free, and how long it lasts.
namespace soundcheck::states {
namespace {

using Choice = std::optional<Task>;

Task taskOf(const Run& run, Errand errand, double seconds, int place = 0)
{
    return {errand, run.state.now, run.after(seconds), place};
}

bool isInAngryRange(const Run& run, Point place)
{
    const double range = run.rules.legends.shotRange;
    return std::ranges::any_of(run.state.angryLegends, [&](const AngryLegend& legend) {
        return distanceSquared(legend.lair, place) <= range * range;
    });
}

double talkTime(const Rules& rules, const std::vector<Birth>& crowd)
{
    if (!rules.letters.on) {
        return rules.states.witch.talkTime[crowd.front().level] / rules.states.witch.skill;
    }
    std::vector<int> needs;
    needs.reserve(crowd.size());
    for (const Birth& birth : crowd) {
        needs.push_back(rules.letters.hits[birth.level]);
    }
    return fillTime(rules.letters, rules.states.witch.skill, needs);
}

/// An invite that takes `share` of the usual time.
Task inviteOf(Run& run, Errand errand, std::vector<Birth> crowd, double share)
{
    const StateRules& rules = run.rules.states;
    const double approach = rules.witch.approach * approachFactor(run.rules.letters);
    const double safely = (talkTime(run.rules, crowd) + approach) * share;
    const double hazard =
        isInAngryRange(run, run.state.witch.position) ? rules.witch.angryHazard : 1;
    run.state.tally.hazardSeconds += safely * (hazard - 1);

    Task task = taskOf(run, errand, safely * hazard, crowd.front().area);
    task.crowd = std::move(crowd);
    return task;
}

double flightTime(const Run& run, Point to)
{
    const TravelRules travel = buffedTravel(run.rules.travel, run.rules.letters);
    return distance(run.state.witch.position, to) / travel.treetopSpeed + travel.landingTime();
}

Choice leashNext(Run& run)
{
    std::vector<Handle>& waiting = run.state.witch.toLeash;
    std::erase_if(waiting,
                  [&](Handle handle) { return run.state.creatures[handle].lot != Lot::Happy; });
    if (waiting.empty()) {
        return std::nullopt;
    }
    Task task = taskOf(run, Errand::Leash, run.rules.states.witch.leashTime);
    task.creature = waiting.front();
    return task;
}

Choice inviteDazed(Run& run)
{
    constexpr double shareOfUsualTime = 0.5;
    if (run.state.dazed.empty()) {
        return std::nullopt;
    }
    const Handle handle = run.state.dazed.front().creature;
    Task task =
        inviteOf(run, Errand::InviteDazed, {run.state.creatures[handle].birth}, shareOfUsualTime);
    task.creature = handle;
    return task;
}

Choice holdSiege(Run& run)
{
    RunState& state = run.state;
    Witch& witch = state.witch;
    if (witch.siege == noSoundsystem || state.army.band.value == 0) {
        return std::nullopt;
    }
    const Point place = state.soundsystems[witch.siege].position;
    if (!witch.siegeLookout.isPosted() || witch.siegeLookout.centre() != place) {
        witch.siegeLookout = postLookout(state, place, run.rules.states.guardRadius);
    }
    if (witch.siegeLookout.inside(state.creatures, state.now).empty()) {
        return std::nullopt;
    }
    return taskOf(run, Errand::Hold, 0, witch.siege);
}

Choice goToSiege(Run& run)
{
    const RunState& state = run.state;
    const WitchRules& rules = run.rules.states.witch;
    if (rules.policy == Policy::Mass || state.army.band.value == 0) {
        return std::nullopt;
    }
    const double largest = rules.margin * static_cast<double>(state.army.band.value);
    int chosen = noSoundsystem;
    Millionths biggest = 0;
    for (const int index : state.standing) {
        const Millionths value = state.soundsystems[index].siegeValue;
        if (value > biggest && static_cast<double>(value) <= largest) {
            chosen = index;
            biggest = value;
        }
    }
    if (chosen == noSoundsystem) {
        return std::nullopt;
    }
    const Point place = state.soundsystems[chosen].position;
    const double walk = distance(state.army.position, place) / run.rules.travel.posseSpeed();
    return taskOf(run, Errand::ToSiege, std::max(flightTime(run, place), walk), chosen);
}

int areaToRecruit(const Run& run)
{
    const RunState& state = run.state;
    for (const int area : state.order.upcoming()) {
        if (!state.areas[area].wild.empty()) {
            return area;
        }
    }
    const double detour = run.rules.states.witch.angryDetour * run.forest.areaWidth();
    int nearest = noArea;
    double least = std::numeric_limits<double>::infinity();
    for (int index = 0; index < run.forest.areaCount(); ++index) {
        const AreaLife& area = state.areas[index];
        if (area.hasWoken() || area.wild.empty()) {
            continue;
        }
        const double away = distance(state.witch.position, run.forest.area(index).site) +
                            (area.menaced ? detour : 0);
        if (away < least) {
            nearest = index;
            least = away;
        }
    }
    return nearest;
}

/// The highest level first, and within a level the oldest.
std::vector<Birth> crowdIn(const AreaLife& area, const LetterRules& letters)
{
    const std::size_t size = letters.on ? letters.crowd : 1;
    std::vector<Birth> crowd;
    for (const Level level : {Adult, Young, Baby}) {
        for (auto birth = area.wild.begin(); birth != area.wild.end() && crowd.size() < size;
             ++birth) {
            if (birth->level == level) {
                crowd.push_back(*birth);
            }
        }
    }
    return crowd;
}

Choice recruit(Run& run)
{
    const RunState& state = run.state;
    const StateRules& rules = run.rules.states;
    if (state.recruitsLeft == 0) {
        return std::nullopt;
    }
    const int index = areaToRecruit(run);
    const AreaLife& area = state.areas[index];
    if (state.witch.area != index) {
        const double search =
            rules.witch.walkIn * run.forest.areaWidth() / run.rules.travel.groundSpeed;
        return taskOf(run, Errand::Fly, flightTime(run, run.forest.area(index).site) + search,
                      index);
    }
    if (state.witch.relicsHeld > 0 && wakesNext(run, index) && run.forest.area(index).hasLegend &&
        area.mood != Mood::Happy) {
        return taskOf(run, Errand::Relic, rules.relics.time, index);
    }
    return inviteOf(run, Errand::Invite, crowdIn(area, run.rules.letters), 1);
}

} // namespace

Task chooseTask(Run& run)
{
    if (run.rules.states.witch.policy != Policy::Idle) {
        for (const auto consider : {leashNext, inviteDazed, holdSiege, goToSiege, recruit}) {
            if (Choice task = consider(run)) {
                return std::move(*task);
            }
        }
    }
    return {Errand::Idle, run.state.now, run.state.now + 1};
}

} // namespace soundcheck::states
