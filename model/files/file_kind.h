#pragma once

#include <string>

namespace soundcheck {

/// What a file is to Soundcheck.
enum class FileKind {
    Unknown,
    Preset,
    Sheet,
    Goals,
    Manifest,
    GameFile, ///< One of the game's own config files.
    Overlay,
    Log,
    Workspace,
    Part,
    Resume,
    Results, ///< What a command or a dialog writes to be read: a report, a table or a picture.
};

/// Tells a file's kind by what it holds, even if a value in it is wrong. It never throws, and it
/// does not read a pipe.
FileKind kindOfFile(const std::string& path);

/// "a preset", "a goals file".
std::string kindInWords(FileKind kind);

/// Throws an InputError that says what the file is and where it is used, if Soundcheck knows it
/// as another kind. A reader calls this when it cannot make sense of a file.
void refuseOtherKind(const std::string& path, FileKind wanted);

} // namespace soundcheck
