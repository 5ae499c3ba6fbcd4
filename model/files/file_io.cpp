#include "model/files/file_io.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/files/batch/batch_inputs.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <fmt/format.h>

#include <deque>

namespace soundcheck {
namespace {

[[noreturn]] void refuseSize(const std::string& path, std::size_t limit)
{
    throw InputError(fmt::format("{}: the file is past the limit of {} MiB. Check that it is the "
                                 "file you meant.",
                                 path, limit / limits::mebibyte));
}

[[noreturn]] void refuseWrite(const std::string& path, const QString& reason)
{
    throw InputError(fmt::format("{}: cannot be written ({}). Nothing was changed. Choose a place "
                                 "that exists, can be written to and has room.",
                                 path, reason.toStdString()));
}

std::string readBytes(const std::string& path, std::size_t limit)
{
    QFile file(QString::fromStdString(path));
    if (QFileInfo(file).isDir()) {
        throw InputError(fmt::format("{}: this is a folder. Name a file in it.", path));
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("{}: cannot be read ({}). Check its name and permissions.",
                                     path, file.errorString().toStdString()));
    }
    if (static_cast<std::size_t>(file.size()) > limit) {
        refuseSize(path, limit);
    }
    // A pipe has no size, so the limit is checked while reading too.
    std::string bytes;
    for (QByteArray part; !(part = file.read(limits::mebibyte)).isEmpty();) {
        bytes.append(part.constData(), part.size());
        if (bytes.size() > limit) {
            refuseSize(path, limit);
        }
    }
    return bytes;
}

} // namespace

std::string readFile(const std::string& path, std::size_t limit)
{
    const auto read = [&] { return readBytes(path, limit); };
    return path.starts_with(":/") ? read() : recordedInput(InputKind::File, path, read);
}

void checkWritable(const std::string& path)
{
    const QFileInfo file(QString::fromStdString(path));
    if (file.isDir()) {
        throw InputError(path + ": this is a folder. Name a file in it.");
    }
    if (!file.dir().exists()) {
        throw InputError(path + ": there is no such folder. Create it, or choose another place.");
    }
    if (!QFileInfo(file.absolutePath()).isWritable() || (file.exists() && !file.isWritable())) {
        throw InputError(path + ": cannot be written (it is read-only). Choose another place.");
    }
}

void writeFile(const std::string& path, std::string_view bytes)
{
    writeFiles({{path, bytes}});
}

void writeFiles(const std::vector<FileContent>& contents)
{
    std::deque<QSaveFile> files;
    for (const auto& [path, bytes] : contents) {
        const QFileInfo target(QString::fromStdString(path));
        if (!target.dir().exists()) {
            refuseWrite(path, "there is no such folder");
        }
        QSaveFile& file = files.emplace_back(target.filePath());
        // Without the flush, Qt 6.4 commits a file whose last bytes met a full disk.
        if (!file.open(QIODevice::WriteOnly) ||
            file.write(bytes.data(), bytes.size()) != std::ssize(bytes) || !file.flush()) {
            refuseWrite(path, file.errorString());
        }
    }
    for (QSaveFile& file : files) {
        if (!file.commit()) {
            refuseWrite(file.fileName().toStdString(), file.errorString());
        }
    }
}

} // namespace soundcheck
