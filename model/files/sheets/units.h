#pragma once

#include <optional>
#include <string_view>

// Units as people write them: "s", "Minutes", "km/h", "per second", "x", "%".
namespace soundcheck {

/// Whether it is a unit that can be converted, rather than any other word.
bool isKnownUnit(std::string_view unit);

/// What a number in one unit is multiplied by to be in the other. Nothing if they measure
/// different things. A word that is no known unit converts only to itself.
std::optional<double> conversion(std::string_view from, std::string_view to);

} // namespace soundcheck
