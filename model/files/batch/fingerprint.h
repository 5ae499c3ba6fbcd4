#pragma once

#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

/// The name and digest of the manifest and of each file, in order. It holds no path, so it is the
/// same for a copy of the game elsewhere.
using Fingerprint = std::vector<std::pair<std::string, std::string>>;

/// The names of what is not the same in both, in words, or nothing.
std::optional<std::string> changeBetween(const Fingerprint& one, const Fingerprint& other);

/// The one in a Game::savedForm. Empty if it was saved by a release that kept none.
Fingerprint savedFingerprint(const std::string& saved);

} // namespace soundcheck
