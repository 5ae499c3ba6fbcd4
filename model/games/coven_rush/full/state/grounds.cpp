#include "model/games/coven_rush/full/state/grounds.h"

#include "model/base/error.h"
#include "model/games/coven_rush/full/state/motion.h"
#include "model/games/coven_rush/rules/bestiary.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/lairs.h"
#include "model/games/coven_rush/world/population.h"

#include <limits>
#include <numeric>

namespace soundcheck::full {
namespace {

constexpr double clearly = 0.01; ///< Metres.
constexpr double endless = std::numeric_limits<double>::infinity();
/// How far creatures wander in an arena.
constexpr double openRoaming = 60;
constexpr int lairTries = 24;
/// The bodies of the species with the smallest and the largest circle.
constexpr double smallestBody = 0.3;
constexpr double largestBody = 1.4;
/// The width of the area for which bushes and berries are counted.
constexpr double berryAreaWidth = 112;
/// In area widths: how far from its area's site a patch of bushes stands.
constexpr double nearestPatch = 0.15;
constexpr double farthestPatch = 0.65;
constexpr int patchTries = 6;
/// On a whole map. Only areas kilometres wide would have more.
constexpr double mostBushes = 1e6;

double circleRadius(const LairRules& rules, int species)
{
    const double bulk =
        (bestiary[species].defaults.body - smallestBody) / (largestBody - smallestBody);
    return std::lerp(rules.smallestCircle, rules.largestCircle, bulk);
}

/// The shared lair, unless that is on a neighbour's ground or too near a soundsystem's spot.
Point lairCentre(const Rules& rules, const Grounds& grounds, int area)
{
    const Forest& forest = grounds.forest();
    const Point usual = lairOf(rules, forest, grounds.seed(), area);
    if (area == forest.home()) {
        return usual;
    }
    const auto roomAt = [&](Point point) {
        double room = forest.areaAt(point) == area ? distance(point, forest.area(area).spot) : -1;
        for (const int neighbour : grounds.neighbours(area)) {
            room = std::min(room, distance(point, forest.area(neighbour).spot));
        }
        return room;
    };
    const Draw draw = Draw(grounds.seed(), Purpose::Lair).of(forest.area(area).key()).of(lairTries);
    Point best = usual;
    for (int attempt = 0; attempt < lairTries && roomAt(best) < rules.game.lairs.fromSoundsystem;
         ++attempt) {
        const Point other = grounds.pointIn(area, draw.of(attempt));
        best = roomAt(other) > roomAt(best) ? other : best;
    }
    return best;
}

Point patchCentre(const Forest& forest, int area, const Draw& draw)
{
    Point centre;
    for (int attempt = 0; attempt < patchTries; ++attempt) {
        const Draw one = draw.of(attempt);
        const double away = one.between(nearestPatch, farthestPatch) * forest.areaWidth();
        centre = forest.area(area).site + heading(one.of(1).between(0, fullTurn)) * away;
        if (forest.areaAt(centre) == area) {
            return centre;
        }
    }
    return forest.areaAt(centre) == noArea ? forest.area(area).site : centre;
}

std::vector<int> shuffled(int count, const Draw& draw)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int index = count - 1; index > 0; --index) {
        std::swap(order[index], order[draw.of(index).below(index + 1)]);
    }
    return order;
}

/// How far home's ground reaches from the dancefloor in one direction.
double homeEdge(const Forest& forest, Point direction)
{
    double metres = 0;
    while (forest.areaAt(direction * (metres + 1)) == forest.home()) {
        ++metres;
    }
    return metres;
}

} // namespace

