#pragma once

#include <string>

namespace soundcheck {

/// The source of `man soundcheck`, in roff, made from the table of commands.
std::string manualPage();

} // namespace soundcheck
