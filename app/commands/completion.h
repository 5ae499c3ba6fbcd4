#pragma once

#include "app/commands/command.h"

#include <string>
#include <vector>

namespace soundcheck {

/// What may stand in place of the last word of a command line.
struct Completion {
    std::vector<std::string> words;
    bool takesFile = false; ///< The shell adds the names of files itself.
};

/// `words` are those after the program's name. The last is the one being typed, and may be empty.
/// It reads no file and starts no game.
Completion completionOf(const CommandSet& known, std::vector<std::string> words);

/// What `soundcheck --complete` prints for the scripts in packaging/completion: a line that says
/// "files" or "no-files", and then a word to a line.
std::string completionText(const Completion& completion);

} // namespace soundcheck
