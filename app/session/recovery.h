#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QString>

#include <memory>
#include <optional>

namespace soundcheck {

/// A place for one window's autosave. Its lock shows whether that window is still alive.
class RecoverySlot {
public:
    /// A new, empty one.
    RecoverySlot();
    /// Takes over the newest autosave that a window left behind by not closing.
    static std::optional<RecoverySlot> claimOrphan();
    /// The workspace that such a window had open with nothing unsaved, or nothing. It is told once.
    static QString takeOrphanOrigin();

    QString workspacePath() const { return m_stem + ".soundcheck"; }
    /// Holds the path that the workspace was last saved to, if it ever was.
    QString originPath() const { return m_stem + ".origin"; }
    QString origin() const;
    QDateTime savedAt() const;
    /// Does nothing but remove files, so it can run on any thread.
    static void discard(const QString& workspacePath, const QString& originPath);

private:
    explicit RecoverySlot(QString stem);

    QString m_stem;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace soundcheck
