#pragma once

#include "model/knobs/entry_table.h"
#include "model/knobs/preset.h"
#include "views/tables/measured_column.h"

#include <QObject>

#include <optional>

namespace soundcheck {

/// Supplies one measured column. The table window uses every source that is a child of the main
/// window, at any depth, when it opens.
class ColumnSource : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// What it knows now, with no waiting. Nothing if it has no column for this table. It is asked
    /// again after every change to the document.
    virtual std::optional<MeasuredColumn> column(const EntryTable& table,
                                                 const Preset& preset) const = 0;
    /// Starts to measure the preset, and returns at once.
    virtual void measure(const EntryTable& table, const Preset& preset) = 0;

signals:
    /// column() may now give another answer.
    void changed();
};

} // namespace soundcheck
