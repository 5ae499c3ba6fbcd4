#pragma once

#include "model/files/workspace/workspace.h"
#include "model/report/document/report.h"

#include <QAbstractTableModel>

namespace soundcheck {

/// A row for each entry of the history, newest first.
class HistoryModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column {
        Number,
        PresetName,
        Change,
        Result,
        FromBaseline,
        Basis,
        VerdictText,
        ColumnCount
    };

    explicit HistoryModel(QObject* parent = nullptr);

    void setModels(std::vector<ModelDescription> models);
    /// Oldest first. Entries added at the end arrive as new rows, so a view keeps its selection.
    void setEntries(const std::vector<HistoryEntry>& entries);
    /// The index among the entries of the one in that row.
    int entryAt(int row) const { return rowCount() - 1 - row; }
    const HistoryEntry& entry(int index) const { return m_entries.at(index); }

    /// An entry beside a later one, with the knobs that differ.
    Report besideToday(const HistoryEntry& then, const HistoryEntry& today) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const ModelDescription* modelOf(const HistoryEntry& entry) const;
    bool isStale(const HistoryEntry& entry) const;
    std::string textOf(int entry, int column) const;
    std::string resultOf(const HistoryEntry& entry) const;
    std::string storyOf(const HistoryEntry& entry) const;
    std::string basisOf(const HistoryEntry& entry) const;

    std::vector<ModelDescription> m_models;
    std::vector<HistoryEntry> m_entries;
};

} // namespace soundcheck
