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

RecoverySlot::RecoverySlot()
    : RecoverySlot(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces)))
{
}

RecoverySlot::RecoverySlot(QString stem)
    : m_stem(std::move(stem)),
      m_lock(std::make_unique<QLockFile>(m_stem + ".lock"))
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
    for (const QFileInfo& file : folder.entryInfoList({"*.soundcheck"}, QDir::Files, QDir::Time)) {
        RecoverySlot slot(folder.filePath(file.completeBaseName()));
        if (slot.m_lock->isLocked()) {
            return slot;
        }
    }
    return std::nullopt;
}

QString RecoverySlot::takeOrphanOrigin()
{
    const QDir folder = recoveryFolder();
    QString newest;
    for (const QFileInfo& file : folder.entryInfoList({"*.origin"}, QDir::Files, QDir::Time)) {
        const RecoverySlot slot(folder.filePath(file.completeBaseName()));
        if (slot.m_lock->isLocked() && !QFile::exists(slot.workspacePath())) {
            newest = newest.isEmpty() ? slot.origin() : newest;
            QFile::remove(slot.originPath());
        }
    }
    return newest;
}

QString RecoverySlot::origin() const
{
    QFile file(originPath());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QDateTime RecoverySlot::savedAt() const
{
    return QFileInfo(workspacePath()).lastModified();
}

void RecoverySlot::discard(const QString& workspacePath, const QString& originPath)
{
    QFile::remove(workspacePath);
    QFile::remove(originPath);
}

} // namespace soundcheck
