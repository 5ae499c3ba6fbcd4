#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/system/system.h"

#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>
#include <QUuid>

#include <fmt/format.h>

#include <cerrno>
#include <deque>
#include <filesystem>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace soundcheck {
namespace {

namespace fs = std::filesystem;

/// The open stream of this process that a path stands for, whatever that stream leads to.
std::optional<int> descriptorOf(const std::string& path)
{
    if (path == standardOutput || path == "/dev/stderr") {
        return path == standardOutput ? 1 : 2;
    }
    static const QRegularExpression numbered("^/(?:dev|proc/self)/fd/(\\d+)$");
    const QRegularExpressionMatch match = numbered.match(QString::fromStdString(path));
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

bool isStream(const std::string& path)
{
    const QFileInfo file = infoOf(path);
    const bool isDevice = os::isWindows && file.fileName().compare("nul", Qt::CaseInsensitive) == 0;
    return descriptorOf(path) || isDevice || (file.exists() && !file.isFile() && !file.isDir());
}

void checkNotHeldOpen(const std::string& path)
{
    if (os::isHeldOpen(infoOf(path).filesystemFilePath())) {
        throw InputError(
            path + ": another program, such as Excel or an editor, has this file open. "
                   "Nothing was changed. Close it there and try again, or choose another name.");
    }
}

void checkPlace(const std::string& path)
{
    const QFileInfo file = infoOf(path);
    if (file.isDir()) {
        throw InputError(path + ": this is a folder. Name a file in it.");
    }
    if (!file.dir().exists()) {
        throw InputError(path + ": there is no such folder. Create it, or choose another place.");
    }
    // Windows marks folders such as Documents read-only, and means nothing by it.
    const bool folderIsWritable = os::isWindows || QFileInfo(file.absolutePath()).isWritable();
    if (!folderIsWritable || (file.exists() && !file.isWritable())) {
        throw InputError(path + ": cannot be written (it is read-only). Choose another place.");
    }
    checkNotHeldOpen(path);
}

void checkUnchanged(const Destination& destination)
{
    if (!destination.readAs || !infoOf(destination.path).isFile()) {
        return;
    }
    const std::optional<std::string> bytes = presentBytes(destination.path, limits::workspaceBytes);
    if (!bytes || digestOf(*bytes) != *destination.readAs) {
        throw FileChanged(destination.path);
    }
}

/// Results can be made again, and a file that we cannot place is the user's to name.
void checkReplaceable(const Destination& destination)
{
    const FileKind held = kindOfFile(destination.path, destination.known);
    if (held != destination.kind && held != FileKind::Results && held != FileKind::Unknown) {
        throw InputError(
            fmt::format("{} is {}, and writing {} there would destroy it. Nothing was "
                        "written. Name another file, or delete this one if it is of no more use.",
                        destination.path, kindInWords(held), kindInWords(destination.kind)));
    }
}

/// Gives the new file the old one's owner and group. Only root may give a file away.
bool takeOwnership([[maybe_unused]] const QSaveFile& file, [[maybe_unused]] const QFileInfo& old)
{
#ifdef Q_OS_UNIX
    constexpr auto sameOwner = static_cast<uid_t>(-1);
    const bool hasGroup = fchown(file.handle(), sameOwner, old.groupId()) == 0;
    return fchown(file.handle(), old.ownerId(), old.groupId()) == 0 && hasGroup;
#else
    return true;
#endif
}

/// Writes over a file's own bytes. What makes it longer goes first, so that a full disk leaves
/// the file as it was.
bool refill(QFile& file, const QByteArray& bytes)
{
    if (!file.open(QIODevice::ReadWrite | QIODevice::Unbuffered)) {
        return false;
    }
    const qint64 oldSize = file.size();
    const QByteArray growth = bytes.mid(oldSize);
    if (!file.seek(oldSize) || file.write(growth) != growth.size()) {
        file.resize(oldSize);
        return false;
    }
    return file.seek(0) && file.write(bytes) == bytes.size() && file.resize(bytes.size());
}

/// Commits, then copies the new bytes into the old file and puts that back, with its owner and its
/// other names. The path holds a whole file at every moment.
bool commitIntoOldFile(QSaveFile& file, const QFileInfo& old)
{
    const fs::path path = old.filesystemCanonicalFilePath();
    fs::path aside = path;
    aside += "." + QUuid::createUuid().toString(QUuid::Id128).left(6).toStdString();
    std::error_code failure;
    fs::create_hard_link(path, aside, failure);
    const bool isSetAside = !failure;
    const bool committed = file.commit();
    if (isSetAside) {
        QFile fresh(path);
        QFile kept(aside);
        if (committed && fresh.open(QIODevice::ReadOnly) && refill(kept, fresh.readAll())) {
            fresh.close();
            kept.close();
            fs::rename(aside, path, failure);
        }
        fs::remove(aside, failure);
    }
    return committed;
}

bool replaceWith(QSaveFile& file)
{
    const QFileInfo old(file.fileName());
    if (!old.exists()) {
        return file.commit();
    }
    std::error_code failure;
    const bool hasOtherNames = fs::hard_link_count(old.filesystemFilePath(), failure) > 1;
    return !takeOwnership(file, old) || hasOtherNames ? commitIntoOldFile(file, old)
                                                      : file.commit();
}

} // namespace

FileChanged::FileChanged(const std::string& path)
    : InputError(path + ": the file has changed since it was read, so nothing was written. Read "
                        "it again, or choose another place.")
{
}

void checkWritable(const Destination& destination)
{
    if (isStream(destination.path)) {
        return;
    }
    checkPlace(destination.path);
    if (destination.readAs) {
        checkUnchanged(destination);
    } else {
        checkReplaceable(destination);
    }
}

struct FileWriter::State {
    Destination destination;
    std::unique_ptr<QFileDevice> file;

