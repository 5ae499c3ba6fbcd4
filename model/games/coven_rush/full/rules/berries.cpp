#include "model/games/coven_rush/full/rules/systems.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::full {
namespace {

constexpr Tick lookEvery = 15;
/// Seconds. A berry seldom grows beside a guard that has found none.
constexpr double quietGuardLooksEvery = 3;
constexpr double bitingDistance = 0.5;
constexpr double restAfterEating = 0.6;
constexpr double soonestChange = 2;
constexpr double latestChange = 4;
constexpr double costTolerance = 1e-9;

bool wantsBerry(const Creature& one)
{
    return !one.travelling && one.target.kind == Target::None && one.evolvesAt == farOff &&
           (one.level < Adult || one.health < one.fullHealth);
}

double seekRadius(const Run& run)
{
    return run.rules.game.leash.length + run.rules.game.bushes.detour;
}

/// The bushes that have berries round a leash point. All that she carries share one search.
class BerrySearch {
public:
    const std::vector<int>& around(Run& run, Point point)
    {
        if (std::exchange(m_point, point) != point) {
            run.neighbours.clear();
            run.grounds.bushGrid().forEachWithin(point, seekRadius(run), [&](int bush, double) {
                if (run.state.bushes[bush] != Fruit::None) {
                    run.neighbours.push_back(bush);
                }
            });
        }
        return run.neighbours;
    }

private:
    std::optional<Point> m_point;
};

void claimBerry(Run& run, Creature& one, BerrySearch& search)
{
    const Point point = leashPointOf(run, one);
    double least = 0;
    for (const int bush : search.around(run, point)) {
        const Point place = run.grounds.bushes()[bush];
        const double squared = distanceSquared(place, one.position);
        if (run.state.bushes[bush] == Fruit::Berry && (one.bush < 0 || squared < least) &&
            passesWithin(one.position, point, place, run.rules.game.bushes.detour)) {
            one.bush = bush;
            least = squared;
        }
    }
    if (one.bush >= 0) {
        run.state.bushes[one.bush] = Fruit::Claimed;
    } else if (one.parked && one.detail == Detail::Coarse) {
        one.hungryAt = run.after(quietGuardLooksEvery);
    }
}

/// On a random empty bush, anywhere. The one just eaten from is empty, so there always is one.
void regrow(Run& run, int eaten)
{
    constexpr int tries = 32;
    std::vector<Fruit>& bushes = run.state.bushes;
    const int count = static_cast<int>(bushes.size());
    const Draw draw = Draw(run.grounds.seed(), Purpose::Berries).of(0).of(eaten);
    int bush = draw.below(count);
    for (int attempt = 0; bushes[bush] != Fruit::None; ++attempt) {
        bush = attempt < tries ? draw.of(attempt).below(count) : (bush + 1) % count;
    }
    bushes[bush] = Fruit::Berry;
}

void swallow(Run& run, Creature& one)
{
    const int bush = std::exchange(one.bush, -1);
    run.state.bushes[bush] = Fruit::None;
    one.eatenAt = farOff;
    one.hungryAt = run.after(restAfterEating);
    one.restUntil = one.hungryAt;
    ++run.state.tally.berries;
    regrow(run, bush);
    heal(run, one);
    if (one.level == Adult) {
        return;
    }
    one.berries += run.rules.world.reward;
    const int cost = berryCost(run.rules, one.species, one.level);
    if (one.berries >= cost - costTolerance) {
        one.berries = std::max(0.0, one.berries - cost);
        const Draw draw = run.draw(Purpose::Berries, one).of(one.level);
        one.evolvesAt = run.after(draw.between(soonestChange, latestChange));
    }
}

void evolve(Run& run, Creature& one)
{
    one.level = static_cast<Level>(one.level + 1);
    one.evolvesAt = farOff;
    heal(run, one);
    ++run.state.tally.evolutions;
    run.note({Happening::Kind::Evolved, one.area, run.handleOf(one), one.level});
}

void feed(Run& run, Creature& one, BerrySearch& search)
{
    const Tick now = run.state.world;
    if (now >= one.evolvesAt) {
        evolve(run, one);
    }
    if (one.bush < 0) {
        if (now % lookEvery < run.glance && now >= one.hungryAt && wantsBerry(one)) {
            claimBerry(run, one, search);
        }
        return;
    }
    const Point bush = run.grounds.bushes()[one.bush];
    if (!wantsBerry(one) || !isWithin(bush, leashPointOf(run, one), seekRadius(run))) {
        releaseBerry(run, one);
    } else if (now >= one.eatenAt) {
        swallow(run, one);
    } else if (one.eatenAt == farOff &&
               isWithin(one.position, bush, run.fighterOf(one).body + bitingDistance)) {
        // Its first bite and its last are each seen half a glance late, on average.
        one.eatenAt = run.after(run.rules.game.bushes.eatTime) - (run.glance - 1);
    }
}

} // namespace

void releaseBerry(Run& run, Creature& one)
{
    if (one.bush >= 0) {
        run.state.bushes[one.bush] = Fruit::Berry;
    }
    one.bush = -1;
    one.eatenAt = farOff;
}

void eatBerries(Run& run)
{
    BerrySearch search;
    for (const auto* list : {&run.state.stack, &run.state.parked}) {
        for (const Handle handle : *list) {
            feed(run, run.creature(handle), search);
        }
    }
}

} // namespace soundcheck::full
