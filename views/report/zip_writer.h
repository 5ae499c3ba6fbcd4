#pragma once

#include <string>
#include <vector>

namespace soundcheck {

struct ZipEntry {
    std::string name;
    std::string contents;
};

/// A zip file's bytes, packed for speed. The same entries always give the same bytes.
std::string zipped(const std::vector<ZipEntry>& entries);

} // namespace soundcheck