std::optional<Dream> dreamOf(const Rules& rules, const Forest& forest, Seed seed, int area)
{
    const Area& own = forest.area(area);
    std::array<double, allSpecies.size()> nearest{};
    nearest.fill(endless);
    for (int index = 0; index < forest.areaCount(); ++index) {
        const Area& other = forest.area(index);
        if (index != forest.home() && other.species != own.species) {
            nearest[other.species] =
                std::min(nearest[other.species], distance(own.site, other.site));
        }
    }
    const auto speciesWithin = [&](double metres) {
        std::vector<int> found;
        for (int species = 0; species < std::ssize(nearest); ++species) {
            if (nearest[species] < endless && nearest[species] <= metres) {
                found.push_back(species);
            }
        }
        return found;
    };

    double limit = rules.game.quests.cap * forest.areaWidth();
    const bool isCapped = limit > 0;
    std::vector<int> choices = speciesWithin(limit);
    if (!isCapped || choices.empty()) {
        choices = speciesWithin(endless);
    }
    if (choices.empty()) {
        return std::nullopt;
    }
    for (const int species : choices) {
        limit = isCapped ? limit : std::max(limit, nearest[species]);
    }
    const Draw draw = Draw(seed, Purpose::Quest).of(own.key());
    const int species = choices[draw.below(static_cast<int>(choices.size()))];
    return Dream{species, static_cast<Level>(draw.of(1).below(Adult + 1)), nearest[species],
                 nearest[species] < limit ? nearest[species] / limit : 1};
}

Grounds::Grounds(const Rules& rules, Seed seed, std::optional<double> openRadius)
    : m_seed(seed),
      m_openRadius(openRadius),
      m_forest(rules.map, seed),
      m_roamRadius(rules.population.startSpread * m_forest.areaWidth()),
      m_homeDisc(rules.map.homeDisc),
      m_plots(m_forest.areaCount())
{
}

Grounds::Grounds(const Rules& rules, Seed seed) : Grounds(rules, seed, std::nullopt)
{
    survey();
    placeLairs(rules);
    plantBushes(rules);
    hideRelics(rules);
}

Grounds Grounds::open(const Rules& rules, Seed seed, double radius, std::vector<Lair> lairs)
{
    Grounds grounds(rules, seed, radius > 0 ? radius : endless);
    const Forest& forest = grounds.m_forest;
    if (std::ssize(lairs) >= forest.areaCount()) {
        throw InputError("Each legend needs an area of the map besides home, and this map has too "
                         "few. Take some legends out, or enlarge the map.");
    }
    for (int index = 0; index < std::ssize(lairs); ++index) {
        lairs[index].area = index < forest.home() ? index : index + 1;
        grounds.m_plots[lairs[index].area].lair = index;
    }
    grounds.m_lairs = std::move(lairs);
    return grounds;
}

int Grounds::areaAt(Point point) const
{
    if (m_openRadius) {
        return isWithin(point, {}, *m_openRadius) ? m_forest.home() : noArea;
    }
    return m_forest.areaAt(point);
}

int Grounds::areaNear(Point point, int guess) const
{
    // Home's disc may reach past its edges.
    const bool isRight = guess != noArea && !m_openRadius && beyondEdge(guess, point) < -clearly &&
                         (guess == m_forest.home() || !isWithin(point, {}, m_homeDisc));
    return isRight ? guess : areaAt(point);
}

double Grounds::beyondEdge(int area, Point point) const
{
    if (m_openRadius) {
        return length(point) - *m_openRadius;
    }
    double beyond = -endless;
    for (const Edge& edge : m_plots[area].edges) {
        beyond = std::max(beyond, dot(edge.outward, point) - edge.offset);
    }
    return beyond;
}

Point Grounds::pointIn(int area, const Draw& draw) const
{
    return m_openRadius ? pointInDisc({}, std::min(*m_openRadius, openRoaming), draw)
                        : pointInArea(m_forest, area, m_roamRadius, draw);
}

int Grounds::searchLairs(Point point) const
{
    int found = noLair;
    m_lairGrid.forEachWithin(point, m_largestCircle, [&](int lair, double squared) {
        if (squared < m_lairs[lair].radius * m_lairs[lair].radius) {
            found = lair;
        }
    });
    return found;
}

void Grounds::survey()
{
    for (int area = 0; area < m_forest.areaCount(); ++area) {
        m_plots[area].neighbours = m_forest.neighbours(area);
        const std::vector<Point> outline = m_forest.outline(area);
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            const Point from = outline[corner];
            m_plots[area].radius =
                std::max(m_plots[area].radius, distance(from, m_forest.area(area).site));
            const Point across = sideways(unit(outline[(corner + 1) % outline.size()] - from));
            const Point outward =
                across * (dot(across, m_forest.area(area).site - from) > 0 ? -1 : 1);
            if (outward != Point{}) {
                m_plots[area].edges.push_back({outward, dot(outward, from)});
            }
        }
        const Point site = m_forest.area(area).site;
        const double fromHome = area == m_forest.home() ? endless : length(site) - m_homeDisc;
        m_plots[area].core = std::max(0.0, std::min(-beyondEdge(area, site), fromHome) - clearly);
    }
}

