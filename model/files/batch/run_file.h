#pragma once

#include "model/files/batch/batch_settings.h"
#include "model/lab/running/run_store.h"

#include <QFileDevice>

// The layout that parts and resume files share. Integers are big-endian.
//
//   8 bytes    "SNDCPART" or "SNDCRSUM"
//   4 bytes    the format
//   blocks     the settings, then runs, and in a part an end
//
// A block is its length in 4 bytes, a letter for its kind, its contents and a CRC-32. Each CRC
// carries on from the one before, so a block that is lost, moved or from another file shows too.
// A file is only ever added to, so all that a kill can spoil is its last block.
namespace soundcheck {

constexpr std::uint32_t runFileFormat = 2;

enum class RunFileKind { Part, Resume };

/// By the file's first bytes. Never throws.
std::optional<RunFileKind> runFileKindOf(const std::string& path);

/// Also if it is empty, or was cut off within those bytes.
bool mayBeResumeFile(const std::string& path);

/// Where a block starts, and the CRC of the one before it.
struct BlockPlace {
    qint64 offset = 0;
    quint32 checksum = 0;
};

/// Where the runs are, by the digest of their batch's key. The runs themselves stay on disk.
using RunIndex = std::map<std::string, std::vector<BlockPlace>>;

/// What a file holds, as far as its blocks are sound.
struct RunFileScan {
    enum class Ending {
        Closed, ///< With an end block, and nothing after it.
        Open,   ///< After a whole block.
        CutOff, ///< Part-way through one.
        Damaged,
    };

    std::optional<BatchSettings> settings;
    RunIndex index;
    BlockPlace end; ///< Of the sound blocks.
    Ending ending = Ending::CutOff;
    std::uint32_t format = runFileFormat;
};

// These throw an InputError that names the file.

/// Reads and checks the whole of it. One in a newer format is refused.
RunFileScan scanRunFile(QFileDevice& file);
void readRuns(QFileDevice& file, std::span<const BlockPlace> places,
              const std::function<void(RunRecord)>& take);

/// Makes a file's blocks.
class RunFileWriter {
public:
    /// Takes the bytes, and where in the file they belong. Each lot follows the last.
    using Sink = std::function<void(qint64 offset, const QByteArray& bytes)>;

    /// Begins an empty file.
    RunFileWriter(Sink sink, RunFileKind kind, const BatchSettings& settings);
    /// Carries on from the last sound block.
    RunFileWriter(Sink sink, BlockPlace end) : m_sink(std::move(sink)), m_end(end) {}

    /// `runs` are from encodeRun().
    BlockPlace addRuns(const std::string& keyDigest, const QByteArray& runs);
    void addEnd();

private:
    BlockPlace addBlock(char kind, const QByteArray& contents);
    void write(const QByteArray& bytes);

    Sink m_sink;
    BlockPlace m_end;
};

} // namespace soundcheck
