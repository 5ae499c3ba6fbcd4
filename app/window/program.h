#pragma once

#include "app/commands/command.h"
#include "app/window/window_extension.h"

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

    void addCommands(const std::vector<CommandInfo>& commands)
    {
        m_ofGames.insert(m_ofGames.end(), commands.begin(), commands.end());
        m_commands.commands = allCommands(m_ofGames);
    }

    void addExtension(ExtensionMaker make) { m_extensions.push_back(std::move(make)); }

private:
    GameList m_games;
    std::vector<CommandInfo> m_ofGames;
    CommandSet m_commands{m_games, allCommands({})};
    std::vector<ExtensionMaker> m_extensions;
};

} // namespace soundcheck
