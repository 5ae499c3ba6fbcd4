#pragma once

#include "model/files/batch/run_file.h"

#include <QFile>

#include <chrono>
#include <mutex>

namespace soundcheck {

/// Every run that a batch has finished, added as it goes. It is sound after a kill at any moment.
class ResumeFile {
public:
    /// Starts the file, or takes it up. Throws an InputError, and leaves it as it was, if it is of
    /// another kind, holds runs of other settings or is in use.
    ResumeFile(const std::string& path, const BatchSettings& settings);

    /// Whether runs were dropped from it because of damage that a kill does not explain.
    bool wasDamaged() const { return m_wasDamaged; }
    /// Whether it holds runs of an external game whose files it did not note.
    bool isUnchecked() const { return m_isUnchecked; }

    void recall(const std::string& key, const std::function<void(RunRecord)>& take);
    /// On any thread.
    void keep(const std::string& key, const RunRecord& record);
    void flush();

private:
    void open();
    void checkSettings(const BatchSettings& kept, const BatchSettings& wanted) const;

    std::string m_path;
    QFile m_file;
    std::optional<RunFileWriter> m_writer;
    RunIndex m_index;
    bool m_wasDamaged = false;
    bool m_isUnchecked = false;
    std::chrono::steady_clock::time_point m_lastSync = std::chrono::steady_clock::now();

    std::mutex m_mutex;
    std::map<std::string, QByteArray> m_unwritten; ///< By key.
};

/// A resume file that is only read, so that any number of shards can. One that is not there is
/// empty.
class EarlierRuns {
public:
    /// Throws an InputError if it is of another kind, or holds runs of other settings.
    EarlierRuns(const std::string& path, const BatchSettings& settings);

    void recall(const std::string& key, const std::function<void(RunRecord)>& take);
    bool holdsAllOf(const RoundBatch& batch);

private:
    QFile m_file;
    RunIndex m_index;
};

} // namespace soundcheck
