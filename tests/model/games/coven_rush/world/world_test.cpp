#include "model/api/run_spec.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/keep_least.h"
#include "model/games/coven_rush/world/march.h"
#include "model/games/coven_rush/world/population.h"
#include "model/games/coven_rush/world/route.h"
#include "model/games/coven_rush/world/wave_clock.h"
#include "model/games/coven_rush/world/wave_order.h"
#include "model/lab/watching/keyframes.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <algorithm>
#include <set>

using namespace soundcheck;

namespace {

constexpr int seeds = 25;

int nearestSite(const Forest& forest, Point point)
{
    const auto nearest = std::ranges::min_element(
        forest.areas(), {}, [&](const Area& area) { return distanceSquared(area.site, point); });
    return static_cast<int>(nearest - forest.areas().begin());
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private slots:
    void theThreeMapFormsHaveTheirSizes()
    {
        const Forest old(
            assembleRules({{"map.shape", "square"}, {"mapAreas", 20.0}, {"areaScale", 4.0}}).map,
            1);
        QCOMPARE(old.areaCount(), 400);
        QCOMPARE(old.areaWidth(), 112.0);
        QCOMPARE(old.home(), 10 * 20 + 10);
        QCOMPARE(Forest(assembleRules({{"map.shape", "square"}}).map, 1).areaCount(), 196);
        double total = 0;
        for (int run = 0; run < seeds; ++run) {
            total += Forest(assembleRules({}).map, nthSeed(run)).areaCount();
        }
        QVERIFY_NEAR(total / seeds, 196, 3);
    }

    void groundBelongsToTheNearestSite()
    {
        for (const double disc : {0.0, 61.5, 300.0}) {
            const Forest forest(assembleRules({{"home.radius", disc}}).map, nthSeed(3));
            for (int sample = 0; sample < 2000; ++sample) {
                const Point point = pointInDisc({}, 900, Draw(1, Purpose::Site).of(sample));
                const int owner = length(point) < disc ? forest.home() : nearestSite(forest, point);
                QCOMPARE(forest.areaAt(point), owner);
                QVERIFY(forest.holds(owner, point));
                for (const int neighbour : forest.neighbours(owner)) {
                    QVERIFY(!forest.holds(neighbour, point));
                }
            }
        }
    }

    void outlinesAreVoronoiCellsAndNeighboursAreMutual()
    {
        const Forest forest(assembleRules({}).map, nthSeed(1));
        for (int area = 0; area < forest.areaCount(); ++area) {
            for (const int neighbour : forest.neighbours(area)) {
                QCOMPARE(std::ranges::count(forest.neighbours(neighbour), area), 1);
            }
            for (const Point corner : forest.outline(area)) {
                QVERIFY_NEAR(distance(corner, forest.area(nearestSite(forest, corner)).site),
                             distance(corner, forest.area(area).site), 1e-6);
            }
        }
    }

    void sitesKeepClearOfHomeAndOfTheirOwnSpecies()
    {
        // On these, the first draws leave two of a kind touching from three cells apart.
        std::vector<Seed> maps{3611, 5791, 13526};
        for (int run = 0; run < seeds; ++run) {
            maps.push_back(nthSeed(run));
        }
        for (const Seed seed : maps) {
            const Forest forest(assembleRules({}).map, seed);
            for (int index = 0; index < forest.areaCount(); ++index) {
                const Area& area = forest.area(index);
                QVERIFY(index == forest.home() || length(area.site) >= 61.5 + 0.3 * 168 - 1e-9);
                QVERIFY(index == forest.home() ||
                        std::abs(distance(area.spot - Point{0, 3}, area.site) - 5) <= 2);
                for (const int neighbour : forest.neighbours(index)) {
                    QVERIFY(forest.area(neighbour).species != area.species);
                }
                const auto nearTwins =
                    std::ranges::count_if(forest.areas(), [&](const Area& other) {
                        return other.species == area.species &&
                               std::abs(other.cell.column - area.cell.column) <= 2 &&
                               std::abs(other.cell.row - area.cell.row) <= 2;
                    });
                QCOMPARE(nearTwins, 1);
            }
        }
    }

    void aShareOfTheAreasHoldsLegendsAndAGreaterShareKeepsThem()
    {
        const Forest half(assembleRules({{"map.shape", "square"}}).map, 5);
        const Forest more(assembleRules({{"map.shape", "square"}, {"legends.share", 0.8}}).map, 5);
        QCOMPARE(std::ranges::count(half.areas(), true, &Area::hasLegend), 98);
        QCOMPARE(std::ranges::count(more.areas(), true, &Area::hasLegend), 156);
        QVERIFY(!more.area(more.home()).hasLegend);
        for (int area = 0; area < half.areaCount(); ++area) {
            QVERIFY(!half.area(area).hasLegend || more.area(area).hasLegend);
        }
    }

    void theRouteIsAClockwiseSpiralThroughEveryArea()
    {
        const Rules rules = assembleRules({{"route.rings.min", 6.0}, {"route.rings.max", 6.0}});
        const Forest forest(rules.map, nthSeed(0));
        const std::vector<int> route = spiralRoute(forest, rules.waves, nthSeed(0));
        QCOMPARE(std::set(route.begin(), route.end()).size(), forest.areaCount() - 1);
        QCOMPARE(std::ranges::count(route, forest.home()), 0);
        const std::size_t ring = route.size() / 6;
        double turned = 0;
        for (std::size_t stop = 1; stop < ring; ++stop) {
            const Point from = forest.area(route[stop - 1]).spot;
            const Point to = forest.area(route[stop]).spot;
            turned += std::atan2(from.x * to.z - from.z * to.x, dot(from, to));
            QVERIFY(length(to) <= length(forest.area(route[ring]).spot));
        }
        QVERIFY_NEAR(turned, 5.8, 0.7);
    }

    void theRoutePickerFollowsTheWholeRouteThoughItPlansAheadInParts()
    {
        for (const double rings : {1.0, 6.0, 100.0}) {
            const Rules rules = assembleRules({{"route.rings.min", rings},
                                               {"route.rings.max", rings},
                                               {"party.areasPerWave", 3.0}});
            const Forest forest(rules.map, nthSeed(4));
            const std::vector<int> route = spiralRoute(forest, rules.waves, nthSeed(4));
            WaveOrder order(forest, rules.waves, nthSeed(4));
            for (std::size_t stop = 0; stop < route.size(); ++stop) {
                QCOMPARE(order.upcoming().size(), std::min<std::size_t>(6, route.size() - stop));
                QCOMPARE(order.wake(forest, rules.waves), route[stop]);
            }
            QCOMPARE(order.wake(forest, rules.waves), noArea);
        }
    }

    void keepingTheLeastIsAStableSortCutShort()
    {
        using Item = std::pair<double, int>;
        for (int trial = 0; trial < 300; ++trial) {
            const Draw draw(trial, Purpose::Site);
            const int distinctKeys = 1 + draw.of(0).below(60);
            std::vector<Item> items(draw.of(1).below(40));
            for (int index = 0; index < std::ssize(items); ++index) {
                items[index] = {std::pow(draw.of(2).of(index).below(distinctKeys), 3) / 7, index};
            }
            const int count = draw.of(3).below(static_cast<int>(items.size()) + 1);
            std::vector<Item> expected = items;
            std::ranges::sort(expected);
            expected.resize(count);
            keepLeast(items, count, &Item::first);
            QVERIFY(items == expected);
        }
    }

    void theNoisyPickerSpreadsFromWhatStandsUntilTheMapRunsOut()
    {
        const Rules rules = assembleRules({{"party.picker", "noisy"}, {"map.shape", "square"}});
        const Forest forest(rules.map, nthSeed(2));
        WaveOrder order(forest, rules.waves, nthSeed(2));
        std::set<int> reached{forest.home()};
        while (!order.upcoming().empty()) {
            const int promised = order.upcoming().front();
            QCOMPARE(order.upcoming().size(), std::min<std::size_t>(2, 196 - reached.size()));
            QCOMPARE(order.wake(forest, rules.waves), promised);
            QVERIFY(std::ranges::any_of(forest.neighbours(promised),
                                        [&](int area) { return reached.contains(area); }));
            QVERIFY(reached.insert(promised).second);
        }
        QCOMPARE(reached.size(), 196);
        QCOMPARE(order.wake(forest, rules.waves), noArea);
    }

    void growthIsAStaircase()
    {
        const GrowthRules half{true, 0.5, {1, 1, 1}};
        QCOMPARE(growthAt(half, 1, 1), 0);
        QCOMPARE(growthAt(half, 1, 2), 1);
        QCOMPARE(growthAt(half, 3, 1), 1);
        QCOMPARE(growthAt(half, 3, 2), 2);
        QCOMPARE(growthAt({true, 0.1, {1, 1, 1}}, 1, 10), 1);
        QCOMPARE(growthAt({false, 5, {1, 1, 1}}, 1, 2), 0);
    }

    void growthSoFarIsTheSumOfEachWaveUnderItsOwnRule()
    {
        const std::vector<GrowthRules> byWave{{true, 2, {0, 1, 0}},
                                              {false, 2, {1, 1, 1}},
                                              {true, 3, {0, 0, 1}},
                                              {true, 1, {1, 0, 0}}};
        QCOMPARE(grownCounts(byWave, 2, 1, {}), (std::array{2, 4, 6}));
    }

    void strengthTradesNumbersForSize()
    {
        const Rules rules =
            assembleRules({{"strength.species.badger", 0.3}, {"strength.species.boar", 3.0}});
        QCOMPARE(countScale(rules, 0), 3.33);
        QCOMPARE(startingCount(rules, {.species = 0}, Young), 3);
        QCOMPARE(startingCount(rules, {.species = 1}, Young), 1);
        QCOMPARE(startingCount(rules, {.species = 0}, Adult), 0);
    }

    void residentsStandOnTheirOwnGround()
    {
        const Rules rules = assembleRules({{"population.start.adults", 2.0}});
        const Forest forest(rules.map, 9);
        QVERIFY(residentsOf(rules, forest, 9, forest.home()).empty());
        for (int area = 0; area < forest.home(); ++area) {
            const std::vector<Resident> residents = residentsOf(rules, forest, 9, area);
            QCOMPARE(residents.size(), 4);
            for (const Resident& resident : residents) {
                QCOMPARE(forest.areaAt(resident.position), area);
                QVERIFY(distance(resident.position, forest.area(area).site) <= 0.75 * 168);
                QVERIFY_NEAR(resident.pace / speciesPace(rules, forest.area(area).species), 1, 0.3);
            }
        }
    }

    void aPointInAnAreaIsTheFirstTryThatLandsThere()
    {
        const Forest forest(assembleRules({}).map, 9);
        const double radius = 2 * forest.areaWidth();
        int atTheSite = 0;
        for (int area = 0; area < forest.areaCount(); ++area) {
            const Draw draw = Draw(9, Purpose::StartPlace).of(area);
            const Point site = forest.area(area).site;
            Point expected = site;
            for (int attempt = 11; attempt >= 0; --attempt) {
                const Point point = pointInDisc(site, radius, draw.of(attempt));
                expected = forest.areaAt(point) == area ? point : expected;
            }
            QVERIFY(pointInArea(forest, area, radius, draw) == expected);
            atTheSite += expected == site ? 1 : 0;
        }
        QVERIFY(atTheSite > 0 && atTheSite < forest.areaCount());
    }

    void aWalkEndsExactlyInReach()
    {
        const Walk walk = planWalk({0, 0}, {100, 0}, 10, 0.45);
        QCOMPARE(walk.steps, 200);
        QCOMPARE(walk.after(100).x, 45.0);
        QCOMPARE(walk.after(999).x, 90.0);
        QCOMPARE(planWalk({0, 0}, {10.0000005, 0}, 10, 0.45).steps, 0);
        QCOMPARE(planWalk({0, 0}, {100, 0}, 10, 0).steps, never);
    }

    void penaltiesStackAndLaterGapsAreNormal()
    {
        const WaveRules rules = assembleRules({}).waves;
        WaveClock clock(rules, 0.5);
        QCOMPARE(clock.nextWaveStep(rules), 1200);
        QCOMPARE(clock.bringForward(rules, 1000), 60.0);
        QCOMPARE(clock.bringForward(rules, 1000), 40.0);
        QCOMPARE(clock.nextWaveStep(rules), 1000);
        clock.startWave(rules, 1000);
        QCOMPARE(clock.nextWaveStep(rules), 1600);
    }

    void keyframesThinOutWithinTheirBudget()
    {
        Keyframes<std::int64_t> keyframes(4, 10);
        while (keyframes.nextStep() <= 100) {
            keyframes.add(keyframes.nextStep());
        }
        QCOMPARE(keyframes.before(39), 0);
        QCOMPARE(keyframes.before(79), 40);
        QCOMPARE(keyframes.before(5000), 80);
    }
};

SOUNDCHECK_TEST(WorldTest)
#include "world_test.moc"