void Grounds::placeLairs(const Rules& rules)
{
    for (int area = 0; area < m_forest.areaCount(); ++area) {
        if (!hasLegend(rules, m_forest, area)) {
            continue;
        }
        const int species = m_forest.area(area).species;
        m_plots[area].lair = static_cast<int>(m_lairs.size());
        m_lairs.push_back({area, species, lairCentre(rules, *this, area),
                           circleRadius(rules.game.lairs, species),
                           dreamOf(rules, m_forest, m_seed, area)});
        m_lairGrid.add(m_plots[area].lair, m_lairs.back().centre);
        m_largestCircle = std::max(m_largestCircle, m_lairs.back().radius);
        markPatches(m_lairs.back());
    }
}

void Grounds::markPatches(const Lair& lair)
{
    const int reach =
        static_cast<int>(std::min<double>(patchesAcross, lair.radius / patchMetres + 1));
    for (int south = -reach; south <= reach; ++south) {
        for (int east = -reach; east <= reach; ++east) {
            m_isNearLair.set(patchOf(lair.centre + Point{1.0 * east, 1.0 * south} * patchMetres));
        }
    }
}

void Grounds::plantBushes(const Rules& rules)
{
    const BushRules& bushes = rules.game.bushes;
    const double widths = m_forest.areaWidth() / berryAreaWidth;
    const double scale = widths * widths;
    const double wanted = std::round(bushes.perArea * scale);
    const int count = static_cast<int>(std::min(wanted, mostBushes / m_forest.areaCount()));
    for (int area = 0; area < m_forest.areaCount(); ++area) {
        if (area == m_forest.home()) {
            continue;
        }
        const Draw draw = Draw(m_seed, Purpose::Bushes).of(m_forest.area(area).key());
        const int first = static_cast<int>(m_bushes.size());
        for (int planted = 0; planted < count;) {
            const Draw patch = draw.of(planted);
            const Point centre = patchCentre(m_forest, area, patch.of(0));
            const int size =
                bushes.fewestInPatch + patch.below(bushes.mostInPatch - bushes.fewestInPatch + 1);
            for (int bush = 1; bush <= size && planted < count; ++bush, ++planted) {
                m_bushes.push_back(pointInDisc(centre, bushes.patchRadius, patch.of(bush)));
                m_bushGrid.add(first + planted, m_bushes.back());
            }
        }

        const Draw crop = Draw(m_seed, Purpose::Berries).of(m_forest.area(area).key());
        const double berries = std::round(
            scale * crop.between(rules.berries.fewestPerArea, rules.berries.mostPerArea));
        const std::vector<int> order = shuffled(count, crop);
        for (int berry = 0; berry < count && berry < berries; ++berry) {
            m_firstBerries.push_back(first + order[berry]);
        }
    }
}

void Grounds::hideRelics(const Rules& rules)
{
    const QuestRules& quests = rules.game.quests;
    if (quests.relics == 0) {
        return;
    }
    const Draw draw(m_seed, Purpose::Relics);
    const Point outward = heading(draw.of(0).between(0, fullTurn));
    m_relics.push_back(outward * std::max(0.0, homeEdge(m_forest, outward) - quests.relicInset));

    double farthest = 0;
    for (const Area& area : m_forest.areas()) {
        farthest = std::max(farthest, length(area.site));
    }
    const std::vector<int> order = shuffled(m_forest.areaCount(), draw.of(1));
    for (const double gap : {std::max(quests.relicSpread, quests.relicGap), quests.relicGap}) {
        for (const int area : order) {
            const Point point = pointIn(area, draw.of(2).of(area));
            const bool outlying = area != m_forest.home() && length(m_forest.area(area).site) >=
                                                                 quests.relicRemoteness * farthest;
            const auto crowds = [&](Point relic) { return isWithin(relic, point, gap); };
            if (std::ssize(m_relics) < quests.relics && outlying &&
                std::ranges::none_of(m_relics, crowds)) {
                m_relics.push_back(point);
            }
        }
    }
}

} // namespace soundcheck::full
