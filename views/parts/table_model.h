#pragma once

#include "model/report/document/report.h"

#include <QAbstractTableModel>

namespace soundcheck {

/// What a model gives for the colours and the font of a cell with this tone.
QVariant tonedData(Tone tone, int role);

/// Shows a report's Table in an item view.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// A table of the same shape keeps the view's selection and scroll position.
    void setTable(Table table);
    const Table& table() const { return m_table; }
    /// Qt's flags for the text of the headings, less their alignment across.
    void setHeadingFlags(int flags) { m_headingFlags = flags; }
    /// The rows and columns that these cells touch.
    Table part(const QModelIndexList& cells) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QVariant alignment(int column, int flags) const;

    Table m_table;
    int m_headingFlags = Qt::AlignVCenter;
    std::vector<bool> m_figures; ///< By column.
};

} // namespace soundcheck
