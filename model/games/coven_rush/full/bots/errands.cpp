#include "model/games/coven_rush/full/bots/priorities.h"

#include <algorithm>
#include <limits>

// The trips that a strategy may add to recruiting and defending: relics, quests and berries.
namespace soundcheck::full {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int attemptsPerRelic = 3;
constexpr int attemptsPerQuest = 2;
constexpr double droppedDreamWait = 10;

constexpr double patchRadius = 10;
constexpr int fewestBerries = 3;
/// One more berry in a patch is worth flying this much farther.
constexpr double metresPerBerry = 60;
constexpr double patchTolerance = 6;
/// The longest that she takes to reach a patch and wait for her posse.
constexpr double mealTripSeconds = 120;

bool isOpenToRelic(const Run& run, int lair)
{
    return !run.state.legends[lair].isAwake();
}

bool isOpenToQuest(const Run& run, int lair)
{
    return isOpenToRelic(run, lair) && !run.state.legends[lair].gaveBuff &&
           run.grounds.lairs()[lair].dream;
}

/// The lair open to a relic whose cost is least, or noLair if none has a finite one.
template <typename Cost>
int cheapestLair(const Run& run, Cost costOf)
{
    int best = noLair;
    double least = infinity;
    for (int lair = 0; lair < std::ssize(run.state.legends); ++lair) {
        const double cost = isOpenToRelic(run, lair) ? costOf(run.grounds.lairs()[lair]) : infinity;
        if (cost < least) {
            best = lair;
            least = cost;
        }
    }
    return best;
}

int lairForRelic(const Pilot& pilot)
{
    const Run& run = pilot.run;
    const auto fromHer = [&](const Lair& lair) {
        return distance(lair.centre, pilot.witch.position);
    };
    switch (pilot.manner.options.relicPolicy) {
    case RelicPolicy::Nearest:
        return cheapestLair(run, fromHer);
    case RelicPolicy::Far:
        return cheapestLair(run, [](const Lair& lair) { return -length(lair.centre); });
    case RelicPolicy::Front: {
        const std::span<const int> upcoming = pilot.state.order.upcoming();
        const auto next =
            upcoming.first(std::min<std::size_t>(upcoming.size(), run.rules.waves.areasPerWave));
        const int front = cheapestLair(run, [&](const Lair& lair) {
            return std::ranges::count(next, lair.area) > 0 ? fromHer(lair) : infinity;
        });
        if (front != noLair) {
            return front;
        }
        break;
    }
    case RelicPolicy::Home:
        break;
    }
    return cheapestLair(run, [](const Lair& lair) { return length(lair.centre); });
}

void beginErrand(const Pilot& pilot, Errand& errand, double limit, int doneBefore)
{
    errand = {.underWay = true,
              .endsAt = pilot.after(limit),
              .attempts = errand.attempts + 1,
              .doneBefore = doneBefore};
}

bool beginRelicTrip(Pilot& pilot)
{
    const State& state = pilot.state;
    Errand& errand = pilot.memory.relic;
    const int most = pilot.manner.options.relicMax;
    if (state.tally.relicsSpent >= most || errand.attempts >= attemptsPerRelic * most ||
        state.now < errand.nextTryAt || (state.relics.empty() && pilot.witch.relics == 0)) {
        return false;
    }
    beginErrand(pilot, errand, pilot.rules.relicFetchLimit, state.tally.relicsSpent);
    if (!state.relics.empty()) {
        errand.place = *std::ranges::min_element(state.relics, {}, [&](Point relic) {
            return distanceSquared(relic, pilot.witch.position);
        });
    }
    return true;
}

bool isDream(const Creature& one, const Dream& dream)
{
    return one.species == dream.species && one.level == dream.level;
}

/// The nearest creature within her reach that she could win for a dream.
Handle freeDreamOf(const Pilot& pilot, const Dream& dream)
{
    Handle best = nobody;
    double nearest = pilot.rules.questReach;
    const auto consider = [&](const std::vector<Handle>& handles) {
        for (const Handle handle : handles) {
            const Creature& one = pilot.run.creature(handle);
            const double away = distance(one.position, pilot.witch.position);
            if (isDream(one, dream) && away < nearest && isWanted(pilot, one)) {
                best = handle;
                nearest = away;
            }
        }
    };
    const Forest& forest = pilot.run.grounds.forest();
    for (int area = 0; area < forest.areaCount(); ++area) {
        if (forest.area(area).species == dream.species) {
            consider(pilot.state.areas[area].wild);
        }
    }
    consider(pilot.state.happy);
    return best;
}

struct Job {
    int lair = noLair;
    Handle creature = nobody;
    double metres = infinity;
};

Job shortestJob(const Pilot& pilot)
{
    const Run& run = pilot.run;
    const Point here = pilot.witch.position;
    Job best;
    for (int index = 0; index < std::ssize(pilot.state.legends); ++index) {
        if (!isOpenToQuest(run, index)) {
            continue;
        }
        const Lair& lair = run.grounds.lairs()[index];
        Job job{index, carriedDreamOf(run, index), distance(here, lair.centre)};
        if (job.creature == nobody) {
            job.creature = freeDreamOf(pilot, *lair.dream);
            if (job.creature == nobody) {
                continue;
            }
            const Point there = run.creature(job.creature).position;
            job.metres = distance(here, there) + distance(there, lair.centre);
        }
        if (job.metres < best.metres) {
            best = job;
        }
    }
    return best;
}

bool beginQuest(Pilot& pilot)
{
    const State& state = pilot.state;
    Errand& errand = pilot.memory.quest;
    const int most = pilot.manner.options.questMax;
    if (state.tally.quests >= most || errand.attempts >= attemptsPerQuest * most ||
        state.now < errand.nextTryAt) {
        return false;
    }
    const Job job = shortestJob(pilot);
    if (job.lair == noLair) {
        endErrand(pilot, errand, pilot.rules.questFailWait);
        return false;
    }
    beginErrand(pilot, errand, pilot.rules.questLimit, state.tally.quests);
    errand.lair = job.lair;
    errand.creature = job.creature;
    return true;
}

/// How long she waits before the next quest, if this one is over.
std::optional<double> waitAfterQuest(const Pilot& pilot, const Errand& errand)
{
    const Run& run = pilot.run;
    const Creature& one = run.creature(errand.creature);
    if (pilot.state.legends[errand.lair].questDone) {
        return pilot.rules.questWait;
    }
    if (errand.reached &&
        !(one.isCarried() && isDream(one, *run.grounds.lairs()[errand.lair].dream))) {
        return droppedDreamWait;
    }
    const bool isLost =
        !one.isCarried() && (!isWanted(pilot, one) || pilot.despairsOf(errand.creature));
    if (isLost || pilot.state.now >= errand.endsAt || !isOpenToQuest(run, errand.lair)) {
        return pilot.rules.questFailWait;
    }
    return std::nullopt;
}

bool canGrow(const Creature& one)
{
    return one.level < Adult;
}

int berriesNear(const Run& run, Point place)
{
    int berries = 0;
    run.grounds.bushGrid().forEachWithin(place, patchRadius, [&](int bush, double) {
        berries += run.state.bushes[bush] == Fruit::Berry ? 1 : 0;
    });
    return berries;
}

std::optional<Point> bestPatch(const Pilot& pilot)
{
    const Run& run = pilot.run;
    std::optional<Point> best;
    double bestScore = -infinity;
    const auto consider = [&](int bush, double squared) {
        const Point place = run.grounds.bushes()[bush];
        // In a legend's circle the world all but stops, and her posse with it.
        if (run.state.bushes[bush] != Fruit::Berry || run.grounds.lairAt(place) != noLair) {
            return;
        }
        const int berries = berriesNear(run, place);
        const double score = metresPerBerry * berries - std::sqrt(squared);
        if (berries >= fewestBerries && score > bestScore) {
            best = place;
            bestScore = score;
        }
    };
    run.grounds.bushGrid().forEachWithin(pilot.witch.position, pilot.rules.feedReach, consider);
    return best;
}

bool beginMeal(Pilot& pilot)
{
    Errand& errand = pilot.memory.meal;
    const auto grows = [&](Handle handle) { return canGrow(pilot.run.creature(handle)); };
    if (!pilot.manner.options.feed || pilot.state.now < errand.nextTryAt ||
        std::ranges::count_if(pilot.state.stack, grows) < pilot.rules.feedFrom) {
        return false;
    }
    const std::optional<Point> patch = bestPatch(pilot);
    if (!patch) {
        endErrand(pilot, errand, pilot.rules.feedWait / 2);
        return false;
    }
    beginErrand(pilot, errand, mealTripSeconds, 0);
    errand.place = *patch;
    return true;
}

} // namespace

