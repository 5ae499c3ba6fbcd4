// The wild that nobody is near. They stroll from one goal to the next with nothing to disturb them,
// so they come to the same place however seldom they are played.

#include "model/games/coven_rush/full/rules/systems.h"

#include <boost/container/small_vector.hpp>

#include <algorithm>

namespace soundcheck::full {
namespace {

constexpr Tick surveyEvery = ticks(4);
/// Once she is down this far from where the live areas were listed, they are listed afresh.
constexpr double surveyAfterMetres = 60;
/// Her animals within this distance of one of them watch as one.
constexpr double huddle = 15;

struct Lookout {
    Point position;
    double sight = 0;
};

using Lookouts = boost::container::small_vector<Lookout, 16>;

bool isNearGround(const Witch& witch)
{
    return witch.present && witch.mode != Mode::Aloft;
}

void playIdlers(Run& run, int index)
{
    AreaLife& area = run.state.areas[index];
    const Tick elapsed = run.state.world - std::exchange(area.idledAt, run.state.world);
    if (elapsed > 0) {
        for (const Handle handle : area.wild) {
            passTime(run, run.creature(handle), elapsed);
        }
        run.state.tally.work += std::ssize(area.wild);
    }
}

void markAttended(Run& run)
{
    State& state = run.state;
    for (AreaLife& area : state.areas) {
        area.isAttended = false;
    }
    int last = noArea;
    const auto attend = [&](int area) {
        if (area != noArea && std::exchange(last, area) != area) {
            state.areas[area].isAttended = true;
            for (const int neighbour : run.grounds.neighbours(area)) {
                state.areas[neighbour].isAttended = true;
            }
        }
    };
    attend(state.witch.area);
    for (const auto* list : {&state.stack, &state.parked}) {
        for (const Handle handle : *list) {
            const Creature& one = run.creature(handle);
            attend(run.grounds.areaAt(one.position, one.parked ? one.sigilArea : last));
        }
    }
}

bool isSurveyDue(const Run& run)
{
    const State& state = run.state;
    return !run.takesShortcuts || state.world - state.surveyedAt >= surveyEvery ||
           (isNearGround(state.witch) &&
            !isWithin(state.witch.position, state.surveyedFrom, surveyAfterMetres));
}

/// The idlers of any other area stay where they are.
void listLiveAreas(Run& run)
{
    State& state = run.state;
    state.surveyedAt = state.world;
    state.surveyedFrom = state.witch.position;
    markAttended(run);
    const Forest& forest = run.grounds.forest();
    state.liveAreas.clear();
    for (int index = 0; index < forest.areaCount(); ++index) {
        AreaLife& area = state.areas[index];
        area.idledAt = state.world;
        area.isLive = !run.takesShortcuts || area.isAttended ||
                      isWithin(forest.area(index).site, state.witch.position,
                               run.rules.game.detail.simRadius);
        if (area.isLive) {
            state.liveAreas.push_back(index);
        }
    }
}

void addLookout(Lookouts& lookouts, Point position, double sight)
{
    const auto covers = [&](const Lookout& other) {
        return other.sight >= sight && isWithin(position, other.position, other.sight - sight);
    };
    if (std::none_of(lookouts.rbegin(), lookouts.rend(), covers)) {
        lookouts.push_back({position, sight + huddle});
    }
}

bool isSeen(const Run& run, int area, const Lookouts& lookouts)
{
    return std::ranges::any_of(lookouts, [&](const Lookout& lookout) {
        return run.grounds.comesWithin(area, lookout.position, lookout.sight);
    });
}

void markGuarded(Run& run, double sight)
{
    Lookouts posts;
    for (const Handle handle : run.state.parked) {
        addLookout(posts, run.creature(handle).sigil, sight);
    }
    for (const int area : run.state.liveAreas) {
        run.state.areas[area].isGuarded = isSeen(run, area, posts);
    }
}

/// She, and those of her animals that are not at a post.
Lookouts roversOf(const Run& run, double witchSight, double animalSight)
{
    const State& state = run.state;
    Lookouts rovers;
    if (isNearGround(state.witch)) {
        rovers.push_back({state.witch.position, witchSight});
    }
    for (const auto* list : {&state.stack, &state.parked}) {
        for (const Handle handle : *list) {
            const Creature& one = run.creature(handle);
            if (!one.travelling &&
                !(one.parked && isWithin(one.position, one.sigil, run.rules.game.leash.length))) {
                addLookout(rovers, one.position, animalSight);
            }
        }
    }
    return rovers;
}

} // namespace

void watchAreas(Run& run, double witchSight, double animalSight)
{
    State& state = run.state;
    for (const int area : state.watchedAreas) {
        state.areas[area].idledAt = state.world;
    }
    if (isSurveyDue(run)) {
        for (const int area : state.liveAreas) {
            playIdlers(run, area);
        }
        listLiveAreas(run);
        markGuarded(run, animalSight);
    }
    // Hers, and that of any that has left its own in a chase.
    boost::container::small_vector<int, 16> stirred{isNearGround(state.witch) ? state.witch.area
                                                                              : noArea};
    for (const Handle handle : state.strangers()) {
        if (const Creature& one = run.creature(handle);
            one.standing == Standing::Wild && one.area != stirred.back()) {
            stirred.push_back(one.area);
        }
    }
    const Lookouts rovers = roversOf(run, witchSight, animalSight);
    state.watchedAreas.clear();
    for (const int area : state.liveAreas) {
        if (!run.takesShortcuts || state.areas[area].isGuarded ||
            std::ranges::find(stirred, area) != stirred.end() || isSeen(run, area, rovers)) {
            playIdlers(run, area);
            state.watchedAreas.push_back(area);
        }
    }
}

} // namespace soundcheck::full
