#include "views/run/event_table.h"

#include "model/base/text.h"
#include "views/map/drawing.h"

#include <QRegularExpression>

namespace soundcheck {
namespace {

EventLog logOfList(const std::vector<RunEvent>& entries)
{
    EventLog log;
    for (const RunEvent& entry : entries) {
        log.add(entry.time(), entry.event->wave, entry.event->kind.id);
        for (const auto& [name, value] : entry.event->fields) {
            if (const auto* number = std::get_if<double>(&value)) {
                log.set(name, *number);
            } else {
                log.set(name, valueText(value));
            }
        }
    }
    return log;
}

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
    m_major = eventsOf(m_runs);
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

std::vector<RunEvent> EventTable::eventsMatching(const std::string& terms)
{
    std::vector<RunEvent> all;
    for (int run = 0; run < std::ssize(m_runs); ++run) {
        for (const Event& event : m_runs[run].replay->allEvents()) {
            all.push_back({run, &event});
        }
    }
    std::ranges::stable_sort(all, {}, &RunEvent::time);
    const EventLog log = logOfList(all);

    ModelDescription shown{.name = "run", .listsEvents = true};
    learnTypes(shown.events, log);
    std::vector<RunEvent> matching;
    try {
        const EventPattern pattern({terms}, shown);
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (pattern.matches(log, index)) {
                matching.push_back(all[index]);
            }
        }
    } catch (const FormulaError& error) {
        m_mistake = QString::fromStdString(capitalised(error.reason));
    }
    return matching;
}

void EventTable::chooseRows()
{
    // A time such as 12:30 is a word.
    static const QRegularExpression term(R"(^\p{L}[\w.]*:)");
    const std::string typed = m_filter.words.toStdString();
    QStringList words;
    QStringList terms;
    for (const Excerpt& part : wordsOfPattern({typed})) {
        const QString word = QString::fromStdString(std::string(part.text));
        (word.contains(term) ? terms : words) << word;
    }
    m_mistake.clear();
    m_rows.clear();
    for (const RunEvent& entry : terms.isEmpty() && !m_filter.kind
                                     ? m_major
                                     : eventsMatching(terms.join(' ').toStdString())) {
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
