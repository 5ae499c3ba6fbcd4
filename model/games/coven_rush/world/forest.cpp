#include "model/games/coven_rush/world/forest.h"

#include "model/base/portable_math.h"
#include "model/base/wide.h"
#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/species_layout.h"

#include <algorithm>
#include <numbers>
#include <span>

namespace soundcheck {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// Turns a vector through the angle of a unit one.
Point turned(Point vector, Point by)
{
    return {vector.x * by.x - vector.z * by.z, vector.x * by.z + vector.z * by.x};
}

/// The ragged edge of a circular map: the mean of sine waves of 2, 3 and 4 times the bearing.
class Coast {
public:
    Coast(const MapRules& rules, Seed seed)
        : m_radius(rules.circleRadius * rules.areaWidth()),
          m_amplitude(rules.coastAmplitude)
    {
        for (std::size_t wave = 0; wave < waveCount; ++wave) {
            m_phases[wave] = heading(Draw(seed, Purpose::Coast).of(wave).between(0, fullTurn));
        }
    }

    /// How far out to sea each lies, along its bearing. It is not a number at the origin.
    SOUNDCHECK_WIDE std::vector<double> metresOut(std::span<const Point> sites) const
    {
        const Coast coast = *this; // Nothing that the loop writes can change a copy.
        std::vector<double> metres(sites.size());
        std::vector<double> inverses(sites.size());
        for (std::size_t index = 0; index < sites.size(); ++index) {
            metres[index] = length({sites[index].x, sites[index].z});
            inverses[index] = 1 / metres[index];
        }
        for (std::size_t index = 0; index < sites.size(); ++index) {
            metres[index] -=
                coast.radiusToward(Point{sites[index].x, sites[index].z} * inverses[index]);
        }
        return metres;
    }

private:
    static constexpr std::size_t waveCount = 3;

    double radiusToward(Point bearing) const
    {
        Point multiple = bearing;
        double swell = 0;
        for (const Point& phase : m_phases) {
            multiple = turned(multiple, bearing);
            swell += turned(multiple, phase).z;
        }
        return m_radius * (1 + m_amplitude / waveCount * swell);
    }

    double m_radius;
    double m_amplitude;
    std::array<Point, waveCount> m_phases{};
};

/// The cells that may be playable run from -extentOf() to lastOf() on each axis.
int extentOf(const MapRules& rules)
{
    if (rules.shape == MapShape::Square) {
        return rules.squareSide / 2;
    }
    return static_cast<int>(std::ceil(rules.circleRadius * (1 + rules.coastAmplitude)));
}

int lastOf(const MapRules& rules)
{
    return rules.shape == MapShape::Square ? rules.squareSide - 1 - extentOf(rules)
                                           : extentOf(rules);
}

} // namespace

Forest::Forest(const MapRules& rules, Seed seed)
    : m_width(rules.areaWidth()),
      m_grid(rules, seed, extentOf(rules)),
      m_areaByCell(m_grid.cellCount(), noArea)
{
    addAreas(rules, seed);
    placeSpots(rules, seed);
    drawSpecies(rules.speciesCount, seed);
    drawLegends(rules.legendShare, seed);
}

void Forest::addAreas(const MapRules& rules, Seed seed)
{
    const int first = -extentOf(rules);
    const int last = lastOf(rules);
    const std::size_t start = m_grid.indexOf({first, first});
    const auto sites =
        std::span(m_grid.sites()).first(m_grid.indexOf({last, last}) + 1).subspan(start);
    const std::vector<double> metresOut = rules.shape == MapShape::Square
                                              ? std::vector<double>(sites.size())
                                              : Coast(rules, seed).metresOut(sites);
    m_areas.reserve(m_grid.cellCount() / 2);
    int count = 0;
    for (int row = first; row <= last; ++row) {
        std::size_t place = m_grid.indexOf({first, row});
        for (int column = first; column <= last; ++column, ++place) {
            if (metresOut[place - start] > 0) {
                continue;
            }
            m_areaByCell[place] = count++;
            Area& area = m_areas.emplace_back(); // Copying a fresh temporary stalls the processor.
            area.cell = {column, row};
            area.site = sites[place - start];
        }
    }
    m_home = areaIn({});
}

