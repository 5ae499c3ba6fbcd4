#pragma once

#include "model/files/workspace/workspace.h"

#include <QDialog>

class QLineEdit;

namespace soundcheck {

/// Asks where the rule versions come from: a git repository's files, or the bundled ones.
class RepositoryDialog : public QDialog {
    Q_OBJECT

public:
    /// `inUse` says whether `source` is what the window has now, rather than a suggestion.
    RepositoryDialog(const VersionSource& source, bool inUse, QWidget* parent);

    /// Nothing for the bundled versions.
    std::optional<VersionSource> source() const;

private:
    void browseForRepository();
    void browseForFiles();

    QLineEdit* m_repository;
    QLineEdit* m_files;
};

} // namespace soundcheck