    /// Qt forgets why some writes failed, and the system does not.
    void check(bool succeeded) const
    {
        if (succeeded) {
            return;
        }
        const QString reason =
            errno != 0 && !os::isWindows ? qt_error_string(errno) : file->errorString();
        const std::string& path = destination.path;
        throw InputError(fmt::format(
            "{}: cannot be written ({}).{} Choose a place that can be written to and has room.",
            path == standardOutput ? "standard output" : path, reason.toStdString(),
            isStream(path) ? "" : " Nothing was changed."));
    }
};

FileWriter::FileWriter(Destination destination) : m_state(std::make_unique<State>())
{
    checkWritable(destination);
    m_state->destination = std::move(destination);
    const std::string& path = m_state->destination.path;
    const QString name = QString::fromStdString(path);
    if (const std::optional<int> descriptor = descriptorOf(path)) {
        auto stream = std::make_unique<QFile>();
        errno = 0;
        const bool opened =
            stream->open(*descriptor == 1 ? fileno(stdout) : *descriptor, QIODevice::WriteOnly);
        m_state->file = std::move(stream);
        m_state->check(opened);
        return;
    }
    if (isStream(path)) {
        m_state->file = std::make_unique<QFile>(name);
    } else {
        m_state->file = std::make_unique<QSaveFile>(name);
    }
    errno = 0;
    m_state->check(device().open(QIODevice::WriteOnly));
}

FileWriter::~FileWriter() = default;

QFileDevice& FileWriter::device()
{
    return *m_state->file;
}

void FileWriter::write(std::string_view bytes)
{
    errno = 0;
    m_state->check(device().write(bytes.data(), static_cast<qint64>(bytes.size())) ==
                   std::ssize(bytes));
}

void FileWriter::flush()
{
    errno = 0;
    m_state->check(device().flush());
}

void FileWriter::commit()
{
    // Without the flush, Qt 6.4 commits a file whose last bytes met a full disk.
    flush();
    if (auto* file = qobject_cast<QSaveFile*>(&device())) {
        checkNotHeldOpen(m_state->destination.path);
        checkUnchanged(m_state->destination);
        errno = 0;
        m_state->check(replaceWith(*file));
    }
}

void writeFile(const Destination& destination, std::string_view bytes)
{
    writeFiles({{destination, bytes}});
}

void writeFiles(const std::vector<FileContent>& contents)
{
    std::deque<FileWriter> files;
    for (const auto& [destination, bytes] : contents) {
        FileWriter& file = files.emplace_back(destination);
        file.write(bytes);
        file.flush();
    }
    for (FileWriter& file : files) {
        file.commit();
    }
}

} // namespace soundcheck
