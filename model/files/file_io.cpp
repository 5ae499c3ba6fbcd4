#include "model/files/file_io.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/files/batch/batch_inputs.h"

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

std::string digestOf(std::string_view text)
{
    constexpr int digestBytes = 16;
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256)
        .left(digestBytes)
        .toStdString();
}

} // namespace soundcheck
