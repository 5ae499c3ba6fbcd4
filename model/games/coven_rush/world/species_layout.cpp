#include "model/games/coven_rush/world/species_layout.h"

#include "model/base/wide.h"
#include "model/games/coven_rush/rules/purpose.h"

#include <algorithm>
#include <bit>
#include <span>

namespace soundcheck {
namespace {

/// A bit for each species.
using SpeciesSet = std::uint32_t;

SpeciesSet only(int species)
{
    return SpeciesSet{1} << species;
}

/// Areas can touch from three cells away, though not from that far on both axes. These are the
/// offsets of such cells that come earlier in row order.
constexpr std::array<GridCell, 10> distantCells{
    {{-2, -3}, {-1, -3}, {0, -3}, {1, -3}, {2, -3}, {-3, -2}, {3, -2}, {-3, -1}, {3, -1}, {-3, 0}}};

/// Where the set bits of each byte are, from the lowest.
constexpr auto placesInByte = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        std::size_t count = 0;
        for (std::uint8_t place = 0; place < 8; ++place) {
            if ((byte >> place & 1U) != 0) {
                table[byte][count++] = place;
            }
        }
    }
    return table;
}();

/// The choice that is a share of the way through them. It counts in all four bytes at once, since a
/// loop over bits would end where the processor cannot foresee.
inline int choiceAt(SpeciesSet choices, double share)
{
    constexpr std::uint32_t eachByte = 0x01010101;
    const std::uint32_t inPairs = choices - (choices >> 1U & 0x55555555U);
    const std::uint32_t inFours = (inPairs & 0x33333333U) + (inPairs >> 2U & 0x33333333U);
    const std::uint32_t upToByte = ((inFours + (inFours >> 4U)) & 0x0F0F0F0FU) * eachByte;
    const auto chosen =
        static_cast<std::uint32_t>(static_cast<int>(share * static_cast<int>(upToByte >> 24U)));
    // The sum carries into a byte's top bit if the chosen one is in that byte, or before it.
    const std::uint32_t reached = (upToByte + (0x7FU - chosen) * eachByte) & 0x80 * eachByte;
    const int shift = std::countr_zero(reached) - 7;
    return shift +
           placesInByte[choices >> shift & 0xFFU][chosen - (upToByte << 8U >> shift & 0xFFU)];
}

/// A quick proof that two sites' grounds do not touch: the circle that has them at the ends of a
/// diameter holds another site on each side of it. False proves nothing.
bool areScreened(const SiteGrid& grid, GridCell one, GridCell other)
{
    constexpr double clearly = 1e-3; // Square metres, far more than any rounding.
    const Point from = grid.site(one);
    const Point to = grid.site(other);
    const Point sideways{to.z - from.z, from.x - to.x};
    const auto [west, east] = std::minmax(one.column, other.column);
    const auto [north, south] = std::minmax(one.row, other.row);
    const int wider = east - west < south - north ? 1 : 0;
    const int taller = 1 - wider;
    double left = 0;
    double right = 0;
    for (int row = north - taller; row <= south + taller; ++row) {
        for (int column = west - wider; column <= east + wider; ++column) {
            const Point site = grid.site({column, row});
            const bool inside = dot(site - from, site - to) < -clearly;
            const double side = inside ? dot(site - from, sideways) : 0;
            left = std::max(left, side);
            right = std::max(right, -side);
        }
    }
    return left > clearly && right > clearly;
}

/// For each cell, a bit for each of the distantCells that holds the same as it does.
SOUNDCHECK_WIDE std::vector<unsigned> distantLikes(std::span<const SpeciesSet> sets,
                                                   std::ptrdiff_t side)
{
    std::vector<unsigned> likes(sets.size());
    unsigned* __restrict const like = likes.data();
    const SpeciesSet* const set = sets.data();
    for (std::ptrdiff_t place = 4 * side; place < std::ssize(sets); ++place) {
        unsigned cells = 0;
        for (std::size_t bit = 0; bit < distantCells.size(); ++bit) {
            const GridCell& offset = distantCells[bit];
            cells |= set[place + offset.row * side + offset.column] == set[place] ? 1U << bit : 0;
        }
        like[place] = cells;
    }
    return likes;
}

