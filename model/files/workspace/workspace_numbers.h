#pragma once

#include <string>
#include <string_view>
#include <vector>

// A workspace's long runs of numbers, each run as one piece of text: "48.5 7 ? 0.25".
// The archive would write them a number at a time through a stream, ten times more slowly.
namespace soundcheck {

/// Each in the shortest form that reads back the same, and a missing one as the flag "?".
/// `Number` is float or double.
template <typename Number>
std::string numbersToText(const std::vector<Number>& numbers);

/// Throws an InputError at anything else.
template <typename Number>
std::vector<Number> numbersFromText(std::string_view text);

} // namespace soundcheck
