#include "model/games/coven_rush/world/site_grid.h"

#include "model/games/coven_rush/rules/purpose.h"

#include <algorithm>
#include <limits>

namespace soundcheck {
namespace {

// With a site in every cell, a point's nearest site is within two cells, and a site's neighbours
// are within three.
constexpr int ownerCells = 2;
constexpr int neighbourCells = 3;

inline Point jitter(const Draw& sites, GridCell cell)
{
    const Draw draw = sites.of(cell.key());
    return {draw.unit(), draw.of(1).unit()};
}

bool isWithin(GridCell cell, int cells)
{
    return std::abs(cell.column) <= cells && std::abs(cell.row) <= cells;
}

/// Whether any of a polygon is nearer `rival` than `site`.
bool isCutBy(const std::vector<Corner>& polygon, Point site, Point rival)
{
    const Point normal = rival - site;
    double furthest = -std::numeric_limits<double>::infinity();
    for (const Corner& corner : polygon) {
        furthest = std::max(furthest, dot(corner.point, normal));
    }
    return furthest > dot((site + rival) * 0.5, normal);
}

/// Keeps the part of a polygon that is nearer `site` than `rival`.
void clip(const std::vector<Corner>& polygon, Point site, Point rival, GridCell rivalCell,
          std::vector<Corner>& kept)
{
    const Point normal = rival - site;
    const double border = dot((site + rival) * 0.5, normal);
    kept.clear();
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Corner& corner = polygon[index];
        const Point next = polygon[index + 1 < polygon.size() ? index + 1 : 0].point;
        const double here = dot(corner.point, normal) - border;
        const double there = dot(next, normal) - border;
        if (here <= 0) {
            kept.push_back(corner);
        }
        if ((here <= 0) != (there <= 0)) {
            const Point crossing = corner.point + (next - corner.point) * (here / (here - there));
            kept.push_back({crossing, here <= 0 ? rivalCell : corner.across});
        }
    }
}

double farthestSquared(const std::vector<Corner>& polygon, Point site)
{
    double farthest = 0;
    for (const Corner& corner : polygon) {
        farthest = std::max(farthest, distanceSquared(corner.point, site));
    }
    return farthest;
}

template <typename Visit>
void forEachInRing(GridCell centre, int ring, Visit visit)
{
    for (int south = -ring; south <= ring; ++south) {
        const int stride = std::abs(south) == ring ? 1 : 2 * ring;
        for (int east = -ring; east <= ring; east += stride) {
            visit(GridCell{centre.column + east, centre.row + south});
        }
    }
}

} // namespace

SiteGrid::SiteGrid(const MapRules& rules, Seed seed, int extent)
    : m_width(rules.areaWidth()),
      m_cellsPerMetre(1 / m_width),
      m_homeDisc(rules.homeDisc),
      m_clearance(rules.homeDisc > 0 ? rules.homeDisc + rules.homeGap * m_width : 0),
      m_half(extent + ownerCells)
{
    const Draw sites(seed, Purpose::Site);
    m_homeOffset = jitter(sites, {});
    m_sites.resize(static_cast<std::size_t>(side()) * side());
    auto next = m_sites.begin();
    for (int row = -m_half; row <= m_half; ++row) {
        for (int column = -m_half; column <= m_half; ++column) {
            const Point corner{static_cast<double>(column), static_cast<double>(row)};
            *next++ = (corner + jitter(sites, {column, row}) - m_homeOffset) * m_width;
        }
    }

    // Sites too near home are pushed straight out to the edge of its clearance.
    const int crowded = std::min(m_half, extraCellsNear({}) + 1);
    for (int row = -crowded; row <= crowded; ++row) {
        for (int column = -crowded; column <= crowded; ++column) {
            Point& site = m_sites[indexOf({column, row})];
            const double squared = dot(site, site);
            if (squared > 0 && squared < m_clearance * m_clearance) {
                site = site * (m_clearance / std::sqrt(squared));
            }
        }
    }
}

bool SiteGrid::contains(GridCell cell) const
{
    return isWithin(cell, m_half);
}

/// Sites that were pushed clear of home have left their cells, so a search there looks further.
int SiteGrid::extraCellsNear(Point point) const
{
    const bool nearHome = length(point) < m_clearance + neighbourCells * m_width;
    return nearHome ? static_cast<int>(std::ceil(m_clearance / m_width)) : 0;
}

