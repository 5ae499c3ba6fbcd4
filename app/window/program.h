#pragma once

#include "app/commands/command.h"
#include "app/window/window_extension.h"

#include <algorithm>

namespace soundcheck {

/// The games of one program, and what they add to its commands and its window. main() fills it in
/// and hands it down.
class Program {
public:
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    GameList& games() const { return m_commands.games; }
    const CommandSet& commands() const { return m_commands; }
    const std::vector<ExtensionMaker>& extensions() const { return m_extensions; }

    /// Call it before any changeCommand().
    void addCommands(const std::vector<CommandInfo>& commands)
    {
        m_ofGames.insert(m_ofGames.end(), commands.begin(), commands.end());
        m_commands.commands = allCommands(m_ofGames);
    }

    /// For a game that has its own way with a command that others have too. `change` is given that
    /// command, or else a blank one of that name.
    void changeCommand(const std::string& name, const std::function<void(CommandInfo&)>& change)
    {
        std::vector<CommandInfo>& commands = m_commands.commands;
        auto found = std::ranges::find(commands, name, &CommandInfo::name);
        if (found == commands.end()) {
            found = commands.insert(commands.end() - 1, {name});
        }
        change(*found);
    }

    void addExtension(ExtensionMaker make) { m_extensions.push_back(std::move(make)); }

private:
    GameList m_games;
    std::vector<CommandInfo> m_ofGames;
    CommandSet m_commands{m_games, allCommands({})};
    std::vector<ExtensionMaker> m_extensions;
};

} // namespace soundcheck
