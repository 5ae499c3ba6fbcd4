#pragma once

#include "model/games/coven_rush/world/site_grid.h"

namespace soundcheck {

constexpr int noArea = -1;

struct Area {
    GridCell cell;
    Point site;
    Point spot;      ///< Where its soundsystem stands. Home's is its site, the origin.
    int species = 0; ///< Home has one too, for its early legend, but no other creature.
    bool hasLegend = false;

    std::uint64_t key() const { return cell.key(); }
};

/// The map of one seed: its playable areas, in row order.
class Forest {
public:
    Forest(const MapRules& rules, Seed seed);

    const std::vector<Area>& areas() const { return m_areas; }
    const Area& area(int index) const { return m_areas[index]; }
    int areaCount() const { return static_cast<int>(m_areas.size()); }
    int home() const { return m_home; }
    double areaWidth() const { return m_width; }

    /// These two give noArea off the playable map.
    int areaIn(GridCell cell) const;
    int areaAt(Point point) const { return areaIn(m_grid.ownerOf(point)); }
    bool holds(int index, Point point) const { return m_grid.owns(m_areas[index].cell, point); }

    /// These two are worked out on each call, since most runs need few of them.
    std::vector<int> neighbours(int index) const;
    std::vector<Point> outline(int index) const;

private:
    void addAreas(const MapRules& rules, Seed seed);
    void placeSpots(const MapRules& rules, Seed seed);
    void drawSpecies(int speciesCount, Seed seed);
    void drawLegends(double share, Seed seed);

    double m_width;
    SiteGrid m_grid;
    std::vector<Area> m_areas;
    std::vector<int> m_areaByCell;
    int m_home = 0;
};

/// About how many areas a map has, whatever its seed.
int expectedAreaCount(const MapRules& rules);

} // namespace soundcheck
