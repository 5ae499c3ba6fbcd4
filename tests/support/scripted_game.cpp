#include "tests/support/scripted_game.h"

#include "tests/support/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>

namespace soundcheck {

ScriptedGame::ScriptedGame(const std::string& fault)
{
    putFile(manifest(), fmt::format(R"({{"format": 1, "name": "Scripted", "timeout": 60, "command":
                               ["python3", "-S", "{}/tests/fixtures/scripted_game.py", "{}"]}})",
                                    SOUNDCHECK_SOURCE_DIR, fault));
}

std::string ScriptedGame::file(const std::string& name) const
{
    return m_folder.filePath(QString::fromStdString(name)).toStdString();
}

std::vector<int> ScriptedGame::started() const
{
    std::ifstream list(file("started"));
    return {std::istream_iterator<int>(list), std::istream_iterator<int>()};
}

bool ScriptedGame::anyIsRunning() const
{
    // One that has ended, and only waits to be reaped, has no command line.
    return std::ranges::any_of(started(), [](int id) {
        return std::ifstream(fmt::format("/proc/{}/cmdline", id)).peek() > 0;
    });
}

std::string exampleGameFile(const std::string& name)
{
    return SOUNDCHECK_SOURCE_DIR "/docs/example-game/" + name;
}

} // namespace soundcheck
