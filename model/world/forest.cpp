#include "model/world/forest.h"

#include <algorithm>
#include <bit>
#include <numbers>

namespace soundcheck {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;
/// No two areas within this many cells, on both axes, share a species.
constexpr int speciesSpacing = 2;

/// The ragged edge of a circular map.
class Coast {
public:
    Coast(const MapRules& rules, Seed seed)
        : m_radius(rules.circleRadius * rules.areaWidth()),
          m_amplitude(rules.coastAmplitude)
    {
        for (std::size_t wave = 0; wave < harmonics.size(); ++wave) {
            m_phases[wave] = Draw(seed, Purpose::Coast).of(wave).between(0, fullTurn);
        }
    }

    bool encloses(Point site) const
    {
        const double beyond = length(site) / m_radius - 1;
        if (std::abs(beyond) > m_amplitude) {
            return beyond < 0;
        }
        const double angle = std::atan2(site.z, site.x);
        double swell = 0;
        for (std::size_t wave = 0; wave < harmonics.size(); ++wave) {
            swell += std::sin(harmonics[wave] * angle + m_phases[wave]) / harmonics.size();
        }
        return beyond <= m_amplitude * swell;
    }

private:
    static constexpr std::array harmonics{2, 3, 4};

    double m_radius;
    double m_amplitude;
    std::array<double, harmonics.size()> m_phases{};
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

Point spotNear(Point site, const MapRules& rules, const Draw& draw)
{
    const double away = draw.between(rules.spotNear, rules.spotFar);
    return site + heading(draw.of(1).between(0, fullTurn)) * away + Point{0, rules.spotSouth};
}

int drawBit(std::uint32_t choices, const Draw& draw)
{
    for (int skip = draw.below(std::popcount(choices)); skip > 0; --skip) {
        choices &= choices - 1;
    }
    return std::countr_zero(choices);
}

} // namespace

Forest::Forest(const MapRules& rules, Seed seed)
    : m_width(rules.areaWidth()),
      m_grid(rules, seed, extentOf(rules)),
      m_areaByCell(m_grid.cellCount(), noArea)
{
    addAreas(rules, seed);
    drawSpecies(rules.speciesCount, seed);
    drawLegends(rules.legendShare, seed);
}

void Forest::addAreas(const MapRules& rules, Seed seed)
{
    const Coast coast(rules, seed);
    const Draw spots(seed, Purpose::Spot);
    const int first = -extentOf(rules);
    const int last = lastOf(rules);
    m_areas.reserve(m_grid.cellCount() / 2);
    for (int row = first; row <= last; ++row) {
        for (int column = first; column <= last; ++column) {
            const GridCell cell{column, row};
            const Point site = m_grid.site(cell);
            if (rules.shape == MapShape::Square || coast.encloses(site)) {
                m_areaByCell[m_grid.indexOf(cell)] = areaCount();
                m_areas.push_back({cell, site, spotNear(site, rules, spots.of(cell.key()))});
            }
        }
    }
    m_home = areaIn({});
    m_areas[m_home].spot = m_areas[m_home].site;
}

void Forest::drawSpecies(int speciesCount, Seed seed)
{
    const auto everyKind = static_cast<std::uint32_t>((std::uint64_t{1} << speciesCount) - 1);
    const Draw draws(seed, Purpose::Species);
    for (int index = 0; index < areaCount(); ++index) {
        Area& area = m_areas[index];
        Draw draw = draws.of(area.key());
        std::uint32_t allowed = everyKind & ~speciesNear(index);
        // With too few kinds to keep them apart, any will do.
        area.species = drawBit(allowed != 0 ? allowed : everyKind, draw);
        while (std::popcount(allowed) > 1 && hasDistantTwin(index)) {
            allowed &= ~(std::uint32_t{1} << area.species);
            draw = draw.of(1);
            area.species = drawBit(allowed, draw);
        }
    }
}

/// The species already drawn within speciesSpacing cells, as bits.
std::uint32_t Forest::speciesNear(int index) const
{
    const GridCell cell = m_areas[index].cell;
    std::uint32_t taken = 0;
    for (int row = cell.row - speciesSpacing; row <= cell.row; ++row) {
        for (int east = -speciesSpacing; east <= speciesSpacing; ++east) {
            const int other = m_areaByCell[m_grid.indexOf({cell.column + east, row})];
            if (other != noArea && other < index) {
                taken |= std::uint32_t{1} << m_areas[other].species;
            }
        }
    }
    return taken;
}

/// Whether an earlier area of the same species touches this one from three cells away. That is rare
/// and costly to settle, so the cheap tests come first.
bool Forest::hasDistantTwin(int index) const
{
    const Area& area = m_areas[index];
    const double widestGapSquared = 8 * m_width * m_width;
    const auto isTwin = [&](int east, int north) {
        const int other = areaIn({area.cell.column + east, area.cell.row - north});
        if (other == noArea || m_areas[other].species != area.species ||
            distanceSquared(m_areas[other].site, area.site) > widestGapSquared) {
            return false;
        }
        return std::ranges::count(neighbours(index), other) > 0;
    };
    constexpr int far = speciesSpacing + 1;
    for (int along = 0; along < far; ++along) {
        if (isTwin(along, far) || isTwin(-along, far) || isTwin(-far, along) ||
            (along > 0 && isTwin(far, along))) {
            return true;
        }
    }
    return false;
}

void Forest::drawLegends(double share, Seed seed)
{
    const Draw draws(seed, Purpose::Legend);
    std::vector<std::pair<double, int>> order;
    order.reserve(m_areas.size());
    for (int index = 0; index < areaCount(); ++index) {
        if (index != m_home) {
            order.emplace_back(draws.of(m_areas[index].key()).unit(), index);
        }
    }
    const auto end = order.begin() + std::lround(share * static_cast<double>(order.size()));
    std::ranges::nth_element(order, end);
    for (auto chosen = order.begin(); chosen != end; ++chosen) {
        m_areas[chosen->second].hasLegend = true;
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
