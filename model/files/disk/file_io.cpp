#include "model/files/disk/file_io.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/system/system.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include <fmt/format.h>

namespace soundcheck {
namespace {

[[noreturn]] void refuseSize(const std::string& path, std::size_t limit)
{
    throw InputError(fmt::format("{}: the file is past the limit of {} MiB. Check that it is the "
                                 "file you meant.",
                                 path, limit / limits::mebibyte));
}

} // namespace

std::string readFile(const std::string& path, std::size_t limit)
{
    QFile file(QString::fromStdString(path));
    if (QFileInfo(file).isDir()) {
        throw InputError(fmt::format("{}: this is a folder. Name a file in it.", path));
    }
    if (!file.open(QIODevice::ReadOnly)) {
        if (os::isHeldOpen(file.filesystemFileName())) {
            throw InputError(path + ": another program has this file open, and lets no other read "
                                    "it. Close it there and try again.");
        }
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

std::optional<std::string> presentBytes(const std::string& path, std::size_t limit)
{
    const QFileInfo file(QString::fromStdString(path));
    if (!file.isFile() || path.starts_with("/dev/std") || std::cmp_greater(file.size(), limit)) {
        return std::nullopt;
    }
    return readFile(path, limit);
}

std::string digestOf(std::string_view text)
{
    constexpr int digestBytes = 16;
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256)
        .left(digestBytes)
        .toStdString();
}

} // namespace soundcheck