/// Or the nearest that has cells on all sides.
inline GridCell SiteGrid::cellAround(Point point) const
{
    const auto cellAlong = [this](double metres, double offset) {
        // Counted from the grid's edge, so that truncating is rounding down.
        const double cell = metres * m_cellsPerMetre + (offset + m_half);
        return static_cast<int>(std::min(std::max(cell, 1.0), 2.0 * m_half - 1)) - m_half;
    };
    return {cellAlong(point.x, m_homeOffset.x), cellAlong(point.z, m_homeOffset.z)};
}

/// The least of the squared distances to the sites of a cell and those round it.
inline double SiteGrid::leastOfNine(Point point, GridCell centre) const
{
    double least = std::numeric_limits<double>::infinity();
    for (const int south : {-1, 0, 1}) {
        const Point* middle = &m_sites[indexOf({centre.column, centre.row + south})];
        for (const int east : {-1, 0, 1}) {
            least = std::min(least, distanceSquared(middle[east], point));
        }
    }
    return least;
}

/// For the nearest of those nine. Any other site is a whole cell away, unless it was pushed to the
/// edge of home's clearance.
inline bool SiteGrid::isSurelyNearest(Point point, double squared) const
{
    constexpr double clearly = 0.999;
    const double others = std::min(m_width, std::abs(length(point) - m_clearance));
    return squared < clearly * others * others;
}

GridCell SiteGrid::nearestWithin(Point point, GridCell centre, int reach) const
{
    const int west = std::max(-m_half, centre.column - reach);
    const int east = std::min(m_half, centre.column + reach);
    const int south = std::min(m_half, centre.row + reach);
    std::size_t nearest = 0;
    double least = std::numeric_limits<double>::infinity();
    for (int row = std::max(-m_half, centre.row - reach); row <= south; ++row) {
        const std::size_t last = indexOf({east, row});
        for (std::size_t index = indexOf({west, row}); index <= last; ++index) {
            const double squared = distanceSquared(m_sites[index], point);
            nearest = squared < least ? index : nearest;
            least = std::min(least, squared);
        }
    }
    const auto place = static_cast<int>(nearest);
    return {place % side() - m_half, place / side() - m_half};
}

GridCell SiteGrid::ownerOf(Point point) const
{
    if (dot(point, point) < m_homeDisc * m_homeDisc) {
        return {};
    }
    const GridCell centre = cellAround(point);
    const GridCell likely = nearestWithin(point, centre, 1);
    return isSurelyNearest(point, distanceSquared(site(likely), point))
               ? likely
               : nearestWithin(point, centre, ownerCells + extraCellsNear(point));
}

bool SiteGrid::owns(GridCell cell, Point point) const
{
    if (dot(point, point) < m_homeDisc * m_homeDisc) {
        return cell == GridCell{};
    }
    const double squared = distanceSquared(site(cell), point);
    return squared <= leastOfNine(point, cellAround(point)) &&
           (isSurelyNearest(point, squared) || ownerOf(point) == cell);
}

std::vector<Corner> SiteGrid::ground(GridCell cell) const
{
    const Point centre = site(cell);
    const int rings = neighbourCells + 2 * extraCellsNear(centre);
    const double half = m_clearance + neighbourCells * m_width;
    std::vector<Corner> polygon{{centre + Point{-half, -half}, cell},
                                {centre + Point{half, -half}, cell},
                                {centre + Point{half, half}, cell},
                                {centre + Point{-half, half}, cell}};
    std::vector<Corner> kept;
    constexpr std::size_t usualCorners = 12;
    polygon.reserve(usualCorners);
    kept.reserve(usualCorners);

    double farthest = farthestSquared(polygon, centre);
    for (int ring = 1; ring <= rings; ++ring) {
        forEachInRing(cell, ring, [&](GridCell rival) {
            // A site more than twice as far as the farthest corner cannot cut the polygon.
            if (isWithin(rival, m_half) && distanceSquared(site(rival), centre) < 4 * farthest &&
                isCutBy(polygon, centre, site(rival))) {
                clip(polygon, centre, site(rival), rival, kept);
                polygon.swap(kept);
                farthest = farthestSquared(polygon, centre);
            }
        });
    }
    return polygon;
}

} // namespace soundcheck
