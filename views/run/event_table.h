#pragma once

#include "model/lab/measures/event_pattern.h"
#include "views/timeline/run_events.h"

#include <QAbstractTableModel>

namespace soundcheck {

struct EventFilter {
    std::optional<std::string> kind; ///< Its id.
    std::optional<int> run;
    /// Terms of an EventPattern, and words that must be in the event's text, in any letter case.
    /// Events too small for the timeline are listed only if a kind or a term asks for them.
    QString words;
};

/// The events of all the runs that pass a filter, in order of time.
class EventTable : public QAbstractTableModel {
public:
    enum Column { Time, Wave, Run, Kind, Text, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setRuns(std::vector<ShownRun> runs);
    void setFilter(const EventFilter& filter);
    /// Later events are dimmed.
    void setTime(double seconds);

    int unfilteredCount() const { return static_cast<int>(m_major.size()); }
    /// What is wrong with the filter's terms, if anything.
    const QString& mistake() const { return m_mistake; }
    const Event& eventAt(int row) const { return *m_rows.at(row).event; }
    /// How many rows have happened by now.
    int pastCount() const;
    double timeOf(int row) const { return m_rows.at(row).time(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void chooseRows();
    std::vector<RunEvent> eventsMatching(const std::string& terms);
    QString textOf(const RunEvent& entry, int column) const;
    QColor colourOf(const RunEvent& entry, int column) const;

    std::vector<ShownRun> m_runs;
    std::vector<RunEvent> m_major;
    QString m_mistake;
    std::vector<RunEvent> m_rows;
    EventFilter m_filter;
    double m_time = 0;
};

} // namespace soundcheck