void endErrand(const Pilot& pilot, Errand& errand, double wait)
{
    errand.underWay = false;
    errand.nextTryAt = pilot.after(wait);
}

Handle carriedDreamOf(const Run& run, int lair)
{
    if (!isOpenToQuest(run, lair)) {
        return nobody;
    }
    const std::vector<Handle>& stack = run.state.stack;
    const auto newest = std::find_if(stack.rbegin(), stack.rend(), [&](Handle handle) {
        return isDream(run.creature(handle), *run.grounds.lairs()[lair].dream);
    });
    return newest == stack.rend() ? nobody : *newest;
}

bool bringRelic(Pilot& pilot)
{
    Errand& errand = pilot.memory.relic;
    if (!errand.underWay && !beginRelicTrip(pilot)) {
        return false;
    }
    if (pilot.state.tally.relicsSpent > errand.doneBefore) {
        endErrand(pilot, errand, pilot.rules.relicWait);
        return false;
    }
    if (!errand.reached && pilot.witch.relics > 0) {
        errand.reached = true;
        errand.endsAt = pilot.after(pilot.rules.relicCarryLimit);
    }
    if (errand.reached && (errand.lair == noLair || !isOpenToRelic(pilot.run, errand.lair))) {
        errand.lair = lairForRelic(pilot);
    }
    if (pilot.state.now >= errand.endsAt || (errand.reached && errand.lair == noLair)) {
        endErrand(pilot, errand, pilot.rules.relicFailWait);
        return false;
    }

    if (errand.reached) {
        const Lair& lair = pilot.run.grounds.lairs()[errand.lair];
        pilot.memory.doing = {.kind = Doing::Kind::DeliveringRelic, .legend = lair.species};
        pilot.putDown(nobody, clearingOf(lair));
    } else {
        pilot.memory.doing = {Doing::Kind::FetchingRelic};
        pilot.collect(errand.place, pilot.run.rules.game.leash.pickRadius);
    }
    return true;
}

