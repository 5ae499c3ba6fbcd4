#pragma once

#include "model/files/workspace.h"

#include <QWidget>

namespace soundcheck {

/// Each settled edit with its result, newest first.
class HistoryPane : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPane(QWidget* parent = nullptr);

    /// The models of this build. They name each entry's headline metric, and tell which are stale.
    void setModels(std::vector<ModelDescription> models);
    /// Oldest first, as the workspace keeps them.
    void setEntries(const std::vector<HistoryEntry>& entries);

signals:
    /// Both give an index into the entries.
    void restoreRequested(int entry);
    void presetRequested(int entry);
};

} // namespace soundcheck
