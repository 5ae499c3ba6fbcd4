#include "model/api/run_result.h"

#include <cstdint>

namespace soundcheck {

double categoryCode(std::string_view text)
{
    // FNV-1a, cut to the bits that a double holds exactly. Stored runs depend on it.
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    }
    return static_cast<double>((hash ^ (hash >> 52U)) & ((std::uint64_t{1} << 52U) - 1));
}

} // namespace soundcheck
