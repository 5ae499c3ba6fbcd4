#pragma once

#include "model/files/batch/batch_inputs.h"

#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace soundcheck {

struct BatchContext;
struct CommandSet;
struct Workspace;

enum ExitCode { Done = 0, Missed = 1, BadInput = 2, Fault = 70, AnotherRound = 75 };

struct OptionInfo {
    std::string name;        ///< "--seeds"
    std::string placeholder; ///< "N"
    std::string help;
    bool repeats = false;
};

/// What was typed after a command's name, still as text.
struct Arguments {
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>> options;
    std::shared_ptr<const BatchContext> batch; ///< Set for a command that asBatch() wraps.

    const CommandSet* commandSet = nullptr; ///< That of the command which these are for.
    /// Whatever the command reads goes through this, which every copy of the arguments shares.
    std::shared_ptr<CommandInputs> inputs = std::make_shared<CommandInputs>();
    /// Opens the window on a workspace, and returns when it closes.
    std::function<ExitCode(const Workspace&)> openWindow;

    GameList& games() const;
    std::vector<std::string> values(const OptionInfo& option) const;
    std::optional<std::string> value(const OptionInfo& option) const;
};

struct OperandsInfo {
    static constexpr std::size_t anyNumber = std::numeric_limits<std::size_t>::max();

    std::string usage; ///< "BASELINE CANDIDATE..."
    std::size_t fewest = 0;
    std::size_t most = 0;
};

/// A command as data. Adding one is a function that returns it, and a line in allCommands().
struct CommandInfo {
    std::string name;
    std::string summary;
    OperandsInfo operands;
    std::vector<OptionInfo> options;
    std::string example;
    /// Throws an InputError for bad input.
    std::function<ExitCode(const Arguments&)> run;
    std::vector<OptionInfo> outputs; ///< Set by asBatch().
};

/// All the commands of a program, in the order of `--help`, and the games that they play.
struct CommandSet {
    GameList& games;
    std::vector<CommandInfo> commands;

    /// Ignores letter case. Null if there is none.
    const CommandInfo* find(std::string_view name) const;
};

/// The workbench's own, then those that the games add, and then `merge`.
std::vector<CommandInfo> allCommands(const std::vector<CommandInfo>& ofGames);

CommandInfo knobsCommand();
CommandInfo presetsCommand();
CommandInfo runCommand();
CommandInfo compareCommand();
CommandInfo reportCommand();
CommandInfo frameCommand();
CommandInfo clipCommand();
CommandInfo watchCommand();
CommandInfo showCommand();
CommandInfo studyCommand();
CommandInfo verifyCommand();
CommandInfo sweepCommand();
CommandInfo rankCommand();
CommandInfo explainCommand();
CommandInfo pacingCommand();
CommandInfo blameCommand();
CommandInfo worstCommand();
CommandInfo eventsCommand();
CommandInfo seriesCommand();
CommandInfo checkCommand();
CommandInfo tuneCommand();
CommandInfo historyCommand();
CommandInfo reproduceCommand();
CommandInfo storeCommand();

} // namespace soundcheck
