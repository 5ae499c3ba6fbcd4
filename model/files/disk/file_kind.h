#pragma once

#include "model/api/description.h"

#include <functional>
#include <set>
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

/// How our binary files begin.
constexpr std::string_view workspaceMagic = "SNDCHECK";
constexpr std::string_view partMagic = "SNDCPART";
constexpr std::string_view resumeMagic = "SNDCRSUM";

/// The ability of a game that has files of its own, such as config files and logs.
struct DataFiles {
    /// Of a file that is none of Soundcheck's, from its path and its text or the start of it.
    std::function<FileKind(const std::string& path, std::string_view text)> kindOf;
    std::shared_ptr<const Registry> knobs; ///< A table that names one is a sheet of presets.
};

/// With only its knobs, if the game lacks that ability.
DataFiles dataFilesOf(const Game& game);

/// Tells a file's kind by what it holds, even if a value in it is wrong. It never throws, and it
/// does not read a pipe.
FileKind kindOfFile(const std::string& path, const DataFiles& own = {});

/// "a preset", "a goals file".
std::string kindInWords(FileKind kind);

/// Throws an InputError that says what the file is and where it is used, if Soundcheck knows it
/// as another kind. A reader calls this when it cannot make sense of a file.
void refuseOtherKind(const std::string& path, FileKind wanted, const DataFiles& own = {});

/// The lower-case keys of a JSON object, or of a list's first object. Of a text that does not
/// parse, they are all the keys near its start.
std::set<std::string, std::less<>> keysOfJson(std::string_view text);

} // namespace soundcheck
