#pragma once

#include "app/commands/command.h"

#include <string>

namespace soundcheck {

/// The source of `man soundcheck`, in roff, made from the table of commands.
std::string manualPage(const CommandSet& known);

} // namespace soundcheck
