#include "model/files/batch/resume_file.h"

#include "model/base/error.h"
#include "model/files/batch/portable_settings.h"
#include "model/files/batch/run_encoding.h"
#include "model/files/disk/file_io.h"
#include "model/system/system.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// Flushing is enough against a kill. This bounds what a power cut can take.
constexpr std::chrono::seconds syncInterval{10};

void checkWritten(bool succeeded, const QFile& file)
{
    if (!succeeded) {
        throw InputError(fmt::format("{}: cannot be written ({}). Choose a place that can be "
                                     "written to and has room.",
                                     file.fileName().toStdString(),
                                     file.errorString().toStdString()));
    }
}

} // namespace

ResumeFile::ResumeFile(const std::string& path, const BatchSettings& settings)
    : m_path(path),
      m_file(QString::fromStdString(path))
{
    open();
    RunFileScan scan = scanRunFile(m_file);
    const bool isDamaged = scan.ending == RunFileScan::Ending::Damaged;
    if (isDamaged && !scan.settings) {
        throw InputError(fmt::format("{}: the resume file is damaged at its start. It was left as "
                                     "it is. Delete it, or name another, to start afresh.",
                                     path));
    }
    m_wasDamaged = isDamaged;
    const auto write = [this](qint64 offset, const QByteArray& bytes) {
        // Reading may have moved the file's position since the last write.
        checkWritten(m_file.seek(offset) && m_file.write(bytes) == bytes.size(), m_file);
    };
    if (scan.index.empty()) { // Nothing can be lost, so a mistyped command does not claim the file.
        checkWritten(m_file.resize(0), m_file);
        m_writer.emplace(write, RunFileKind::Resume, portableSettings(settings, path));
        return;
    }
    checkSettings(*scan.settings, settings);
    m_index = std::move(scan.index);
    m_isUnchecked = lacksFingerprint(*scan.settings);
    checkWritten(m_file.resize(scan.end.offset), m_file);
    m_writer.emplace(write, scan.end);
}

void ResumeFile::open()
{
    if (m_file.exists() && !mayBeResumeFile(m_path)) {
        refuseOtherKind(m_path, FileKind::Resume);
        throw InputError(fmt::format("{}: this is not a resume file. It was left as it is. Name a "
                                     "file that --resume wrote, or one that does not exist yet.",
                                     m_path));
    }
    if (!m_file.exists() || !os::isWindows) { // There, a holder is better named by the claim.
        checkWritable({m_path, FileKind::Resume});
    }
    checkWritten(m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered), m_file);
    if (!os::claimFile(m_file.handle())) {
        throw InputError(
            fmt::format("{}: another Soundcheck is using this resume file. Wait for it "
                        "to end, or give each its own.",
                        m_path));
    }
}

void ResumeFile::checkSettings(const BatchSettings& kept, const BatchSettings& wanted) const
{
    std::optional<std::string> difference = differenceBetween(kept, wanted);
    if (!difference && kept.shard != wanted.shard) {
        difference =
            fmt::format("it is of shard {}, not {}", kept.shard.number, wanted.shard.number);
    }
    if (difference) {
        throw InputError(fmt::format(
            "{}: this resume file is from other settings: {}. It was left as it is. Repeat the "
            "command that wrote it, or name another file to start afresh.",
            m_path, *difference));
    }
}

void ResumeFile::recall(const std::string& key, const std::function<void(RunRecord)>& take)
{
    if (const auto found = m_index.find(digestOf(key)); found != m_index.end()) {
        readRuns(m_file, found->second, take);
    }
}

void ResumeFile::keep(const std::string& key, const RunRecord& record)
{
    const QByteArray bytes = encodeRun(record);
    const std::scoped_lock lock(m_mutex);
    m_unwritten[key] += bytes;
}

void ResumeFile::flush()
{
    std::map<std::string, QByteArray> unwritten;
    {
        const std::scoped_lock lock(m_mutex);
        unwritten.swap(m_unwritten);
    }
    for (const auto& [key, runs] : unwritten) {
        const std::string digest = digestOf(key);
        m_index[digest].push_back(m_writer->addRuns(digest, runs));
    }
    if (const auto now = std::chrono::steady_clock::now(); now - m_lastSync > syncInterval) {
        os::syncToDisk(m_file.handle());
        m_lastSync = now;
    }
}

EarlierRuns::EarlierRuns(const std::string& path, const BatchSettings& settings)
    : m_file(QString::fromStdString(path))
{
    if (!m_file.exists()) {
        return;
    }
    if (!mayBeResumeFile(path) || !m_file.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("{}: this cannot be read as a resume file. Name the one that "
                                     "\"merge --resume\" writes.",
                                     path));
    }
    RunFileScan scan = scanRunFile(m_file);
    if (scan.index.empty()) {
        return;
    }
    scan.settings->shard = settings.shard;
    if (const auto difference = differenceBetween(*scan.settings, settings)) {
        throw InputError(fmt::format("{}: its runs are from other settings: {}. Repeat the command "
                                     "that they are of, or name another file to start afresh.",
                                     path, *difference));
    }
    m_index = std::move(scan.index);
}

void EarlierRuns::recall(const std::string& key, const std::function<void(RunRecord)>& take)
{
    if (const auto found = m_index.find(digestOf(key)); found != m_index.end()) {
        readRuns(m_file, found->second, take);
    }
}

bool EarlierRuns::holdsAllOf(const RoundBatch& batch)
{
    std::vector<bool> held(batch.batch->size());
    recall(batch.key, [&](const RunRecord& record) {
        if (record.run >= 0 && record.run < std::ssize(held)) {
            held[record.run] = true;
        }
    });
    return std::find(held.begin() + batch.firstNewRun, held.end(), false) == held.end();
}

} // namespace soundcheck
