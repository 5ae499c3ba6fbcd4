#pragma once

#include <span>
#include <vector>

namespace soundcheck {

/// The points that lie far from the trend of the rest, or far from them along x, the farthest
/// first. The trend is a line that a few such points cannot pull. All values must be finite.
std::vector<int> outliersAmong(std::span<const double> x, std::span<const double> y);

} // namespace soundcheck
