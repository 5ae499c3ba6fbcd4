#pragma once

#include <string>

namespace soundcheck {

/// A file's bytes as UTF-8 that the JSON library takes, with trailing commas blanked. Throws an
/// InputError if it is empty or nested too deep. UTF-8 is changed in place, at no cost in memory.
std::string tidiedJson(std::string bytes);

} // namespace soundcheck
