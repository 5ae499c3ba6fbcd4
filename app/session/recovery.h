#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QString>

#include <memory>
#include <optional>

namespace soundcheck {

/// The files of one window's autosave. Its functions touch only those, so any thread may call them.
struct RecoveryFiles {
    QString stem;

    /// The autosave of a window with work that is saved nowhere else.
    QString unsaved() const { return stem + ".soundcheck"; }
    /// That of a window with nothing unsaved. It matters for its undo steps and experiments.
    QString saved() const { return stem + ".saved"; }
    /// Holds the path of the workspace's own file, if it has one.
    QString originNote() const { return stem + ".origin"; }

    QString origin() const;
    bool hasUnsavedWork() const;
    QDateTime savedAt() const;
    void discard() const;
};

/// A place for one window's autosave. Its lock shows whether that window is still alive.
class RecoverySlot {
public:
    /// A new, empty one.
    RecoverySlot();
    /// Takes over what a window left behind by not closing: the newest with unsaved work, or else
    /// the newest.
    static std::optional<RecoverySlot> claimOrphan();

    const RecoveryFiles& files() const { return m_files; }

private:
    explicit RecoverySlot(QString stem);

    RecoveryFiles m_files;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace soundcheck
