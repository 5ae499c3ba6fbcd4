#pragma once

#include "model/files/batch/run_file.h"
#include "model/files/disk/file_io.h"

// Every function here throws an InputError that names the file.
namespace soundcheck {

/// One shard's runs. The file appears only once it is whole, so a part that exists is done.
class PartWriter {
public:
    PartWriter(const std::string& path, const BatchSettings& settings);

    void add(const RoundBatch& played, Share share);
    void finish();

private:
    FileWriter m_file;
    RunFileWriter m_writer;
};

/// All the parts of one batch.
class PartSet {
public:
    /// In any order. Refuses a part that is damaged, foreign, repeated or missing.
    explicit PartSet(const std::vector<std::string>& paths);

    /// The first shard's.
    const BatchSettings& settings() const { return m_parts.front().settings; }
    const std::string& firstPath() const { return m_parts.front().path; }
    /// In format 1, a command with no --model played the game's first model and no other.
    bool playedFirstModel() const { return m_parts.front().format == 1; }

    bool hasRuns() const
    {
        return std::ranges::any_of(m_parts, [](const Part& part) { return !part.index.empty(); });
    }
    void recall(const std::string& key, const std::function<void(RunRecord)>& take) const;

private:
    struct Part {
        std::string path;
        BatchSettings settings;
        RunIndex index;
        std::uint32_t format = runFileFormat;
    };

    static Part readPart(const std::string& path);
    const Part& mostTypicalPart() const;
    void refuseForeign() const;
    void refuseRepeated() const;
    void refuseMissing() const;

    std::vector<Part> m_parts; ///< In order of shard.
};

} // namespace soundcheck
