#pragma once

#include "model/files/workspace/workspace.h"
#include "model/report/document/report.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableView;

namespace soundcheck {

class HistoryModel;

/// Each settled edit with its result, newest first.
class HistoryPane : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPane(QWidget* parent = nullptr);

    /// The models of this build. They name each entry's headline metric, and tell which are stale.
    void setModels(std::vector<ModelDescription> models);
    /// Oldest first, as the workspace keeps them.
    void setEntries(const std::vector<HistoryEntry>& entries);
    Report besideToday(int entry, const HistoryEntry& today) const;

signals:
    /// Each gives an index into the entries.
    void restoreRequested(int entry);
    void presetRequested(int entry);
    void comparisonRequested(int entry);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void setUpTable();
    void fitColumns();
    QPushButton* addCommand(const QString& text, const char* name,
                            void (HistoryPane::*signal)(int));
    void showState();
    std::optional<int> selectedEntry() const;

    HistoryModel* m_model;
    QTableView* m_table;
    QLabel* m_hint;
    QPushButton* m_beside = nullptr;
    QPushButton* m_restore = nullptr;
    QPushButton* m_makePreset = nullptr;
};

} // namespace soundcheck
