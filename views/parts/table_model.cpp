#include "views/parts/table_model.h"

#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"
#include "views/theme/theme.h"

#include <QFont>
#include <set>

namespace soundcheck {

QVariant tonedData(Tone tone, int role)
{
    if (tone == Tone::Plain) {
        return {};
    }
    QFont font;
    font.setWeight(tone == Tone::Doubtful ? QFont::Normal : QFont::DemiBold);
    switch (role) {
    case Qt::ForegroundRole:
        return Theme::current().ink(tone);
    case Qt::BackgroundRole:
        return Theme::current().wash(tone);
    case Qt::FontRole:
        return tone == Tone::Changed || tone == Tone::Heading ? font : QVariant();
    default:
        return {};
    }
}

void TableModel::setTable(Table table)
{
    const bool sameShape = table.columns == m_table.columns && !table.rows.empty() &&
                           table.rows.size() == m_table.rows.size();
    if (!sameShape) {
        beginResetModel();
    }
    m_table = std::move(table);
    m_figures = figureColumns(m_table);
    if (sameShape) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    } else {
        endResetModel();
    }
}

Table TableModel::part(const QModelIndexList& cells) const
{
    std::set<int> rows;
    std::set<int> columns;
    for (const QModelIndex& cell : cells) {
        rows.insert(cell.row());
        columns.insert(cell.column());
    }
    Table part{m_table.title};
    for (const int column : columns) {
        part.columns.push_back(m_table.columns[column]);
    }
    for (const int row : rows) {
        auto& copy = part.rows.emplace_back();
        for (const int column : columns) {
            copy.push_back(cellAt(m_table.rows[row], column));
        }
    }
    return part;
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && role == Qt::DisplayRole) {
        return QString::fromStdString(
            oneLine(cellAt(m_table.rows[index.row()], index.column()).text));
    }
    if (index.isValid() && role != Qt::TextAlignmentRole) {
        return tonedData(cellAt(m_table.rows[index.row()], index.column()).tone, role);
    }
    return index.isValid() ? alignment(index.column(), Qt::AlignVCenter) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return QString::fromStdString(oneLine(m_table.columns[section]));
    }
    return role == Qt::TextAlignmentRole ? alignment(section, m_headingFlags) : QVariant();
}

QVariant TableModel::alignment(int column, int flags) const
{
    return flags | (m_figures[column] ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace soundcheck