/// Each area's species, by cell. A cell with no area holds the empty set.
class SpeciesChart {
public:
    SpeciesChart(const Forest& forest, const SiteGrid& grid, int speciesCount, Seed seed)
        : m_forest(forest),
          m_grid(grid),
          m_side(grid.side()),
          m_everyKind(static_cast<SpeciesSet>((std::uint64_t{1} << speciesCount) - 1)),
          m_draws(seed, Purpose::Species),
          m_sets(grid.cellCount() + 2 * m_side)
    {
        drawFrom(0);
    }

    /// Draws again for an area that touches its like, while there are kinds to spare. All the areas
    /// before it must have been settled.
    int settle(int area)
    {
        const GridCell cell = m_forest.area(area).cell;
        SpeciesSet& own = m_sets[placeOf(cell)];
        if (m_likes[placeOf(cell)] != 0) {
            Draw draw = m_draws.of(cell.key());
            SpeciesSet allowed = m_everyKind & ~(nearby(&own) | (&own)[-1]);
            while (touchesItsLike(area) && std::popcount(allowed) > 1) {
                allowed &= ~own;
                draw = draw.of(1);
                own = only(choiceAt(allowed, draw.unit()));
                drawFrom(area + 1);
            }
        }
        return std::countr_zero(own);
    }

private:
    /// The grid's margin is two cells wide. A search that goes further finds spare rows above it,
    /// and at the sides wraps round into the opposite margin.
    std::size_t placeOf(GridCell cell) const { return m_grid.indexOf(cell) + 2 * m_side; }

    /// Those within two cells that come earlier in row order, less the one just before it.
    SpeciesSet nearby(const SpeciesSet* own) const
    {
        const auto inFive = [](const SpeciesSet* middle) {
            return middle[-2] | middle[-1] | middle[0] | middle[1] | middle[2];
        };
        return inFive(own - 2 * m_side) | inFive(own - m_side) | own[-2];
    }

    /// Draws for an area and all after it, minding only those within two cells. On about one map in
    /// 3,000, that leaves two of a kind touching from further off.
    void drawFrom(int firstArea)
    {
        const SpeciesSet everyKind = m_everyKind;
        SpeciesSet* const home = &m_sets[placeOf({})];
        // Each waits for the one before, which is quicker to hand on than to read back.
        const SpeciesSet* next = nullptr;
        SpeciesSet before = 0;
        for (const Area& area : std::span(m_forest.areas()).subspan(firstArea)) {
            SpeciesSet* const own = home + area.cell.row * m_side + area.cell.column;
            if (own != next) {
                before = own[-1];
            }
            const SpeciesSet allowed = everyKind & ~(nearby(own) | before);
            // With too few kinds to keep them apart, any will do.
            before =
                only(choiceAt(allowed != 0 ? allowed : everyKind, m_draws.of(area.key()).unit()));
            *own = before;
            next = own + 1;
        }
        m_likes = distantLikes(m_sets, m_side);
    }

    /// It is costly to settle, so the cheap tests come first.
    bool touchesItsLike(int area) const
    {
        const GridCell cell = m_forest.area(area).cell;
        const double widestGapSquared = 8 * m_forest.areaWidth() * m_forest.areaWidth();
        for (unsigned likes = m_likes[placeOf(cell)]; likes != 0; likes &= likes - 1) {
            const GridCell offset = distantCells[std::countr_zero(likes)];
            const GridCell other{cell.column + offset.column, cell.row + offset.row};
            if (distanceSquared(m_grid.site(other), m_grid.site(cell)) <= widestGapSquared &&
                !areScreened(m_grid, cell, other) &&
                std::ranges::count(m_forest.neighbours(area), m_forest.areaIn(other)) > 0) {
                return true;
            }
        }
        return false;
    }

    const Forest& m_forest;
    const SiteGrid& m_grid;
    std::ptrdiff_t m_side;
    SpeciesSet m_everyKind;
    Draw m_draws;
    std::vector<SpeciesSet> m_sets;
    std::vector<unsigned> m_likes;
};

} // namespace

std::vector<int> layOutSpecies(const Forest& forest, const SiteGrid& grid, int speciesCount,
                               Seed seed)
{
    SpeciesChart chart(forest, grid, speciesCount, seed);
    std::vector<int> layout(forest.areaCount());
    for (int area = 0; area < std::ssize(layout); ++area) {
        layout[area] = chart.settle(area);
    }
    return layout;
}

} // namespace soundcheck
