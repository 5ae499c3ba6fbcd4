#pragma once

#include "model/games/coven_rush/full/state/motion.h"
#include "model/games/coven_rush/full/state/point_grid.h"
#include "model/games/coven_rush/world/forest.h"

#include <bitset>
#include <optional>

namespace soundcheck::full {

/// Where she starts, and comes back to after a knockout.
constexpr Point treehouse{0, 20};

/// What a legend's quest asks for.
struct Dream {
    int species = 0;
    Level level = Baby;
    double distance = 0; ///< From the legend's area to the nearest of that species.
    double far = 0;      ///< That distance as a share of the farthest allowed.
};

struct Lair {
    int area = 0;
    int species = 0;
    Point centre;
    double radius = 0;
    std::optional<Dream> dream; ///< None if the map has no other species.
};

constexpr int noLair = -1;

/// All of a run's map that never changes: the forest, and what the full rules put in it.
class Grounds {
public:
    Grounds(const Rules& rules, Seed seed);
    /// Bare ground for an arena. All of it within `radius` of the origin is the home area, and
    /// she may walk beyond. A radius of 0 has no end. Each lair is given an area to itself.
    static Grounds open(const Rules& rules, Seed seed, double radius, std::vector<Lair> lairs = {});

    Seed seed() const { return m_seed; }
    bool isOpen() const { return m_openRadius.has_value(); }
    std::optional<double> openRadius() const { return m_openRadius; }
    const Forest& forest() const { return m_forest; }
    const std::vector<int>& neighbours(int area) const { return m_plots[area].neighbours; }
    /// noArea off the map.
    int areaAt(Point point) const;
    /// The same, and quicker if the guess is right. It may be noArea.
    int areaAt(Point point, int guess) const
    {
        const bool isInCore = guess != noArea && distanceSquared(m_forest.area(guess).site, point) <
                                                     m_plots[guess].core * m_plots[guess].core;
        return isInCore ? guess : areaNear(point, guess);
    }
    /// About how far a point lies outside an area. Negative inside it.
    double beyondEdge(int area, Point point) const;
    /// Whether any of an area may lie within a distance of a point.
    bool comesWithin(int area, Point point, double metres) const
    {
        return isWithin(m_forest.area(area).site, point, m_plots[area].radius + metres) &&
               beyondEdge(area, point) <= metres;
    }
    Point pointIn(int area, const Draw& draw) const;

    const std::vector<Lair>& lairs() const { return m_lairs; }
    int lairIn(int area) const { return m_plots[area].lair; }
    /// The lair whose circle holds a point, or noLair.
    int lairAt(Point point) const
    {
        return m_isNearLair[patchOf(point)] ? searchLairs(point) : noLair;
    }

    const std::vector<Point>& bushes() const { return m_bushes; }
    const PointGrid& bushGrid() const { return m_bushGrid; }
    /// The bushes that begin with a berry.
    const std::vector<int>& firstBerries() const { return m_firstBerries; }
    const std::vector<Point>& relics() const { return m_relics; }

private:
    struct Edge {
        Point outward;
        double offset = 0;
    };

    struct Plot {
        std::vector<int> neighbours;
        std::vector<Edge> edges;
        int lair = noLair;
        double radius = 0; ///< From its site to its farthest corner.
        double core = 0;   ///< All within this of its site is clearly its own.
    };

    Grounds(const Rules& rules, Seed seed, std::optional<double> openRadius);
    /// The ground is ruled into patches, which wrap round as a PointGrid's cells do.
    static constexpr int patchMetres = 16;
    static constexpr std::size_t patchesAcross = 256;
    static std::size_t patchOf(Point point)
    {
        const auto line = [](double metres) {
            return static_cast<std::size_t>(static_cast<long long>(metres / patchMetres + 0x1p32)) %
                   patchesAcross;
        };
        return line(point.z) * patchesAcross + line(point.x);
    }

    int areaNear(Point point, int guess) const;
    int searchLairs(Point point) const;
    void markPatches(const Lair& lair);
    void survey();
    void placeLairs(const Rules& rules);
    void plantBushes(const Rules& rules);
    void hideRelics(const Rules& rules);

    Seed m_seed;
    std::optional<double> m_openRadius;
    Forest m_forest;
    double m_roamRadius;
    double m_homeDisc;
    std::vector<Plot> m_plots;
    std::vector<Lair> m_lairs;
    double m_largestCircle = 0;
    PointGrid m_lairGrid{64};
    std::bitset<patchesAcross * patchesAcross> m_isNearLair;
    std::vector<Point> m_bushes;
    PointGrid m_bushGrid{32};
    std::vector<int> m_firstBerries;
    std::vector<Point> m_relics;
};

/// The dream of the legend in an area. It depends only on the map and `legends.questCap`.
std::optional<Dream> dreamOf(const Rules& rules, const Forest& forest, Seed seed, int area);

} // namespace soundcheck::full