void Forest::placeSpots(const MapRules& rules, Seed seed)
{
    const Draw spots(seed, Purpose::Spot);
    std::vector<double> angles(m_areas.size());
    std::vector<double> distances(m_areas.size());
    for (int index = 0; index < areaCount(); ++index) {
        const Draw draw = spots.of(m_areas[index].key());
        distances[index] = draw.between(rules.spotNear, rules.spotFar);
        angles[index] = draw.of(1).between(0, fullTurn);
    }
    std::vector<portable::SineCosine> turns(m_areas.size());
    portable::sinCosOfEach(angles, turns);
    for (int index = 0; index < areaCount(); ++index) {
        const Point outward{turns[index].cosine, turns[index].sine};
        m_areas[index].spot =
            m_areas[index].site + outward * distances[index] + Point{0, rules.spotSouth};
    }
    m_areas[m_home].spot = m_areas[m_home].site;
}

void Forest::drawSpecies(int speciesCount, Seed seed)
{
    const std::vector<int> species = layOutSpecies(*this, m_grid, speciesCount, seed);
    for (int index = 0; index < areaCount(); ++index) {
        m_areas[index].species = species[index];
    }
}

/// They go to the areas with the least draws. Only the draws near the cut need sorting.
void Forest::drawLegends(double share, Seed seed)
{
    constexpr int bands = 64;
    const Draw draws(seed, Purpose::Legend);
    std::vector<double> drawn(m_areas.size());
    std::array<int, bands + 1> counts{};
    const auto bandOf = [&](int area) { return static_cast<int>(drawn[area] * bands); };
    for (int area = 0; area < areaCount(); ++area) {
        drawn[area] = area == m_home ? 1 : draws.of(m_areas[area].key()).unit();
        ++counts[bandOf(area)];
    }
    auto left = std::lround(share * (areaCount() - 1));
    int cut = 0;
    while (cut < bands && counts[cut] <= left) {
        left -= counts[cut++];
    }
    std::vector<std::pair<double, int>> nearCut;
    nearCut.reserve(counts[cut]);
    for (int area = 0; area < areaCount(); ++area) {
        m_areas[area].hasLegend = bandOf(area) < cut;
        if (bandOf(area) == cut) {
            nearCut.emplace_back(drawn[area], area);
        }
    }
    std::ranges::sort(nearCut);
    for (const auto& [draw, area] : std::span(nearCut).first(left)) {
        m_areas[area].hasLegend = true;
    }
}

int Forest::areaIn(GridCell cell) const
{
    return m_grid.contains(cell) ? m_areaByCell[m_grid.indexOf(cell)] : noArea;
}

std::vector<int> Forest::neighbours(int index) const
{
    const std::vector<Corner> corners = m_grid.ground(m_areas[index].cell);
    std::vector<int> result;
    result.reserve(corners.size());
    for (const Corner& corner : corners) {
        const int other = areaIn(corner.across);
        if (other != noArea && other != index) {
            result.push_back(other);
        }
    }
    return result;
}

std::vector<Point> Forest::outline(int index) const
{
    const std::vector<Corner> corners = m_grid.ground(m_areas[index].cell);
    std::vector<Point> points(corners.size());
    std::ranges::transform(corners, points.begin(), &Corner::point);
    return points;
}

int expectedAreaCount(const MapRules& rules)
{
    if (rules.shape == MapShape::Square) {
        return rules.squareSide * rules.squareSide;
    }
    return static_cast<int>(std::ceil(std::numbers::pi * rules.circleRadius * rules.circleRadius));
}

} // namespace soundcheck
