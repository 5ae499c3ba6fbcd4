#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace soundcheck {

/// Reads a repository through git's own plumbing commands. They start no program that the
/// repository names, fetch nothing, and touch neither the work tree nor the index.
/// Paths are from the repository's top. Each method throws InputError and Cancelled.
class GitRepository {
public:
    struct LogEntry {
        std::string id;
        std::string shortId;
        std::string date;
        std::string subject;
    };

    struct Blob {
        std::string id;
        std::size_t size = 0;
    };

    struct TreeEntry {
        enum class Kind { File, Program, Link, Submodule };

        std::string path;
        Kind kind = Kind::File;
        Blob blob;
    };

    /// The folder may be anywhere inside the repository.
    explicit GitRepository(const std::string& folder, std::stop_token stop = {});

    const std::string& top() const { return m_top; }
    /// The folder that was named, from the top, with a closing slash unless it is the top.
    const std::string& prefix() const { return m_prefix; }

    /// Whether the clone left out the older commits.
    bool isShallow() const { return m_isShallow; }

    /// The commits that touched the paths, oldest first, along first parents. A branch that was
    /// merged therefore counts once, when it arrived.
    std::vector<LogEntry> log(const std::string& range,
                              const std::vector<std::string>& paths) const;
    /// The id of the newest commit in the range.
    std::string newest(const std::string& range) const;
    /// The commit that the range starts from, unless it reaches back as far as the clone does.
    std::optional<LogEntry> baseOf(const std::string& range) const;
    std::vector<std::string> filesAt(const std::string& commit) const;
    std::vector<TreeEntry> treeAt(const std::string& commit) const;
    /// The name that the file had before this commit renamed it, if it did.
    std::optional<std::string> nameBefore(const std::string& commit, const std::string& path) const;
    /// For each commit in turn, the file at each path, or one with no id if there is none. Throws
    /// if a commit has a file that the clone lacks.
    std::vector<Blob> find(const std::vector<LogEntry>& commits,
                           const std::vector<std::string>& paths) const;
    std::vector<std::string> read(const std::vector<Blob>& blobs) const;

private:
    std::string run(const std::vector<std::string>& arguments, const std::string& input = {}) const;
    std::vector<LogEntry> entries(std::vector<std::string> selection) const;
    void refuseMissing(const std::vector<LogEntry>& commits,
                       const std::vector<std::string>& paths) const;

    std::string m_top;
    std::string m_prefix;
    bool m_isShallow = false;
    bool m_isPartial = false;
    std::stop_token m_stop;
};

} // namespace soundcheck
