#include "app/command_line.h"

#include "app/commands/completion.h"
#include "app/commands/manual_page.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/parser.h"
#include "app/commands/terminal.h"
#include "app/window/launch.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/preset_file.h"
#include "model/files/presets/preset_sheet.h"
#include "model/system/system.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace soundcheck {
namespace {

using Words = std::vector<std::string>;

[[noreturn]] void refuseCommand(const CommandSet& known, const std::string& word)
{
    Words names{"--help", "--version"};
    for (const CommandInfo& command : known.commands) {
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

ExitCode printHelp(const CommandSet& known, const Words& topics)
{
    const bool isGeneral = topics.empty() || asksForHelp(topics.front());
    if (!isGeneral && !known.find(topics.front())) {
        refuseCommand(known, topics.front());
    }
    Output().write(isGeneral ? programHelp(known) : commandHelp(*known.find(topics.front())));
    return Done;
}

bool canBeOpened(const CommandSet& known, const std::string& word)
{
    const QFileInfo info(QString::fromStdString(word));
    return info.isFile() || info.isDir() || (namesSheet(word) && word.find(':') != word.npos) ||
           known.games.firstIfAny().findPreset(word) != nullptr;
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

void requireDisplay()
{
    if (lacksDisplay()) {
        throw InputError(noDisplay);
    }
    qInstallMessageHandler(leaveIfDisplayFails);
}

/// Takes "--external FILE" out of the words, and returns the FILE.
std::string takeManifest(const CommandSet& known, Words& words)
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
    if (!words.empty() && known.find(words.front()) != nullptr) {
        refuseCommand(known, option::external.name);
    }
    refuseOtherKind(path, FileKind::Manifest, dataFilesOf(known.games.firstIfAny()));
    if (!infoOf(path).exists()) {
        throw InputError(path + ": there is no such manifest. Check its name.");
    }
    return absolutePath(path);
}

int openWindow(int& argc, char** argv, const Program& program, Words files)
{
    const CommandSet& known = program.commands();
    const bool usesStore = std::erase(files, option::noStore.name) == 0;
    const std::string manifest = takeManifest(known, files);
    if (const auto missed =
            std::ranges::find_if_not(files, std::bind_front(canBeOpened, std::cref(known)));
        missed != files.end()) {
        refuseCommand(known, *missed);
    }
    requireDisplay();
    return launchWindow(argc, argv, program, {files, manifest, nullptr, usesStore});
}

int dispatch(int& argc, char** argv, const Program& program)
{
    const CommandSet& known = program.commands();
    if (argc < 2) {
        return openWindow(argc, argv, program, {});
    }
    const std::string first = argv[1];
    const Words rest(argv + 2, argv + argc);
    if (asksForHelp(first)) {
        return printHelp(known, rest);
    }
    if (first == "--version") {
        Output().write(fmt::format("soundcheck {}\n", programVersion()));
        return Done;
    }
    if (first == "--manual-page") {
        Output().write(manualPage(known));
        return Done;
    }
    if (first == "--complete") {
        Output().write(completionText(completionOf(known, rest)));
        return Done;
    }
    if (const CommandInfo* command = known.find(first)) {
        std::optional<Arguments> arguments = parseArguments(*command, rest);
        if (!arguments) {
            return printHelp(known, {command->name});
        }
        arguments->commandSet = &known;
        arguments->openWindow = [&](const Workspace& workspace) {
            requireDisplay();
            return static_cast<ExitCode>(
                launchWindow(argc, argv, program, {.workspace = &workspace}));
        };
        return command->run(*arguments);
    }
    return openWindow(argc, argv, program, Words(argv + 1, argv + argc));
}

} // namespace

int runCommandLine(int& argc, char** argv, const Program& program)
{
    os::prepareStandardStreams();
    try {
        return dispatch(argc, argv, program);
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
