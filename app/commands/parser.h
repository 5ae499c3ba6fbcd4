#pragma once

#include "app/commands/command.h"

namespace soundcheck {

/// Sorts the words after a command's name into operands and options. Gives nothing if they ask for
/// help. Throws an InputError.
std::optional<Arguments> parseArguments(const CommandInfo& command, std::vector<std::string> words);

std::string programHelp(const CommandSet& known);
std::string commandHelp(const CommandInfo& command);

} // namespace soundcheck
