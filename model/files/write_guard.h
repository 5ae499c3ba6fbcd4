#pragma once

#include "model/files/file_io.h"

// Which files a write may replace. FileWriter asks, so its callers need not.
namespace soundcheck {

/// While one lives, its thread may not replace a file that it reads, by any path or link. Whichever
/// of the two comes second is refused, so a command fails before it has done any work.
class CommandFiles {
public:
    CommandFiles();
    CommandFiles(const CommandFiles&) = delete;
    CommandFiles& operator=(const CommandFiles&) = delete;
    ~CommandFiles();

    std::vector<std::string> read;
    std::vector<std::string> toReplace;

private:
    CommandFiles* m_outer;
};

/// For a file that a command depends on, but does not read through readFile().
void noteRead(const std::string& path);

/// Throws an InputError if the file there is one that the command read, or is of another kind.
void checkReplaceable(const Destination& destination);

} // namespace soundcheck
