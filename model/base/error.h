#pragma once

#include <stdexcept>
#include <string>

namespace soundcheck {

/// Something the user can put right. The message names the place and the way out.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// The same error, inside a wider place such as a file or an option.
    InputError at(const std::string& place) const { return InputError(place + ": " + what()); }
};

/// Unwinds work whose answer is no longer wanted.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

} // namespace soundcheck
