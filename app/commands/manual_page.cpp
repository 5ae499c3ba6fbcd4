#include "app/commands/manual_page.h"

#include "app/commands/command.h"
#include "model/base/version.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr const char* opening = R"(.TH SOUNDCHECK 1 "" "Soundcheck {}" "User Commands"
.ad l
.nh
.SH NAME
soundcheck \- a workbench for balancing a game
.SH SYNOPSIS
.B soundcheck
.RB [ \-\-external
.IR FILE ]
.RI [ FILE ...]
.br
.B soundcheck
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Soundcheck plays a game's rules over many seeds, and says whether a change to them is real or noise.
With no command it opens its window, on a workspace or on presets if any are named, or on your own
game with
.BR \-\-external .
Commands need no display.
.PP
A
.I PRESET
is a file, or a name that
.B soundcheck presets
lists.
Results go to standard output, and progress, warnings and errors to standard error.
.SH OPTIONS
.TP
.BR \-h ", " \-\-help
Lists the commands, or after a command its options.
.TP
.B \-\-version
Prints the program's version.
.PP
Many commands share the following options.
)";

constexpr const char* closing = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A goal or a verification was missed.
.TP
.B 2
Bad input. The message names the place and the way out.
.TP
.B 70
A fault in Soundcheck itself.
.SH FILES
.TP
.I ~/.config/soundcheck/
The window's layout, theme and recent files.
.TP
.I ~/.local/share/soundcheck/
Unsaved work, kept for recovery after a crash.
.SH SEE ALSO
The full manual opens from the window's Help menu, and is installed in
.IR share/doc/soundcheck/manual .
)";

/// An option that this many commands take is described once, rather than under each.
constexpr int commandsThatShare = 5;

/// One line of text, with nothing in it that roff would take for a request.
std::string roffText(std::string_view text)
{
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char character : text) {
        if (character == '\\') {
            escaped += "\\e";
        } else if (character == '-') {
            escaped += "\\-";
        } else {
            escaped += character;
        }
    }
    return escaped;
}

bool isAmong(const OptionInfo& option, const std::vector<OptionInfo>& options)
{
    return std::ranges::any_of(options, [&](const OptionInfo& other) {
        return other.name == option.name && other.help == option.help;
    });
}

std::vector<OptionInfo> sharedOptions(const CommandSet& known)
{
    std::vector<OptionInfo> shared;
    for (const CommandInfo& command : known.commands) {
        for (const OptionInfo& option : command.options) {
            const auto takers =
                std::ranges::count_if(known.commands, [&](const CommandInfo& other) {
                    return isAmong(option, other.options);
                });
            if (takers >= commandsThatShare && !isAmong(option, shared)) {
                shared.push_back(option);
            }
        }
    }
    return shared;
}

std::string optionEntry(const OptionInfo& option)
{
    return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}\n", roffText(option.name),
                       roffText(option.placeholder), roffText(option.help),
                       option.repeats ? " May be repeated." : "");
}

std::string commandEntry(const CommandInfo& command, const std::vector<OptionInfo>& shared)
{
    std::string entry = fmt::format(".SS {} {}\n{}\n", roffText(command.name),
                                    roffText(command.operands.usage), roffText(command.summary));
    std::vector<std::string> sharedNames;
    for (const OptionInfo& option : command.options) {
        if (isAmong(option, shared)) {
            sharedNames.push_back(fmt::format("\\fB{}\\fR", roffText(option.name)));
        } else {
            entry += optionEntry(option);
        }
    }
    if (!sharedNames.empty()) {
        entry += fmt::format(".PP\nShared options: {}.\n", fmt::join(sharedNames, ", "));
    }
    return entry + fmt::format(".PP\nExample: \\fB{}\\fR\n", roffText(command.example));
}

} // namespace

std::string manualPage(const CommandSet& known)
{
    std::string page = fmt::format(opening, programVersion());
    const std::vector<OptionInfo> shared = sharedOptions(known);
    for (const OptionInfo& option : shared) {
        page += optionEntry(option);
    }
    page += ".SH COMMANDS\n";
    for (const CommandInfo& command : known.commands) {
        page += commandEntry(command, shared);
    }
    return page + closing;
}

} // namespace soundcheck
