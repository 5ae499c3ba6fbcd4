#include "model/files/batch/disk_archive.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/files/batch/run_encoding.h"
#include "model/files/disk/scratch_folder.h"
#include "model/system/system.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr std::int64_t megabyte = 1'000'000;
constexpr double usualMegabytes = 500;
constexpr double mostMegabytes = 1e7;
constexpr qsizetype digestBytes = 32;

QByteArray sha256(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
}

/// A file takes whole blocks.
std::int64_t onDisk(std::int64_t bytes)
{
    constexpr std::int64_t block = 4096;
    return std::max<std::int64_t>(1, (bytes + block - 1) / block) * block;
}

/// A rebuilt program may play differently without a new revision.
std::string thisBuild()
{
    const QFileInfo program(os::programFile());
    return fmt::format("{} {} {}", programVersion(), program.size(),
                       program.lastModified().toMSecsSinceEpoch());
}

} // namespace

DiskArchive::DiskArchive(const QString& folder, std::int64_t limitBytes, std::string build)
    : m_folder(folder),
      m_limit(limitBytes),
      m_build(std::move(build))
{
}

DiskArchive::Place DiskArchive::placeOf(const std::string& key) const
{
    constexpr qsizetype nameBytes = 16;
    const QByteArray digest = sha256(QByteArray::fromStdString(m_build + '\n' + key));
    const int index = static_cast<unsigned char>(digest.back()) % shelves;
    return {index, digest, shelf(index).filePath(digest.left(nameBytes).toHex() + ".run")};
}

QDir DiskArchive::shelf(int index) const
{
    return QString("%1/%2").arg(m_folder.path()).arg(index);
}

/// The most recently used is first.
QFileInfoList DiskArchive::runsOn(int index) const
{
    return shelf(index).entryInfoList({"*.run"}, QDir::Files, QDir::Time);
}

std::optional<ArchivedRun> DiskArchive::find(const std::string& key)
{
    const Place place = placeOf(key);
    QFile file(place.path);
    if (!file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly) ||
        file.size() > m_limit / shelves) {
        return std::nullopt;
    }
    const QByteArray check = file.read(digestBytes);
    const QByteArray packed = file.readAll();
    if (check != sha256(place.digest + packed)) {
        return std::nullopt;
    }
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return decodeArchived(qUncompress(packed));
}

void DiskArchive::keep(const std::string& key, const ArchivedRun& run)
{
    constexpr int quickestPacking = 1;
    const Place place = placeOf(key);
    const QByteArray packed = qCompress(encodeArchived(run), quickestPacking);
    if (!makeRoom(place.shelf, onDisk(digestBytes + packed.size()))) {
        return;
    }
    QFile file(place.path);
    // Another process may have cleared the store, folders and all.
    if (file.open(QIODevice::WriteOnly) ||
        (shelf(place.shelf).mkpath(".") && file.open(QIODevice::WriteOnly))) {
        file.write(sha256(place.digest + packed) + packed);
    }
}

/// Drops the runs that were used longest ago, and leaves an eighth of the shelf free.
bool DiskArchive::makeRoom(int index, std::int64_t bytes)
{
    const std::int64_t share = m_limit / shelves;
    if (bytes > share) {
        return false;
    }
    const std::scoped_lock lock(m_roomMutex);
    if (m_room[index] < bytes) {
        m_room[index] = std::max(bytes, share / 8);
        std::int64_t held = m_room[index];
        for (const QFileInfo& file : runsOn(index)) {
            held += onDisk(file.size());
            if (held > share) {
                QFile::remove(file.filePath());
            }
        }
    }
    m_room[index] -= bytes;
    return true;
}

DiskArchive::Usage DiskArchive::usage() const
{
    Usage usage;
    for (int index = 0; index < shelves; ++index) {
        for (const QFileInfo& file : runsOn(index)) {
            usage = {usage.runs + 1, usage.bytes + onDisk(file.size())};
        }
    }
    return usage;
}

void DiskArchive::clear()
{
    for (int index = 0; index < shelves; ++index) {
        for (const QFileInfo& entry : runsOn(index)) {
            if (QFile file(entry.filePath()); !file.remove() && file.exists()) {
                throw InputError(
                    fmt::format("{}: cannot be deleted ({}). Check who owns the folder.",
                                entry.filePath().toStdString(), file.errorString().toStdString()));
            }
        }
    }
}

std::shared_ptr<DiskArchive> usersArchive()
{
    const std::string setting = qgetenv("SOUNDCHECK_STORE_MB").toStdString();
    const double megabytes = setting.empty() ? usualMegabytes : parseNumber(setting).value_or(-1);
    if (megabytes < 0 || megabytes > mostMegabytes) {
        throw InputError(fmt::format("SOUNDCHECK_STORE_MB: {} is not a size. Give megabytes, such "
                                     "as 500, or 0 to keep no runs.",
                                     inQuotes(setting)));
    }

    return std::make_shared<DiskArchive>(cacheFolder().filePath("runs"),
                                         std::llround(megabytes * megabyte), thisBuild());
}

} // namespace soundcheck
