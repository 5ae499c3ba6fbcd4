#include "app/commands/command.h"

#include "app/commands/batch_command.h"

namespace soundcheck {

std::vector<std::string> Arguments::values(const OptionInfo& option) const
{
    const auto found = options.find(option.name);
    return found == options.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::value(const OptionInfo& option) const
{
    const std::vector<std::string> given = values(option);
    return given.empty() ? std::nullopt : std::optional(given.back());
}

const std::vector<CommandInfo>& allCommands()
{
    static const std::vector<CommandInfo> commands = withMerge({
        knobsCommand(),
        presetsCommand(),
        asBatch(runCommand()),
        asBatch(compareCommand()),
        asBatch(reportCommand()),
        frameCommand(),
        asBatch(arenaCommand()),
        asBatch(studyCommand()),
        asBatch(verifyCommand()),
        asBatch(sweepCommand()),
        asBatch(rankCommand(), Sharing::FirstRound),
        asBatch(explainCommand()),
        checkCommand(),
        tuneCommand(),
        importCommand(),
        exportCommand(),
        historyCommand(),
        logCommand(),
        botLogCommand(),
        checkGameCommand(),
    });
    return commands;
}

} // namespace soundcheck
