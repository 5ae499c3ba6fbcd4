#include "app/session/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace soundcheck {
namespace {

QDir recoveryFolder()
{
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                "/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

QString RecoveryFiles::origin() const
{
    QFile file(originNote());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

bool RecoveryFiles::hasUnsavedWork() const
{
    return QFile::exists(unsaved());
}

QDateTime RecoveryFiles::savedAt() const
{
    return QFileInfo(unsaved()).lastModified();
}

void RecoveryFiles::discard() const
{
    for (const QString& file : {unsaved(), saved(), originNote()}) {
        QFile::remove(file);
    }
}

RecoverySlot::RecoverySlot()
    : RecoverySlot(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces)))
{
}

RecoverySlot::RecoverySlot(QString stem)
    : m_files{std::move(stem)},
      m_lock(std::make_unique<QLockFile>(m_files.stem + ".lock"))
{
    // A lock is stale only when its process has gone, however old it is.
    m_lock->setStaleLockTime(0);
    m_lock->tryLock(0);
}

std::optional<RecoverySlot> RecoverySlot::claimOrphan()
{
    const QDir folder = recoveryFolder();
    for (const QFileInfo& lock : folder.entryInfoList({"*.lock"}, QDir::Files)) {
        // Taking and dropping a dead window's lock clears it away.
        const RecoverySlot cleared(folder.filePath(lock.completeBaseName()));
    }
    for (const char* pattern : {"*.soundcheck", "*.saved"}) {
        for (const QFileInfo& file : folder.entryInfoList({pattern}, QDir::Files, QDir::Time)) {
            RecoverySlot slot(folder.filePath(file.completeBaseName()));
            if (slot.m_lock->isLocked()) {
                return slot;
            }
        }
    }
    return std::nullopt;
}

} // namespace soundcheck
