#include "views/run/event_table.h"

#include "model/base/text.h"
#include "views/map/drawing.h"

namespace soundcheck {
namespace {

int alignmentOf(int column)
{
    if (column == EventTable::Wave) {
        return Qt::AlignCenter;
    }
    return Qt::AlignVCenter | (column == EventTable::Time ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace

void EventTable::setRuns(std::vector<ShownRun> runs)
{
    beginResetModel();
    m_runs = std::move(runs);
    m_all = eventsOf(m_runs);
    chooseRows();
    endResetModel();
}

void EventTable::setFilter(const EventFilter& filter)
{
    beginResetModel();
    m_filter = filter;
    chooseRows();
    endResetModel();
}

void EventTable::chooseRows()
{
    const QStringList words = m_filter.words.split(' ', Qt::SkipEmptyParts);
    m_rows.clear();
    for (const RunEvent& entry : m_all) {
        const auto mentioned = [&](const QString& word) {
            return textOf(entry, Text).contains(word, Qt::CaseInsensitive);
        };
        if (m_filter.kind.value_or(entry.event->kind.id) == entry.event->kind.id &&
            m_filter.run.value_or(entry.run) == entry.run &&
            std::ranges::all_of(words, mentioned)) {
            m_rows.push_back(entry);
        }
    }
}

void EventTable::setTime(double seconds)
{
    const int before = pastCount();
    m_time = seconds;
    if (const int now = pastCount(); now != before) {
        emit dataChanged(index(std::min(before, now), 0), index(std::max(before, now) - 1, Text),
                         {Qt::ForegroundRole});
    }
}

int EventTable::pastCount() const
{
    return static_cast<int>(std::ranges::upper_bound(m_rows, m_time, {}, &RunEvent::time) -
                            m_rows.begin());
}

int EventTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int EventTable::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant EventTable::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const RunEvent& entry = m_rows[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return textOf(entry, index.column());
    case Qt::ToolTipRole:
        return "<qt>" + eventLine(m_runs[entry.run].run.name, *entry.event).toHtmlEscaped();
    case Qt::ForegroundRole:
        return mixed(colourOf(entry, index.column()), Theme::current().card,
                     entry.time() > m_time ? 0.25 : 0);
    case Qt::TextAlignmentRole:
        return alignmentOf(index.column());
    default:
        return {};
    }
}

QVariant EventTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    constexpr std::array<const char*, ColumnCount> titles{"Time", "Wave", "Run", "Kind", "Event"};
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return titles.at(section);
    }
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

QString EventTable::textOf(const RunEvent& entry, int column) const
{
    switch (column) {
    case Time:
        return QString::fromStdString(clockTime(entry.time(), 1));
    case Wave:
        return QString::number(entry.event->wave);
    case Run:
        return QString::fromStdString(m_runs[entry.run].run.name);
    case Kind:
        return QString::fromStdString(entry.event->kind.label);
    default:
        return QString::fromStdString(entry.event->text);
    }
}

QColor EventTable::colourOf(const RunEvent& entry, int column) const
{
    const Theme& theme = Theme::current();
    if (column == Run) {
        return theme.colour(m_runs[entry.run].run.colour);
    }
    return column == Kind ? kindColour(entry.event->kind.role, theme) : theme.text;
}

} // namespace soundcheck
