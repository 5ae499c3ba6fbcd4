#pragma once

#include "model/base/geometry.h"

#include <array>
#include <utility>
#include <vector>

namespace soundcheck::full {

/// Finds the points near a place. Its square of cells wraps round, so it covers any ground and is
/// cheap enough to fill afresh at every step.
class PointGrid {
public:
    explicit PointGrid(double cellWidth) : m_cellsPerMetre(1 / cellWidth) { m_heads.fill(-1); }

    bool empty() const { return m_entries.empty(); }

    void clear()
    {
        for (; m_filed > 0; --m_filed) {
            m_heads[m_entries[m_filed - 1].cell] = -1;
        }
        m_entries.clear();
    }

    void add(int id, Point position)
    {
        // Filled in place, since copying a fresh temporary stalls the processor.
        Entry& entry = m_entries.emplace_back();
        entry.position = position;
        entry.id = id;
        while (m_entries.size() > fewEntries && m_filed < m_entries.size()) {
            file(m_filed++);
        }
    }

    /// Calls `visit(id, distanceSquared)` for each, in an order that depends only on what was
    /// added.
    template <typename Visit>
    void forEachWithin(Point centre, double radius, Visit visit) const
    {
        const auto offer = [&](const Entry& entry) {
            const double squared = distanceSquared(entry.position, centre);
            if (squared <= radius * radius) {
                visit(entry.id, squared);
            }
        };
        const double span = 2 * radius * m_cellsPerMetre + 2;
        if (m_filed == 0 || span >= side || static_cast<double>(m_entries.size()) <= span * span) {
            for (const Entry& entry : m_entries) {
                offer(entry);
            }
            return;
        }
        const long long firstColumn = lineOf(centre.x - radius);
        const long long lastColumn = lineOf(centre.x + radius);
        const long long lastRow = lineOf(centre.z + radius);
        for (long long row = lineOf(centre.z - radius); row <= lastRow; ++row) {
            for (long long column = firstColumn; column <= lastColumn; ++column) {
                for (int at = m_heads[cellAt(column, row)]; at >= 0; at = m_entries[at].next) {
                    offer(m_entries[at]);
                }
            }
        }
    }

private:
    static constexpr int side = 64;
    /// So few are quicker to go through than to file in cells.
    static constexpr std::size_t fewEntries = 24;

    struct Entry {
        Point position;
        int id = 0;
        int cell = 0;
        int next = -1; ///< The entry added before it in its cell.
    };

    void file(std::size_t index)
    {
        Entry& entry = m_entries[index];
        entry.cell = cellAt(lineOf(entry.position.x), lineOf(entry.position.z));
        entry.next = std::exchange(m_heads[entry.cell], static_cast<int>(index));
    }

    /// The offset keeps every coordinate positive, so that truncating is rounding down.
    long long lineOf(double metres) const
    {
        return static_cast<long long>(metres * m_cellsPerMetre + 0x1p32);
    }

    static int cellAt(long long column, long long row)
    {
        return static_cast<int>((row & (side - 1)) * side + (column & (side - 1)));
    }

    double m_cellsPerMetre;
    std::array<int, std::size_t{side} * side> m_heads{};
    std::vector<Entry> m_entries;
    std::size_t m_filed = 0;
};

} // namespace soundcheck::full
