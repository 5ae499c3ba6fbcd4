#include "views/tables/entry_table_model.h"

#include "model/base/text.h"
#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QCollator>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace soundcheck {
namespace {

constexpr int changeTint = 38;

QString roundedInLocale(double number)
{
    return QString::fromStdString(roundedNumber(number))
        .remove(',')
        .replace('.', QLocale().decimalPoint());
}

/// "55.2 (51 to 59.4)".
QString measuredText(const MeasuredValue& measured)
{
    if (std::isnan(measured.value)) {
        return "–";
    }
    const QString value = roundedInLocale(measured.value);
    return std::isnan(measured.low) || std::isnan(measured.high)
               ? value
               : QString("%1 (%2 to %3)")
                     .arg(value, roundedInLocale(measured.low), roundedInLocale(measured.high));
}

bool haveSameColumns(const TableContents& one, const TableContents& other)
{
    return one.table.registry == other.table.registry && one.table.name == other.table.name &&
           std::ranges::equal(one.measured, other.measured, {}, &MeasuredColumn::title,
                              &MeasuredColumn::title);
}

/// Less than 0 if the first comes first. "tier2" comes before "tier10".
int compareNames(const std::string& one, const std::string& other)
{
    static const QCollator collator = [] {
        QCollator english(QLocale::English);
        english.setNumericMode(true);
        english.setCaseSensitivity(Qt::CaseInsensitive);
        return english;
    }();
    return collator.compare(QString::fromStdString(one), QString::fromStdString(other));
}

} // namespace

void EntryTableModel::setContents(TableContents contents)
{
    if (!haveSameColumns(contents, m_contents)) {
        beginResetModel();
        m_contents = std::move(contents);
        m_filter = {};
        m_changedOnly = false;
        m_sortColumn = unsorted;
        m_entries.resize(m_contents.entryCount());
        std::iota(m_entries.begin(), m_entries.end(), 0);
        endResetModel();
        emit columnsChanged();
        return;
    }
    const bool isOtherPreset = contents.preset.id != m_contents.preset.id;
    const auto isAwaited = [this](const TableContents& each) {
        return m_sortColumn >= 0 && each.isMeasured(m_sortColumn) &&
               each.measured[m_sortColumn].isMeasuring;
    };
    const bool hasArrived = isAwaited(m_contents) && !isAwaited(contents);
    m_contents = std::move(contents);
    isOtherPreset || hasArrived ? refilter() : addRowsThatNowPass();
    if (columnCount() > 0) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
    if (rowCount() > 0) {
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

void EntryTableModel::setFilter(const QString& text, bool changedOnly)
{
    QStringList columns;
    for (int column = 0; column < columnCount(); ++column) {
        columns << QString::fromStdString(m_contents.heading(column).id);
    }
    m_filter = RowFilter(text, columns, QLocale());
    m_changedOnly = changedOnly;
    refilter();
}

void EntryTableModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    arrange(m_entries);
    if (columnCount() > 0) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
}

bool EntryTableModel::passes(int entry) const
{
    const EntryTable::Entry& row = m_contents.table.rows[entry];
    return (!m_changedOnly || m_contents.hasChange(entry)) &&
           m_filter.passes(QString::fromStdString(row.id + '\n' + row.title),
                           [&](int column) { return m_contents.numberAt(entry, column).value; });
}

/// Numbers come before words, and both before empty cells.
bool EntryTableModel::isBefore(int entry, int other) const
{
    const int sign = m_sortOrder == Qt::AscendingOrder ? 1 : -1;
    if (m_sortColumn == byName) {
        return sign * compareNames(m_contents.table.rows[entry].title,
                                   m_contents.table.rows[other].title) <
               0;
    }
    const double own = m_contents.numberAt(entry, m_sortColumn).value;
    const double others = m_contents.numberAt(other, m_sortColumn).value;
    if (!std::isnan(own) || !std::isnan(others)) {
        return std::isnan(others) || sign * own < sign * others;
    }
    const Knob* knob = m_contents.knobAt(entry, m_sortColumn);
    const Knob* otherKnob = m_contents.knobAt(other, m_sortColumn);
    if (knob == nullptr || otherKnob == nullptr) {
        return knob != nullptr;
    }
    const KnobValues& values = m_contents.preset.knobs;
    return sign * compareNames(valueText(valueOf(*knob, values)),
                               valueText(valueOf(*otherKnob, values))) <
           0;
}

/// If the same entries are listed, the selection follows them.
void EntryTableModel::arrange(std::vector<int> entries)
{
    std::ranges::sort(entries);
    std::vector<int> listed = m_entries;
    std::ranges::sort(listed);
    const bool areSame = entries == listed;
    if (m_sortColumn != unsorted) {
        std::ranges::stable_sort(entries,
                                 [this](int one, int other) { return isBefore(one, other); });
    }
    if (!areSame) {
        beginResetModel();
        m_entries = std::move(entries);
        endResetModel();
    } else if (entries != m_entries) {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        std::vector<int> rowOfEntry(m_contents.entryCount());
        for (int row = 0; row < std::ssize(entries); ++row) {
            rowOfEntry[entries[row]] = row;
        }
        const QModelIndexList before = persistentIndexList();
        QModelIndexList after;
        for (const QModelIndex& cell : before) {
            after << index(rowOfEntry[m_entries[cell.row()]], cell.column());
        }
        m_entries = std::move(entries);
        changePersistentIndexList(before, after);
        emit layoutChanged({}, VerticalSortHint);
    }
}

void EntryTableModel::refilter()
{
    std::vector<int> entries;
    for (int entry = 0; entry < m_contents.entryCount(); ++entry) {
        if (passes(entry)) {
            entries.push_back(entry);
        }
    }
    arrange(std::move(entries));
}

void EntryTableModel::addRowsThatNowPass()
{
    std::vector<int> listed = m_entries;
    std::ranges::sort(listed);
    std::vector<int> added;
    for (int entry = 0; entry < m_contents.entryCount(); ++entry) {
        if (!std::ranges::binary_search(listed, entry) && passes(entry)) {
            added.push_back(entry);
        }
    }
    if (!added.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(added.size()) - 1);
        m_entries.insert(m_entries.end(), added.begin(), added.end());
        endInsertRows();
    }
}

