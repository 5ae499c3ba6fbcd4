#include "app/commands/parser.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/report/text/plain_text.h"

// The only file that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::string usageOf(const CommandInfo& command)
{
    const std::string& operands = command.operands.usage;
    return "soundcheck " + command.name + (operands.empty() ? "" : " ") + operands;
}

[[noreturn]] void refuseOption(const CommandInfo& command, const std::string& word)
{
    std::vector<std::string> names;
    names.reserve(command.options.size());
    for (const OptionInfo& option : command.options) {
        names.push_back(option.name);
    }
    const std::string name = word.substr(0, word.find('='));
    throw InputError(fmt::format("{} has no option {}.{} It takes {}.", command.name,
                                 inQuotes(name), didYouMean(name, names), listInWords(names)));
}

/// The words that no option took. After "--", even one that starts with a dash is an operand.
std::vector<std::string> operandsAmong(const std::vector<std::string>& words,
                                       const CommandInfo& command)
{
    std::vector<std::string> operands;
    bool optionsEnded = false;
    for (const std::string& word : words) {
        if (!optionsEnded && word == "--") {
            optionsEnded = true;
        } else if (!optionsEnded && word.size() > 1 && word.front() == '-') {
            refuseOption(command, word);
        } else {
            operands.push_back(word);
        }
    }
    if (operands.size() < command.operands.fewest) {
        throw InputError(fmt::format("{} needs more. Write it as \"{}\", for example \"{}\".",
                                     command.name, usageOf(command), command.example));
    }
    if (operands.size() > command.operands.most) {
        throw InputError(fmt::format("{} has no use for {}. Write it as \"{}\".", command.name,
                                     inQuotes(operands[command.operands.most]), usageOf(command)));
    }
    return operands;
}

void checkValues(const OptionInfo& option, const std::vector<std::string>& values)
{
    if (values.size() > 1 && !option.repeats) {
        throw InputError(fmt::format("{} is given more than once. Keep one.", option.name));
    }
    for (const std::string& value : values) {
        if (value.empty() || value.starts_with("--")) {
            throw InputError(fmt::format("{0} needs a value. Write it as \"{0} {1}\".", option.name,
                                         option.placeholder));
        }
    }
}

std::string helpEntry(const std::string& term, const std::string& meaning)
{
    constexpr int termWidth = 22;
    constexpr int meaningWidth = 55;
    const std::string indent = "\n" + std::string(termWidth + 3, ' ');
    return fmt::format("  {:<{}} {}\n", term, termWidth,
                       join(wrapped(meaning, meaningWidth), indent));
}

} // namespace

std::optional<Arguments> parseArguments(const CommandInfo& command, std::vector<std::string> words)
{
    CLI::App parser;
    parser.allow_extras();
    for (const OptionInfo& option : command.options) {
        if (option.placeholder.empty()) {
            parser.add_flag(option.name)->disable_flag_override()->take_all();
        } else {
            parser.add_option(option.name)->type_name(option.placeholder)->take_all();
        }
    }
    std::ranges::reverse(words); // As CLI11 wants them.
    try {
        parser.parse(words);
    } catch (const CLI::CallForHelp&) {
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(
            fmt::format("{}. See \"soundcheck {} --help\".", error.what(), command.name));
    }

    Arguments arguments;
    for (const OptionInfo& option : command.options) {
        arguments.options[option.name] = parser.get_option(option.name)->results();
        checkValues(option, arguments.options[option.name]);
    }
    arguments.operands = operandsAmong(parser.remaining(), command);
    return arguments;
}

std::string programHelp(const CommandSet& known)
{
    std::string text = "Soundcheck, a workbench for balancing a game.\n\n"
                       "Usage: soundcheck [FILE...]  opens the window, on a workspace or presets\n"
                       "       soundcheck --external FILE  opens it on your own game\n"
                       "       soundcheck COMMAND [OPTIONS]\n\nCommands:\n";
    for (const CommandInfo& command : known.commands) {
        text += helpEntry(command.name, command.summary);
    }
    return text + "\nOptions:\n" + helpEntry("-h, --help", "This, or a command's own help.") +
           helpEntry("--version", "The program's version.") +
           "\nA PRESET is a bundled name or a file. The exit code is 0 when done, 1 when a\n"
           "goal or a verification is missed and 2 for bad input.\n";
}

std::string commandHelp(const CommandInfo& command)
{
    std::string text = fmt::format("{}\n\nUsage: {}{}\n", command.summary, usageOf(command),
                                   command.options.empty() ? "" : " [OPTIONS]\n\nOptions:");
    for (const OptionInfo& option : command.options) {
        text += helpEntry(option.name + " " + option.placeholder,
                          option.help + (option.repeats ? " May be repeated." : ""));
    }
    return text + fmt::format("\nExample:\n  {}\n", command.example);
}

} // namespace soundcheck
