#pragma once

#include <filesystem>
#include <string>

// What each operating system does in its own way, and neither Qt nor the standard library hides.
// MinGW's std::filesystem sees no links, keeps times to the second and cannot remove a read-only
// file, so whatever depends on those comes from here. Failures are std::filesystem's errors.
namespace soundcheck::os {

#ifdef _WIN32
constexpr bool isWindows = true;
#else
constexpr bool isWindows = false;
#endif

/// The variable that names the folder for temporary files.
constexpr const char* tempVariable = isWindows ? "TMP" : "TMPDIR";

using FileTime = std::filesystem::file_time_type;

/// The earliest time there is, if nothing is at the path.
FileTime modifiedAt(const std::filesystem::path& path);
void setModified(const std::filesystem::path& path, FileTime time);

/// A symbolic link, or on Windows a junction too.
bool isLink(const std::filesystem::path& path);
/// With its links followed and its letters in their true case, as far as it exists.
std::filesystem::path realPath(const std::filesystem::path& path);
/// Needs no special right. On Windows that means a junction to a folder, and a copy of a file.
void makeLink(const std::filesystem::path& target, const std::filesystem::path& link);
/// Gives a file a second name. False where the disk cannot.
bool makeHardLink(const std::filesystem::path& file, const std::filesystem::path& name);
/// Removes a file or a whole folder, if it is there. It removes links, and never follows them.
void removeTree(const std::filesystem::path& path);

/// Whether another program has the file open in a way that stops it being replaced, as only
/// Windows allows.
bool isHeldOpen(const std::filesystem::path& file);
/// Takes an open file for as long as this process holds it, however the process ends. False if
/// another has it. Where there are no such locks, it does without.
bool claimFile(int descriptor);
void syncToDisk(int descriptor);

/// The running program's file.
std::filesystem::path programFile();
/// For the calling thread alone, and not so far that any other program would stop it altogether.
void lowerThreadPriority();

/// Makes the three standard streams plain bytes, which a terminal shows as UTF-8.
void prepareStandardStreams();
/// Whether standard error is a terminal that can rewrite a line.
bool errorsGoToTerminal();
/// Ends this program as Ctrl+C would have.
void endAsInterrupted();
/// How a process died, from the code that it left: "signal 11".
std::string crashText(int code);

} // namespace soundcheck::os
