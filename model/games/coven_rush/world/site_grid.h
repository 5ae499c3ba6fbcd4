#pragma once

#include "model/base/geometry.h"
#include "model/base/random.h"
#include "model/games/coven_rush/rules/rules.h"

#include <vector>

namespace soundcheck {

/// A square of the grid, counted east and south from home's.
struct GridCell {
    int column = 0;
    int row = 0;

    bool operator==(const GridCell&) const = default;
    /// Its subject in random draws. It does not depend on the size of the map.
    std::uint64_t key() const { return (row + 512) * 1024 + (column + 512); }
};

/// A corner of a site's ground, and the site across the edge that starts there.
struct Corner {
    Point point;
    GridCell across;
};

/// One jittered site in each cell. Ground belongs to the nearest site. Home's is at the origin.
class SiteGrid {
public:
    /// Covers the cells within `extent` of home's, and a margin that gives the outermost a border.
    SiteGrid(const MapRules& rules, Seed seed, int extent);

    Point site(GridCell cell) const { return m_sites[indexOf(cell)]; }
    /// In the order of indexOf().
    const std::vector<Point>& sites() const { return m_sites; }
    GridCell ownerOf(Point point) const;
    /// Whether ownerOf() is that cell, which is quicker to tell.
    bool owns(GridCell cell, Point point) const;
    /// Its Voronoi polygon, clockwise.
    std::vector<Corner> ground(GridCell cell) const;

    bool contains(GridCell cell) const;
    int side() const { return 2 * m_half + 1; }
    std::size_t cellCount() const { return m_sites.size(); }
    std::size_t indexOf(GridCell cell) const
    {
        return (cell.row + m_half) * side() + (cell.column + m_half);
    }

private:
    int extraCellsNear(Point point) const;
    GridCell cellAround(Point point) const;
    double leastOfNine(Point point, GridCell centre) const;
    bool isSurelyNearest(Point point, double squared) const;
    GridCell nearestWithin(Point point, GridCell centre, int reach) const;

    double m_width;
    double m_cellsPerMetre;
    double m_homeDisc;
    double m_clearance; ///< No other site is nearer home than this.
    int m_half;
    Point m_homeOffset; ///< Home's site within its cell.
    std::vector<Point> m_sites;
};

} // namespace soundcheck
