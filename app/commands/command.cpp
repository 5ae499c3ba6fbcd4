#include "app/commands/command.h"

#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/roster_commands.h"
#include "model/base/text.h"

#include <algorithm>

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

GameList& Arguments::games() const
{
    return commandSet->games;
}

const CommandInfo* CommandSet::find(std::string_view name) const
{
    const auto found = std::ranges::find(commands, lowerCase(name), &CommandInfo::name);
    return found == commands.end() ? nullptr : &*found;
}

std::vector<CommandInfo> allCommands(const std::vector<CommandInfo>& ofGames)
{
    std::vector<CommandInfo> commands{
        knobsCommand(),
        presetsCommand(),
        asBatch(runCommand()),
        asBatch(compareCommand()),
        asBatch(reportCommand()),
        frameCommand(),
        clipCommand(),
        watchCommand(),
        showCommand(),
        asBatch(studyCommand()),
        asBatch(verifyCommand()),
        asBatch(sweepCommand()),
        asBatch(rankCommand(), Sharing::FirstRound),
        asBatch(explainCommand()),
        pacingCommand(),
        blameCommand(),
        worstCommand(),
        eventsCommand(),
        seriesCommand(),
        checkCommand(),
        tuneCommand(),
        matchupsCommand(),
        evenCommand(),
        historyCommand(),
        reproduceCommand(),
        storeCommand(),
    };
    commands.insert(commands.end(), ofGames.begin(), ofGames.end());
    commands = withMerge(std::move(commands));
    for (CommandInfo& command : commands) {
        const auto jobs = std::ranges::find(command.options, option::jobs.name, &OptionInfo::name);
        if (jobs != command.options.end()) {
            command.options.insert(jobs + 1, option::noStore);
        }
    }
    return commands;
}

} // namespace soundcheck
