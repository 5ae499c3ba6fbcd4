#pragma once

#include "model/knobs/entry_table.h"
#include "model/knobs/preset.h"
#include "views/tables/measured_column.h"

#include <QString>

namespace soundcheck {

/// One table under one preset. Its columns are the measured ones, and then the table's fields.
/// An entry is a row in the table's own order.
struct TableContents {
    EntryTable table;
    std::vector<MeasuredColumn> measured;
    Preset preset;
    KnobValues baseline;
    /// Why the preset's value of a knob changes no result, by id.
    std::map<std::string, QString, std::less<>> idleReasons;

    int entryCount() const { return static_cast<int>(table.rows.size()); }
    int firstField() const { return static_cast<int>(measured.size()); }
    int columnCount() const { return firstField() + static_cast<int>(table.columns.size()); }
    bool isMeasured(int column) const { return column < firstField(); }
    /// Its name and its unit.
    EntryTable::Field heading(int column) const;

    /// Null in a measured column, and where the entry has no such field.
    const Knob* knobAt(int entry, int column) const;
    /// With no interval for a knob. The value is `missing` if the cell has no number.
    MeasuredValue numberAt(int entry, int column) const;
    bool isChanged(const Knob& knob) const;
    bool hasChange(int entry) const;
};

} // namespace soundcheck
