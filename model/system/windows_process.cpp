#ifdef _WIN32

#include "model/system/system.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include <windows.h>

#include <fcntl.h>
#include <io.h>

namespace soundcheck::os {

std::filesystem::path programFile()
{
    constexpr std::size_t longestPath = 32'768;
    std::wstring name(longestPath, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), name.size()));
    // soundcheck.com is the same program, marked as one for a console.
    return std::filesystem::path(name).replace_extension("exe");
}

void lowerThreadPriority()
{
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void prepareStandardStreams()
{
    // soundcheck.exe has no console, but borrows that of a shell which names it.
    const bool borrows =
        GetStdHandle(STD_ERROR_HANDLE) == nullptr && AttachConsole(ATTACH_PARENT_PROCESS);
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        if (_fileno(stream) < 0 || _get_osfhandle(_fileno(stream)) < 0) {
            std::freopen(borrows && stream != stdin ? "CONOUT$" : "NUL",
                         stream == stdin ? "r" : "w", stream);
        }
        _setmode(_fileno(stream), _O_BINARY);
    }
    // The console outlives this program, so it gets its own code page back.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePage); });
}

bool errorsGoToTerminal()
{
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// raise() would leave the code 3, which has another meaning here.
void endAsInterrupted()
{
    constexpr int asShellsReportIt = 130;
    std::_Exit(asShellsReportIt);
}

std::string crashText(int code)
{
    return fmt::format("code 0x{:08X}", static_cast<unsigned>(code));
}

} // namespace soundcheck::os

#endif
