#pragma once

#include <string_view>
#include <vector>

namespace soundcheck {

/// Feeds any bytes to one of our readers, and what it reads to the code that would use it. An
/// InputError is the right answer to bad input. Any other exception is a finding.
struct FuzzTarget {
    std::string_view name; ///< Also its folder of inputs, in tests/fixtures/fuzz.
    void (*read)(std::string_view bytes);
};

const std::vector<FuzzTarget>& fuzzTargets();

} // namespace soundcheck
