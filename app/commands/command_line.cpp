#include "app/commands/command_line.h"

#include "app/commands/completion.h"
#include "app/commands/external_option.h"
#include "app/commands/manual_page.h"
#include "app/commands/output.h"
#include "app/commands/parser.h"
#include "app/commands/terminal.h"
#include "app/window/launch.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/files/preset_file.h"
#include "model/files/sheets/preset_sheet.h"
#include "model/files/write_guard.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace soundcheck {
namespace {

using Words = std::vector<std::string>;

const CommandInfo* findCommand(const std::string& name)
{
    const auto found = std::ranges::find(allCommands(), lowerCase(name), &CommandInfo::name);
    return found == allCommands().end() ? nullptr : &*found;
}

[[noreturn]] void refuseCommand(const std::string& word)
{
    Words names{"--help", "--version"};
    for (const CommandInfo& command : allCommands()) {
        names.push_back(command.name);
    }
    const std::string_view fault = word.starts_with('-')
                                       ? "is not an option here: a command comes before its options"
                                       : "is neither a command nor a file";
    throw InputError(fmt::format("{} {}.{} \"soundcheck --help\" lists the commands.",
                                 inQuotes(word), fault, didYouMean(word, names)));
}

bool asksForHelp(const std::string& word)
{
    return word == "--help" || word == "-h" || word == "help";
}

ExitCode printHelp(const Words& topics)
{
    const bool isGeneral = topics.empty() || asksForHelp(topics.front());
    if (!isGeneral && !findCommand(topics.front())) {
        refuseCommand(topics.front());
    }
    Output().write(isGeneral ? programHelp() : commandHelp(*findCommand(topics.front())));
    return Done;
}

bool canBeOpened(const std::string& word)
{
    const QFileInfo info(QString::fromStdString(word));
    return info.isFile() || info.isDir() || (namesSheet(word) && word.find(':') != word.npos) ||
           std::ranges::count(bundledPresets(), word, &Preset::name) > 0;
}

constexpr const char* noDisplay =
    "There is no display to open the window on. Run it on a desktop, or use a command, which needs "
    "none: \"soundcheck --help\" lists them.";

/// Only X11 and Wayland are named in the environment.
bool lacksDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               qEnvironmentVariableIsEmpty);
#else
    return false;
#endif
}

/// Qt aborts when it cannot reach the display that the environment names.
void leaveIfDisplayFails(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    if (type == QtFatalMsg && message.contains("platform plugin")) {
        complain(noDisplay);
        std::_Exit(BadInput);
    }
    std::fputs(qPrintable(qFormatLogMessage(type, context, message) + '\n'), stderr);
}

/// Takes "--external FILE" out of the words, and returns the FILE.
std::string takeManifest(Words& words)
{
    const auto flag = std::ranges::find(words, option::external.name);
    if (flag == words.end()) {
        return {};
    }
    if (flag + 1 == words.end()) {
        throw InputError("--external needs a value. Write it as \"--external FILE\".");
    }
    std::string path = *(flag + 1);
    words.erase(flag, flag + 2);
    if (!words.empty() && findCommand(words.front()) != nullptr) {
        refuseCommand(option::external.name);
    }
    return loadManifest(path).path;
}

int openWindow(int& argc, char** argv, Words files)
{
    const std::string manifest = takeManifest(files);
    if (const auto missed = std::ranges::find_if_not(files, canBeOpened); missed != files.end()) {
        refuseCommand(*missed);
    }
    if (lacksDisplay()) {
        throw InputError(noDisplay);
    }
    qInstallMessageHandler(leaveIfDisplayFails);
    return launchWindow(argc, argv, files, manifest);
}

/// A closed stream's number would go to the next file opened, which would then be printed into.
/// Each is opened for reading only, so that printing still fails.
void occupyClosedStreams()
{
#ifdef Q_OS_UNIX
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
#endif
}

int dispatch(int& argc, char** argv)
{
    if (argc < 2) {
        return openWindow(argc, argv, {});
    }
    const std::string first = argv[1];
    const Words rest(argv + 2, argv + argc);
    if (asksForHelp(first)) {
        return printHelp(rest);
    }
    if (first == "--version") {
        Output().write(fmt::format("soundcheck {}\n", programVersion()));
        return Done;
    }
    if (first == "--manual-page") {
        Output().write(manualPage());
        return Done;
    }
    if (first == "--complete") {
        Output().write(completionText(completionOf(rest)));
        return Done;
    }
    if (const CommandInfo* command = findCommand(first)) {
        const std::optional<Arguments> arguments = parseArguments(*command, rest);
        const CommandFiles files;
        return arguments ? command->run(*arguments) : printHelp({command->name});
    }
    return openWindow(argc, argv, Words(argv + 1, argv + argc));
}

} // namespace

int runCommandLine(int& argc, char** argv)
{
    occupyClosedStreams();
    try {
        return dispatch(argc, argv);
    } catch (const InputError& error) {
        complain(error.what());
        return BadInput;
    } catch (const std::bad_alloc&) {
        complain("There is not enough memory for this. Try fewer seeds or presets.");
        return BadInput;
    } catch (const std::exception& error) {
        complain(fmt::format("internal error: {}", error.what()));
        return Fault;
    }
}

} // namespace soundcheck
