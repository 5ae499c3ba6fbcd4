#ifndef _WIN32

#include "model/system/system.h"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

namespace soundcheck::os {

namespace fs = std::filesystem;

FileTime modifiedAt(const fs::path& path)
{
    std::error_code absent;
    return fs::last_write_time(path, absent);
}

void setModified(const fs::path& path, FileTime time)
{
    fs::last_write_time(path, time);
}

bool isLink(const fs::path& path)
{
    std::error_code absent;
    return fs::is_symlink(path, absent);
}

fs::path realPath(const fs::path& path)
{
    std::error_code unreadable;
    return fs::weakly_canonical(path, unreadable);
}

void makeLink(const fs::path& target, const fs::path& link)
{
    fs::create_symlink(target, link);
}

bool makeHardLink(const fs::path& file, const fs::path& name)
{
    std::error_code failure;
    fs::create_hard_link(file, name, failure);
    return !failure;
}

void removeTree(const fs::path& path)
{
    fs::remove_all(path);
}

bool isHeldOpen(const fs::path& /*file*/)
{
    return false;
}

bool claimFile(int descriptor)
{
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void syncToDisk(int descriptor)
{
    fsync(descriptor);
}

fs::path programFile()
{
    return "/proc/self/exe";
}

void lowerThreadPriority()
{
#ifdef __linux__
    constexpr int steps = 7;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + steps);
#endif
}

// A closed stream's number would go to the next file opened, which would then be printed into.
// Each is opened for reading only, so that printing still fails.
void prepareStandardStreams()
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

bool errorsGoToTerminal()
{
    const char* kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (kind == nullptr || kind != std::string_view("dumb"));
}

void endAsInterrupted()
{
    std::raise(SIGINT);
}

std::string crashText(int code)
{
    return fmt::format("signal {}", code);
}

} // namespace soundcheck::os

#endif
