#include "model/games/coven_rush/world/species_layout.h"

#include "model/games/coven_rush/rules/purpose.h"

#include <algorithm>
#include <bit>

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

/// The set bits of one byte.
struct ByteBits {
    std::array<std::uint8_t, 8> places{};
    int count = 0;
};

constexpr std::array<ByteBits, 256> byteBits = [] {
    std::array<ByteBits, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::uint8_t place = 0; place < 8; ++place) {
            if ((byte >> place & 1U) != 0) {
                table[byte].places[table[byte].count++] = place;
            }
        }
    }
    return table;
}();

/// Counts a byte at a time, since a loop over bits would end where the processor cannot foresee.
int drawFrom(SpeciesSet choices, const Draw& draw)
{
    const auto bitsOf = [choices](int byte) -> const ByteBits& {
        return byteBits[choices >> 8 * byte & 0xFFU];
    };
    std::array<int, 5> before{}; // How many choices lie below each byte.
    for (int byte = 0; byte < 4; ++byte) {
        before[byte + 1] = before[byte] + bitsOf(byte).count;
    }
    const int chosen = draw.below(before[4]);
    const int byte = int{chosen >= before[1]} + int{chosen >= before[2]} + int{chosen >= before[3]};
    return 8 * byte + bitsOf(byte).places[chosen - before[byte]];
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

/// The species drawn so far, by cell. A cell with no area, or none drawn yet, holds the empty set.
class SpeciesChart {
public:
    explicit SpeciesChart(const SiteGrid& grid)
        : m_grid(grid),
          m_rowLength(static_cast<std::ptrdiff_t>(grid.indexOf({0, 1}) - grid.indexOf({0, 0}))),
          m_sets(grid.cellCount() + m_rowLength)
    {
        std::ranges::transform(distantCells, m_distantOffsets.begin(), [this](GridCell offset) {
            return offset.row * m_rowLength + offset.column;
        });
    }

    void enter(GridCell cell, int species) { m_sets[placeOf(cell)] = only(species); }

    /// Those within two cells.
    SpeciesSet nearby(GridCell cell) const
    {
        SpeciesSet species = 0;
        for (int north = 0; north <= 2; ++north) {
            const SpeciesSet* row = &m_sets[placeOf(cell) - north * m_rowLength];
            species |= row[-2] | row[-1] | row[0] | row[1] | row[2];
        }
        return species;
    }

    SpeciesSet distant(GridCell cell) const
    {
        const SpeciesSet* centre = &m_sets[placeOf(cell)];
        SpeciesSet species = 0;
        for (const std::ptrdiff_t offset : m_distantOffsets) {
            species |= centre[offset];
        }
        return species;
    }

    bool holds(GridCell cell, int species) const { return m_sets[placeOf(cell)] == only(species); }

private:
    /// The grid's margin is two cells wide. A third is a spare row above it, and at the sides wraps
    /// round into the opposite margin.
    std::ptrdiff_t placeOf(GridCell cell) const
    {
        return static_cast<std::ptrdiff_t>(m_grid.indexOf(cell)) + m_rowLength;
    }

    const SiteGrid& m_grid;
    std::ptrdiff_t m_rowLength;
    std::vector<SpeciesSet> m_sets;
    std::array<std::ptrdiff_t, distantCells.size()> m_distantOffsets{};
};

/// Touching from so far is rare and costly to settle, so the cheap tests come first.
bool touchesItsLike(const Forest& forest, const SiteGrid& grid, const SpeciesChart& chart, int area,
                    int species)
{
    const GridCell cell = forest.area(area).cell;
    if ((chart.distant(cell) & only(species)) == 0) {
        return false;
    }
    const double widestGapSquared = 8 * forest.areaWidth() * forest.areaWidth();
    return std::ranges::any_of(distantCells, [&](GridCell offset) {
        const GridCell other{cell.column + offset.column, cell.row + offset.row};
        return chart.holds(other, species) &&
               distanceSquared(grid.site(other), grid.site(cell)) <= widestGapSquared &&
               !areScreened(grid, cell, other) &&
               std::ranges::count(forest.neighbours(area), forest.areaIn(other)) > 0;
    });
}

} // namespace

std::vector<int> layOutSpecies(const Forest& forest, const SiteGrid& grid, int speciesCount,
                               Seed seed)
{
    const auto everyKind = static_cast<SpeciesSet>((std::uint64_t{1} << speciesCount) - 1);
    const Draw draws(seed, Purpose::Species);
    SpeciesChart chart(grid);
    std::vector<int> layout(forest.areaCount());
    for (int area = 0; area < forest.areaCount(); ++area) {
        const GridCell cell = forest.area(area).cell;
        Draw draw = draws.of(cell.key());
        SpeciesSet allowed = everyKind & ~chart.nearby(cell);
        // With too few kinds to keep them apart, any will do.
        int species = drawFrom(allowed != 0 ? allowed : everyKind, draw);
        while (touchesItsLike(forest, grid, chart, area, species) && std::popcount(allowed) > 1) {
            allowed &= ~only(species);
            draw = draw.of(1);
            species = drawFrom(allowed, draw);
        }
        chart.enter(cell, species);
        layout[area] = species;
    }
    return layout;
}

} // namespace soundcheck
