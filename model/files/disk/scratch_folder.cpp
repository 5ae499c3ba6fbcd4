#include "model/files/disk/scratch_folder.h"

#include "model/base/error.h"
#include "model/files/disk/native_path.h"
#include "model/system/system.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QTemporaryDir>

#include <QStandardPaths>
#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr const char* scratchPrefix = "soundcheck-scratch-";
constexpr const char* scratchLock = "in-use";
/// A folder this young may be about to get its lock.
constexpr int secondsToLock = 60;

[[noreturn]] void refuseScratch(const QString& reason)
{
    throw InputError(fmt::format("{}: cannot be written ({}). Make room there, or name another "
                                 "folder for temporary files in {}.",
                                 QDir::tempPath().toStdString(), reason.toStdString(),
                                 os::tempVariable));
}

/// It is stale only when its owner has ended, however long it has been held.
std::unique_ptr<QLockFile> lockOn(const QString& folder)
{
    auto lock = std::make_unique<QLockFile>(QDir(folder).filePath(scratchLock));
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

/// The lock goes last, so that a removal which is cut short is taken up again.
void removeLocked(const std::filesystem::path& folder, QLockFile& lock)
{
    try {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            if (entry.path().filename() != scratchLock) {
                os::removeTree(entry.path());
            }
        }
        lock.unlock();
        os::removeTree(folder);
    } catch (const std::filesystem::filesystem_error&) {
        lock.unlock();
    }
}

} // namespace

ScratchFolder::ScratchFolder()
{
    QTemporaryDir folder(QDir::temp().filePath(QString(scratchPrefix) + "XXXXXX"));
    if (!folder.isValid()) {
        refuseScratch(folder.errorString());
    }
    m_lock = lockOn(folder.path());
    if (!m_lock) {
        refuseScratch("it takes no lock");
    }
    folder.setAutoRemove(false);
    m_path = os::realPath(QDir(folder.path()).filesystemPath());
}

ScratchFolder::~ScratchFolder()
{
    removeLocked(m_path, *m_lock);
}

void ScratchFolder::addFile(const std::filesystem::path& file, std::string_view bytes,
                            std::filesystem::perms permissions) const
{
    if (leadsOut(textOfPath(file.lexically_relative(m_path)))) {
        throw InputError(textOfPath(file) + ": this path leaves its folder. Rename the file.");
    }
    QFile output(file);
    if (!output.open(QIODevice::WriteOnly | QIODevice::NewOnly) ||
        output.write(bytes.data(), static_cast<qint64>(bytes.size())) != std::ssize(bytes) ||
        !output.flush()) {
        refuseScratch(output.errorString());
    }
    std::filesystem::permissions(file, permissions);
}

bool isScratchName(std::string_view name)
{
    return name.starts_with(scratchPrefix);
}

void removeAbandonedScratch()
{
    for (const QFileInfo& folder : QDir::temp().entryInfoList({QString(scratchPrefix) + "??????"},
                                                              QDir::Dirs | QDir::NoSymLinks)) {
        const bool isBeingMade =
            !QDir(folder.filePath()).exists(scratchLock) &&
            folder.lastModified().secsTo(QDateTime::currentDateTime()) < secondsToLock;
        if (const auto lock = isBeingMade ? nullptr : lockOn(folder.filePath())) {
            removeLocked(folder.filesystemFilePath(), *lock);
        }
    }
}

QDir cacheFolder()
{
    const QString moved = qEnvironmentVariable("XDG_CACHE_HOME");
    return (QDir::isAbsolutePath(moved) && !moved.isEmpty()
                ? moved
                : QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)) +
           "/soundcheck";
}

} // namespace soundcheck
