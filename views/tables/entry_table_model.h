#pragma once

#include "views/tables/row_filter.h"
#include "views/tables/table_contents.h"

#include <QAbstractTableModel>

namespace soundcheck {

/// A table's cells, sorted and filtered. An edit neither moves a row nor hides it, so that the
/// next edit lands where the designer is looking.
class EntryTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// For sort(), in place of a column.
    static constexpr int unsorted = -1;
    static constexpr int byName = -2;

    using QAbstractTableModel::QAbstractTableModel;

    const TableContents& contents() const { return m_contents; }
    /// Other columns, or another table, clear the sorting and the filter.
    void setContents(TableContents contents);
    /// Throws an InputError for a filter that cannot be read, and keeps the last.
    void setFilter(const QString& text, bool changedOnly);
    /// Empty cells come last either way.
    void sort(int column, Qt::SortOrder order) override;
    int sortColumn() const { return m_sortColumn; }
    Qt::SortOrder sortOrder() const { return m_sortOrder; }

    /// The entry in each row.
    const std::vector<int>& entries() const { return m_entries; }
    const Knob* knobAt(const QModelIndex& index) const;
    /// In plain text: what the cell is, and what else is known of it.
    QString describe(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

signals:
    /// The table or its columns are others than they were.
    void columnsChanged();

private:
    bool passes(int entry) const;
    bool isBefore(int entry, int other) const;
    void arrange(std::vector<int> entries);
    void refilter();
    void addRowsThatNowPass();
    QVariant knobData(const Knob& knob, int column, int role) const;
    QVariant measuredData(const QModelIndex& index, int role) const;

    TableContents m_contents;
    std::vector<int> m_entries;
    RowFilter m_filter;
    bool m_changedOnly = false;
    int m_sortColumn = unsorted;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace soundcheck
