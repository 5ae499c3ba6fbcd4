#include "app/commands/command.h"
#include "app/commands/parser.h"
#include "app/commands/terminal.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/text/text_encoding.h"
#include "model/report/reproduction.h"
#include "model/system/system.h"

#include "app/commands/options.h"
#include <QClipboard>
#include <QGuiApplication>

namespace soundcheck {
namespace {

std::string copiedText()
{
    if (!os::isWindows) {
        throw InputError(
            "Paste the report's lines into this shell, or name a file that holds them.");
    }
    std::string text;
    withOffscreenApplication([&] { text = QGuiApplication::clipboard()->text().toStdString(); });
    return text;
}

/// A Markdown report ends with its command. Any other text is taken whole.
std::string_view lastCodeBlockOf(std::string_view text)
{
    const std::size_t end = text.rfind("\n```");
    const std::size_t fence =
        end == text.npos || end == 0 ? text.npos : text.rfind("\n```", end - 1);
    if (fence == text.npos) {
        return text;
    }
    const std::size_t start = text.find('\n', fence + 1);
    return text.substr(start, end - start);
}

/// A report may come from anyone, so its lines may play runs and do nothing else.
bool onlyPlays(const CommandInfo* command)
{
    return command != nullptr && command->name != "export" &&
           std::ranges::count(command->options, option::set.name, &OptionInfo::name) > 0;
}

/// Only the user's own --external may start a game.
void takeGameFrom(const Arguments& own, Arguments& reported, const std::string& source)
{
    const std::vector<std::string> named = reported.values(option::external);
    if (named.size() != own.values(option::external).size()) {
        throw InputError(
            named.empty()
                ? fmt::format("{} names no external game. Leave out --external.", source)
                : fmt::format("{} would start a game. To agree to that, add --external {}, or "
                              "wherever you keep it.",
                              source, join(named, " --external ")));
    }
    if (!named.empty()) {
        reported.options[option::external.name] = own.values(option::external);
    }
}

ExitCode reproduce(const Arguments& arguments)
{
    const bool isCopied = arguments.operands.empty();
    const std::string source = isCopied ? "The clipboard" : arguments.operands.front();
    const std::string script =
        isCopied ? copiedText() : decodeText(readFile(source, limits::presetBytes)).text;
    Reproduction wanted;
    try {
        wanted = readReproduction(lastCodeBlockOf(script));
    } catch (const InputError& error) {
        throw error.at(source);
    }
    const CommandInfo* command = arguments.commandSet->find(wanted.arguments.front());
    std::optional<Arguments> inner =
        onlyPlays(command)
            ? parseArguments(*command, {wanted.arguments.begin() + 1, wanted.arguments.end()})
            : std::nullopt;
    if (!inner) {
        throw InputError(fmt::format("{}: no report gives the command {}. Copy the report's own.",
                                     source, inQuotes(wanted.arguments.front())));
    }
    takeGameFrom(arguments, *inner, source);
    for (const auto& [name, text] : wanted.files) {
        const bool isGoals = name.find("goals") != std::string::npos;
        writeFile({name, isGoals ? FileKind::Goals : FileKind::Preset}, text);
    }
    inform("Running soundcheck " + join(wanted.arguments, " "));
    inner->commandSet = arguments.commandSet;
    inner->openWindow = arguments.openWindow;
    return command->run(*inner);
}

} // namespace

CommandInfo reproduceCommand()
{
    return {
        "reproduce",
        "Runs a report's lines with no POSIX shell: a file's, or on Windows the clipboard's.",
        {"[FILE]", 0, 1},
        {{option::external.name, "FILE", "Starts your own game, if the report is of it.", true}},
        "soundcheck reproduce lines.txt",
        reproduce};
}

} // namespace soundcheck