bool doQuest(Pilot& pilot)
{
    Errand& errand = pilot.memory.quest;
    if (!errand.underWay && !beginQuest(pilot)) {
        return false;
    }
    if (const std::optional<double> wait = waitAfterQuest(pilot, errand)) {
        endErrand(pilot, errand, *wait);
        return false;
    }
    const Creature& one = pilot.run.creature(errand.creature);
    const Lair& lair = pilot.run.grounds.lairs()[errand.lair];
    errand.reached = one.isCarried();
    pilot.memory.doing = {errand.reached ? Doing::Kind::DeliveringDream
                                         : Doing::Kind::FetchingDream,
                          one.species, lair.species};
    if (errand.reached) {
        pilot.putDown(errand.creature, clearingOf(lair));
    } else {
        pilot.win(errand.creature);
    }
    return true;
}

bool feed(Pilot& pilot)
{
    Errand& errand = pilot.memory.meal;
    if (!errand.underWay && !beginMeal(pilot)) {
        return false;
    }
    if (pilot.state.now >= errand.endsAt || pilot.state.stack.empty()) {
        endErrand(pilot, errand, pilot.rules.feedWait);
        return false;
    }
    pilot.memory.doing = {Doing::Kind::Feeding};
    const bool arrived = pilot.travel(errand.place, patchTolerance);
    pilot.kite();

    // Her stay counts from when there is someone to eat, since her posse walks while she flies.
    const auto isThere = [&](Handle handle) {
        const Creature& one = pilot.run.creature(handle);
        return canGrow(one) && isWithin(one.position, errand.place, 2 * patchRadius);
    };
    if (arrived && !errand.reached && std::ranges::any_of(pilot.state.stack, isThere)) {
        errand.reached = true;
        errand.endsAt = pilot.after(pilot.rules.feedStay);
    }
    return true;
}

} // namespace soundcheck::full
