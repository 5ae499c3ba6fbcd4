#include "model/files/batch/run_file.h"

#include "model/base/error.h"
#include "model/files/batch/run_encoding.h"
#include "model/files/disk/file_kind.h"

#include <QFile>
#include <QFileInfo>
#include <QtEndian>

#include <fmt/format.h>
#include <zlib.h>

namespace soundcheck {
namespace {

using Ending = RunFileScan::Ending;

constexpr qint64 magicBytes = 8;
constexpr qint64 wordBytes = 4;
constexpr qint64 headerBytes = magicBytes + wordBytes;
constexpr qint64 keyBytes = 16;
constexpr char settingsBlock = 'S';
constexpr char runsBlock = 'R';
constexpr char endBlock = 'E';

QByteArray magicOf(RunFileKind kind)
{
    return QByteArrayView(kind == RunFileKind::Part ? partMagic : resumeMagic).toByteArray();
}

/// Nothing unless it is a plain file that can be read.
std::optional<QByteArray> startOf(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    return file.read(magicBytes);
}

QByteArray bytesOf(quint32 word)
{
    QByteArray bytes(wordBytes, '\0');
    qToBigEndian(word, bytes.data());
    return bytes;
}

/// 0 past the end of the file.
quint32 readWord(QFileDevice& file)
{
    return qFromBigEndian<quint32>(file.read(wordBytes).leftJustified(wordBytes, '\0').constData());
}

quint32 checksumAfter(quint32 before, const QByteArray& body)
{
    return crc32_z(before, reinterpret_cast<const Bytef*>(body.constData()), body.size());
}

struct Block {
    std::optional<Ending> fault;
    char kind = 0;
    QByteArray contents;
    BlockPlace next;
};

Block readBlock(QFileDevice& file, BlockPlace place)
{
    file.seek(place.offset);
    const qint64 length = readWord(file);
    const qint64 end = place.offset + wordBytes + length + wordBytes;
    if (end > file.size()) {
        return {Ending::CutOff};
    }
    const QByteArray body = file.read(length);
    const quint32 checksum = checksumAfter(place.checksum, body);
    if (body.isEmpty() || readWord(file) != checksum) {
        return {Ending::Damaged};
    }
    return {std::nullopt, body.front(), body.mid(1), {end, checksum}};
}

/// Takes in one sound block. Says how the file ends if that was its last.
std::optional<Ending> enter(const Block& block, qint64 fileSize, RunFileScan& scan)
{
    const bool isLast = block.next.offset == fileSize;
    if (!scan.settings) {
        scan.settings = block.kind == settingsBlock ? decodeSettings(block.contents) : std::nullopt;
        if (!scan.settings) {
            return Ending::Damaged;
        }
    } else if (block.kind == runsBlock) {
        scan.index[block.contents.left(keyBytes).toStdString()].push_back(scan.end);
    } else {
        return block.kind == endBlock && isLast ? Ending::Closed : Ending::Damaged;
    }
    scan.end = block.next;
    return isLast ? std::optional(Ending::Open) : std::nullopt;
}

} // namespace

std::optional<RunFileKind> runFileKindOf(const std::string& path)
{
    const std::optional<QByteArray> start = startOf(path);
    for (const RunFileKind kind : {RunFileKind::Part, RunFileKind::Resume}) {
        if (start == magicOf(kind)) {
            return kind;
        }
    }
    return std::nullopt;
}

bool mayBeResumeFile(const std::string& path)
{
    const std::optional<QByteArray> start = startOf(path);
    return start && magicOf(RunFileKind::Resume).startsWith(*start);
}

RunFileScan scanRunFile(QFileDevice& file)
{
    RunFileScan scan{.end = {headerBytes}};
    if (file.size() < headerBytes) {
        return scan;
    }
    file.seek(magicBytes);
    scan.format = readWord(file);
    if (scan.format < 1 || scan.format > runFileFormat) {
        throw InputError(fmt::format(
            "{}: it is damaged, or from a newer Soundcheck: it is in format {}, and this build "
            "reads up to {}. The file was left as it is. Use the Soundcheck that wrote it.",
            file.fileName().toStdString(), scan.format, runFileFormat));
    }
    std::optional<Ending> ending;
    while (!ending) {
        const Block block = readBlock(file, scan.end);
        ending = block.fault ? block.fault : enter(block, file.size(), scan);
    }
    scan.ending = *ending;
    return scan;
}

void readRuns(QFileDevice& file, std::span<const BlockPlace> places,
              const std::function<void(RunRecord)>& take)
{
    for (const BlockPlace place : places) {
        const Block block = readBlock(file, place);
        if (block.fault || !decodeRuns(block.contents.mid(keyBytes), take)) {
            throw InputError(fmt::format("{}: it is damaged, or was changed while it was being "
                                         "read. Try again, or make the file afresh.",
                                         file.fileName().toStdString()));
        }
    }
}

RunFileWriter::RunFileWriter(Sink sink, RunFileKind kind, const BatchSettings& settings)
    : m_sink(std::move(sink))
{
    write(magicOf(kind) + bytesOf(runFileFormat));
    addBlock(settingsBlock, encodeSettings(settings));
}

BlockPlace RunFileWriter::addRuns(const std::string& keyDigest, const QByteArray& runs)
{
    return addBlock(runsBlock, QByteArray::fromStdString(keyDigest) + runs);
}

void RunFileWriter::addEnd()
{
    addBlock(endBlock, {});
}

BlockPlace RunFileWriter::addBlock(char kind, const QByteArray& contents)
{
    const BlockPlace place = m_end;
    const QByteArray body = kind + contents;
    m_end.checksum = checksumAfter(place.checksum, body);
    write(bytesOf(body.size()) + body + bytesOf(m_end.checksum));
    return place;
}

void RunFileWriter::write(const QByteArray& bytes)
{
    m_sink(m_end.offset, bytes);
    m_end.offset += bytes.size();
}

} // namespace soundcheck