const Knob* EntryTableModel::knobAt(const QModelIndex& index) const
{
    return index.isValid() ? m_contents.knobAt(m_entries[index.row()], index.column()) : nullptr;
}

QString EntryTableModel::describe(const QModelIndex& index) const
{
    if (index.isValid() && m_contents.isMeasured(index.column())) {
        const MeasuredColumn& column = m_contents.measured[index.column()];
        const QString title = QString::fromStdString(column.title);
        if (column.values.empty()) {
            return tr("%1 has not been measured yet.").arg(title);
        }
        return column.isStale ? tr("%1 was measured on other values. Measure it again.").arg(title)
                              : tr("%1 is measured. Any range is its 95% interval.").arg(title);
    }
    const Knob* knob = knobAt(index);
    if (knob == nullptr) {
        return {};
    }
    QStringList sentences{QString::fromStdString(knob->label + '.'),
                          QString::fromStdString(knob->help)};
    if (m_contents.isChanged(*knob)) {
        sentences.insert(
            1, tr("The baseline has %1.")
                   .arg(shownWithUnit(*knob, valueOf(*knob, m_contents.baseline), QLocale())));
    }
    if (const auto idle = m_contents.idleReasons.find(knob->id);
        idle != m_contents.idleReasons.end()) {
        sentences.insert(1, idle->second);
    }
    return sentences.join(' ').trimmed();
}

int EntryTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int EntryTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_contents.columnCount();
}

QVariant EntryTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    if (role == Qt::AccessibleDescriptionRole) {
        return describe(index);
    }
    if (m_contents.isMeasured(index.column())) {
        return measuredData(index, role);
    }
    const Knob* knob = knobAt(index);
    return knob == nullptr ? QVariant() : knobData(*knob, index.column(), role);
}

QVariant EntryTableModel::knobData(const Knob& knob, int column, int role) const
{
    const KnobValue& value = valueOf(knob, m_contents.preset.knobs);
    const Theme& theme = Theme::current();
    switch (role) {
    case Qt::DisplayRole:
        return m_contents.heading(column).unit.empty() ? shownWithUnit(knob, value, QLocale())
                                                       : shownValue(value, QLocale());
    case Qt::EditRole:
        return shownValue(value, QLocale());
    case Qt::ForegroundRole:
        return m_contents.idleReasons.contains(knob.id) ? theme.mutedText : theme.text;
    case Qt::BackgroundRole: {
        QColor tint = theme.colour(m_contents.preset.colour);
        tint.setAlpha(changeTint);
        return m_contents.isChanged(knob) ? tint : QVariant();
    }
    case Qt::ToolTipRole:
        return helpFor(knob, QLocale());
    default:
        return {};
    }
}

QVariant EntryTableModel::measuredData(const QModelIndex& index, int role) const
{
    const Theme& theme = Theme::current();
    switch (role) {
    case Qt::DisplayRole:
        return measuredText(m_contents.numberAt(m_entries[index.row()], index.column()));
    case Qt::ForegroundRole:
        return m_contents.measured[index.column()].isStale ? theme.mutedText : theme.text;
    case Qt::ToolTipRole:
        return plainToolTip(describe(index));
    default:
        return {};
    }
}

QVariant EntryTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isColumn = orientation == Qt::Horizontal;
    if (section < 0 || section >= (isColumn ? columnCount() : rowCount())) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>((isColumn ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    QString text =
        QString::fromStdString(isColumn ? m_contents.heading(section).title()
                                        : m_contents.table.rows[m_entries[section]].title);
    if (isColumn && m_contents.isMeasured(section) && m_contents.measured[section].isStale) {
        text += tr(", stale");
    }
    if (isColumn && section == m_sortColumn) {
        text.prepend(m_sortOrder == Qt::AscendingOrder ? "↑ " : "↓ ");
    }
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

Qt::ItemFlags EntryTableModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) |
           (knobAt(index) != nullptr ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

} // namespace soundcheck
