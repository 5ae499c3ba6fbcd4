#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Paths are UTF-8. A failure is an InputError that names the file.
namespace soundcheck {

/// The file's bytes. One of more than `limit` bytes is refused. ":/" paths are built in.
std::string readFile(const std::string& path, std::size_t limit);

/// Refuses a place that writeFile() would, so that long work is not done in vain.
void checkWritable(const std::string& path);

/// Replaces the file whole, or leaves it as it was.
void writeFile(const std::string& path, std::string_view bytes);

struct FileContent {
    std::string path;
    std::string_view bytes;
};

/// As writeFile(), but none is replaced until all have been written out beside their places.
void writeFiles(const std::vector<FileContent>& contents);

} // namespace soundcheck
