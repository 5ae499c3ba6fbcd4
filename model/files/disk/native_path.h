#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

// Between our paths, which are UTF-8 with forward slashes, and the standard library's.
namespace soundcheck {

inline std::filesystem::path nativePath(std::string_view path)
{
    return std::u8string(path.begin(), path.end());
}

inline std::string textOfPath(const std::filesystem::path& path)
{
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// For a path in a file, which may have been typed on Windows.
inline std::string withForwardSlashes(std::string path)
{
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// Whether a path from some folder leads out of it, going by its text alone.
inline bool leadsOut(std::string_view relative)
{
    const std::filesystem::path path = nativePath(relative).lexically_normal();
    return path.has_root_path() || (!path.empty() && *path.begin() == "..");
}

} // namespace soundcheck
