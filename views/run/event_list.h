#pragma once

#include "model/api/description.h"
#include "views/timeline/shown_run.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;
class QTableView;

namespace soundcheck {

class EventTable;

/// The events of all the runs in order of time, filtered by kind, words and run.
class EventList : public QWidget {
    Q_OBJECT

public:
    explicit EventList(QWidget* parent = nullptr);

    void setRuns(std::vector<ShownRun> runs);
    /// Dims what has not happened yet, and keeps the latest event in view.
    void setTime(double seconds);

signals:
    /// An event was clicked, or reached with the keys.
    void timeRequested(double seconds);
    void measureRequested(const soundcheck::OwnMeasure& suggestion);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addFilters();
    void showKinds(const std::vector<EventKind>& kinds);
    void applyFilter();
    void listCounts(QMenu* menu);
    void followClock();
    void seekTo(const QModelIndex& index);

    EventTable* m_events;
    QLineEdit* m_search;
    QComboBox* m_kind;
    QComboBox* m_run;
    QLabel* m_count;
    QTableView* m_view;
    bool m_seeking = false; ///< The list and the clock are moving each other.
};

} // namespace soundcheck
