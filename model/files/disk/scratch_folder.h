#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

class QDir;
class QLockFile;

namespace soundcheck {

/// A private folder among the system's temporary files, which goes with this object. One that a
/// killed program left is removed by removeAbandonedScratch().
class ScratchFolder {
public:
    /// Throws an InputError.
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// With no link in it.
    const std::filesystem::path& path() const { return m_path; }
    /// Makes a new file in it. Nothing is replaced, and unlike a FileWriter it does not wait for
    /// the disk. Throws an InputError.
    void addFile(const std::filesystem::path& file, std::string_view bytes,
                 std::filesystem::perms permissions) const;

private:
    std::filesystem::path m_path;
    std::unique_ptr<QLockFile> m_lock;
};

bool isScratchName(std::string_view name);
void removeAbandonedScratch();

/// Where the user's own machine keeps what can be made again. XDG_CACHE_HOME moves it, on any
/// system.
QDir cacheFolder();

} // namespace soundcheck
