#include "model/files/workspace/workspace_container.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/files/disk/file_kind.h"

#include <QByteArray>
#include <QCryptographicHash>
#include <QtEndian>

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t formatAt = 8;
constexpr std::size_t storedLengthAt = 12;
constexpr std::size_t rawLengthAt = 20;
constexpr std::size_t headerBytes = 28;
constexpr std::size_t checksumBytes = 32;
constexpr int fastestCompression = 1;
/// No deflated byte stands for more than this many.
constexpr std::size_t bestPacking = 1032;

const uchar* bytesOf(std::string_view text)
{
    return reinterpret_cast<const uchar*>(text.data());
}

std::string checksumOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256)
        .toStdString();
}

bool checksumHolds(std::string_view file)
{
    const std::size_t covered = file.size() - checksumBytes;
    return checksumOf(file.substr(0, covered)) == file.substr(covered);
}

[[noreturn]] void refuseSize(std::string_view wayOut)
{
    throw InputError(fmt::format("the workspace is past the limit of {} MiB unpacked. {}",
                                 limits::workspaceBytes / limits::mebibyte, wayOut));
}

void checkKind(std::string_view file)
{
    if (file.empty()) {
        refuseDamagedWorkspace("it is empty");
    }
    if (!workspaceMagic.starts_with(file.substr(0, workspaceMagic.size()))) {
        throw InputError("this is not a Soundcheck workspace, or its start is damaged. Choose a "
                         ".soundcheck file that Soundcheck saved.");
    }
    if (file.size() < headerBytes + checksumBytes) {
        refuseDamagedWorkspace("it is cut off");
    }
    const auto format = qFromLittleEndian<quint32>(&file[formatAt]);
    if (format > workspaceFormat) {
        refuseNewerWorkspace(fmt::format("it is in format {}, and this build reads up to {}{}",
                                         format, workspaceFormat,
                                         checksumHolds(file) ? "" : "; it may also be damaged"));
    }
}

} // namespace

std::string packWorkspace(std::string_view contents, std::uint32_t format)
{
    if (contents.size() > limits::workspaceBytes) {
        refuseSize("Nothing was changed. Run fewer seeds, then save again.");
    }
    const QByteArray stored =
        qCompress(bytesOf(contents), std::ssize(contents), fastestCompression);
    if (stored.isEmpty()) {
        throw std::bad_alloc();
    }
    std::string file(workspaceMagic);
    file.resize(headerBytes);
    qToLittleEndian<quint32>(format, &file[formatAt]);
    qToLittleEndian<quint64>(stored.size(), &file[storedLengthAt]);
    qToLittleEndian<quint64>(contents.size(), &file[rawLengthAt]);
    file.append(stored.constData(), stored.size());
    file += checksumOf(file);
    return file;
}

std::string unpackWorkspace(std::string_view file)
{
    checkKind(file);
    const std::string_view stored =
        file.substr(headerBytes, file.size() - headerBytes - checksumBytes);
    const auto storedLength = qFromLittleEndian<quint64>(&file[storedLengthAt]);
    const auto rawLength = qFromLittleEndian<quint64>(&file[rawLengthAt]);
    if (storedLength != stored.size()) {
        refuseDamagedWorkspace(storedLength > stored.size() ? "it is cut off"
                                                            : "it is longer than its header says");
    }
    if (!checksumHolds(file)) {
        refuseDamagedWorkspace("its checksum does not match");
    }
    if (rawLength > limits::workspaceBytes) {
        refuseSize("Open another copy.");
    }
    // qCompress puts the length in its own first four bytes too.
    if (stored.size() <= sizeof(quint32) || qFromBigEndian<quint32>(stored.data()) != rawLength) {
        refuseDamagedWorkspace("its lengths disagree");
    }
    // Through zlib, since qUncompress would go on past that length, and so past the limit.
    const std::string_view packed = stored.substr(sizeof(quint32));
    std::string contents(std::min<quint64>(rawLength, packed.size() * bestPacking), '\0');
    uLongf length = contents.size();
    if (uncompress(reinterpret_cast<Bytef*>(contents.data()), &length, bytesOf(packed),
                   packed.size()) != Z_OK ||
        length != rawLength) {
        refuseDamagedWorkspace("its contents do not unpack");
    }
    return contents;
}

std::uint32_t formatOfWorkspace(std::string_view file)
{
    return qFromLittleEndian<std::uint32_t>(file.data() + formatAt);
}

void refuseDamagedWorkspace(std::string_view reason)
{
    throw InputError(fmt::format(
        "the workspace is damaged: {}. The file was left as it is. Open another copy.", reason));
}

void refuseNewerWorkspace(std::string_view reason)
{
    throw InputError(fmt::format("the workspace is from a newer Soundcheck: {}. The file was left "
                                 "as it is. Update Soundcheck to open it.",
                                 reason));
}

} // namespace soundcheck
