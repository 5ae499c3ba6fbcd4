#include "model/games/coven_rush/world/population.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/portable_math.h"
#include "model/base/text.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/march.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace soundcheck {
namespace {

constexpr int placementTries = 12;
/// Keeps 10 × 0.1 from flooring to 0.
constexpr double floorTolerance = 1e-9;

int grownBy(double perWave, int wave)
{
    return static_cast<int>(wave * perWave + floorTolerance);
}

int gainAt(const GrowthRules& growth, double scale, int wave)
{
    const double perWave = growth.on ? growth.perWave * scale : 0;
    return grownBy(perWave, wave) - grownBy(perWave, wave - 1);
}

Draw growthDraws(Seed seed, const Area& area)
{
    return Draw(seed, Purpose::GrowthLevel).of(area.key());
}

Level drawLevel(const GrowthRules& growth, const Draw& draw)
{
    const auto& [baby, young, adult] = growth.weights;
    const double drawn = draw.between(0, baby + young + adult);
    return static_cast<Level>((drawn < baby ? 0 : 1) + (drawn < baby + young ? 0 : 1));
}

} // namespace

double countScale(const Rules& rules, int species)
{
    return std::round(100 / rules.creatures.strength[species]) / 100 * rules.world.enemyCount;
}

int startingCount(const Rules& rules, const Area& area, Level level)
{
    double base = rules.population.start[level];
    if (level == Adult && rules.population.adultsPerDistance != 0) {
        const double areasFromHome = length(area.site) / rules.map.areaWidth();
        base += std::round(rules.population.adultsPerDistance * areasFromHome);
    }
    if (base == 0) {
        return 0;
    }
    return std::max(1, static_cast<int>(std::lround(base * countScale(rules, area.species))));
}

Point pointInDisc(Point centre, double radius, const Draw& draw)
{
    const double away = radius * std::sqrt(draw.unit());
    return centre + heading(draw.of(1).between(0, 2 * std::numbers::pi)) * away;
}

Point pointInArea(const Forest& forest, int area, double radius, const Draw& draw)
{
    const Point site = forest.area(area).site;
    // These are the points of pointInDisc(). Four of their bearings cost no more than one.
    constexpr int atOnce = 4;
    for (int first = 0; first < placementTries; first += atOnce) {
        std::array<double, atOnce> angles{};
        std::array<double, atOnce> metres{};
        for (int place = 0; place < atOnce; ++place) {
            const Draw attempt = draw.of(first + place);
            metres[place] = radius * std::sqrt(attempt.unit());
            angles[place] = attempt.of(1).between(0, 2 * std::numbers::pi);
        }
        std::array<portable::SineCosine, atOnce> turns;
        portable::sinCosOfEach(angles, turns);
        for (int place = 0; place < atOnce; ++place) {
            const Point point =
                site + Point{turns[place].cosine, turns[place].sine} * metres[place];
            if (forest.holds(area, point)) {
                return point;
            }
        }
    }
    return site;
}

std::vector<Resident> residentsOf(const Rules& rules, const Forest& forest, Seed seed, int area,
                                  Level lowest)
{
    std::vector<Resident> residents;
    if (area == forest.home()) {
        return residents;
    }
    const Area& home = forest.area(area);
    const Draw places = Draw(seed, Purpose::StartPlace).of(home.key());
    const Draw paces = Draw(seed, Purpose::Pace).of(home.key());
    const double radius = rules.population.startSpread * forest.areaWidth();
    const double spread = rules.creatures.paceSpread;
    for (const Level level : {Baby, Young, Adult}) {
        const int count = level >= lowest ? startingCount(rules, home, level) : 0;
        for (int number = 0; number < count; ++number) {
            const double pace = paces.of(level).of(number).between(1 - spread, 1 + spread);
            residents.push_back({level, number,
                                 pointInArea(forest, area, radius, places.of(level).of(number)),
                                 pace * speciesPace(rules, home.species)});
        }
    }
    return residents;
}

int growthAt(const GrowthRules& growth, double scale, int wave)
{
    return gainAt(growth, scale, wave);
}

Level grownLevel(const GrowthRules& growth, Seed seed, const Area& area, int wave, int number)
{
    return drawLevel(growth, growthDraws(seed, area).of(wave).of(number));
}

std::array<int, 3> grownCounts(std::span<const GrowthRules> byWave, double scale, Seed seed,
                               const Area& area)
{
    const Draw draws = growthDraws(seed, area);
    std::array<int, 3> counts{};
    int wave = 0;
    for (const GrowthRules& growth : byWave) {
        const int gained = gainAt(growth, scale, ++wave);
        for (int number = 0; number < gained; ++number) {
            ++counts[drawLevel(growth, draws.of(wave).of(number))];
        }
    }
    return counts;
}

void checkCreatureLimit(const Rules& rules)
{
    double scale = 0;
    for (int species = 0; species < rules.map.speciesCount; ++species) {
        scale += countScale(rules, species) / rules.map.speciesCount;
    }
    const PopulationRules& population = rules.population;
    const double areas = expectedAreaCount(rules.map);
    const double meanDistance = 0.38 * std::sqrt(areas); // From the middle of a disc or a square.
    const double starting = population.start[Baby] + population.start[Young] +
                            population.start[Adult] + population.adultsPerDistance * meanDistance;

    // An area grows until it wakes or the run is stopped.
    const double waves = std::min({static_cast<double>(rules.simulation.maxWaves),
                                   rules.simulation.maxMinutes * 60 / rules.waves.interval,
                                   areas / rules.waves.areasPerWave});
    const double growingAreas = areas - waves * rules.waves.areasPerWave / 2;
    const double grown = population.growth.on ? population.growth.perWave * waves : 0;
    checkCreatureCount(scale * (areas * starting + growingAreas * grown),
                       "population.start.*, population.growth.perWave, world.enemyCountMult, the "
                       "size of the map or sim.maxWaves");
}

void checkCreatureCount(double count, std::string_view cause)
{
    if (count > limits::creatures) {
        throw InputError(fmt::format(
            "A run would hold about {} creatures, which is past the limit of {}. Lower {}.",
            roundedNumber(std::round(count)), roundedNumber(limits::creatures), cause));
    }
}

} // namespace soundcheck
