#pragma once

#include "model/knobs/registry.h"

#include <memory>

namespace soundcheck {

/// Knobs that come in rows and columns: an entry in each row, and a field in each column.
struct EntryTable {
    struct Entry {
        std::string id;                   ///< The `row` of its knobs.
        std::string title;                ///< What its knobs' labels call it, or else the id.
        std::map<int, const Knob*> cells; ///< By column. It may lack some.
    };
    struct Field {
        std::string id;   ///< The `column` of its knobs.
        std::string unit; ///< Empty unless they all have the same.

        /// "speed (m/s)".
        std::string title() const;
    };

    std::string name;
    std::vector<Entry> rows;
    std::vector<Field> columns;
    std::shared_ptr<const Registry> registry; ///< It owns the knobs.

    /// Null where the entry has no such field.
    const Knob* at(int row, int column) const;
    /// Row by row.
    std::vector<const Knob*> knobs() const;
    /// Whether it has too many cells to list as sliders.
    bool isLarge() const;
    /// How many of its cells differ between the two.
    int countChanged(const KnobValues& values, const KnobValues& baseline) const;
};

/// Tables, rows and columns are in order of first appearance. Of two knobs that claim one cell,
/// the later is in no table.
std::vector<EntryTable> entryTablesOf(const std::shared_ptr<const Registry>& registry);

} // namespace soundcheck
