#include "tests/support/scripted_game.h"

#include "model/files/disk/paths.h"
#include "tests/support/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#ifdef Q_OS_WIN
#include <windows.h>
#endif

namespace soundcheck {
namespace {

bool isRunning(int id)
{
#ifdef Q_OS_WIN
    const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    const bool runs = process != nullptr && WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return runs;
#else
    // One that has ended, and only waits to be reaped, has no command line.
    return std::ifstream(fmt::format("/proc/{}/cmdline", id)).peek() > 0;
#endif
}

} // namespace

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

void ScriptedGame::writeModularGame(int score) const
{
    putFile(manifest(), R"({"name": "Modular", "command": ["python3", "-S", "adapter.py"]})");
    putFile(file("rules.py"), fmt::format("SCORE = {}\n", score));
    putFile(file("adapter.py"), R"(import json, sys, rules
METRICS = {"score": rules.SCORE, "seed": 5, "lost": 6, "player": 7}
for line in sys.stdin:
    request = json.loads(line)
    with open("last.json", "w") as last:
        last.write(line)
    if request["op"] == "describe":
        knob = {"id": "score", "control": "slider", "default": 1, "min": 0, "max": 9}
        answer = {"revision": 1, "knobs": [knob], "metrics": [{"id": id} for id in METRICS]}
    else:
        answer = {"metrics": None if request["seed"] == 16838 else METRICS}
    print(json.dumps(answer), flush=True)
)");
}

std::vector<int> ScriptedGame::started() const
{
    std::ifstream list(file("started"));
    return {std::istream_iterator<int>(list), std::istream_iterator<int>()};
}

bool ScriptedGame::anyIsRunning() const
{
    return std::ranges::any_of(started(), isRunning);
}

std::string exampleGameFile(const std::string& name)
{
    return absolutePath(SOUNDCHECK_SOURCE_DIR "/docs/example-game") + '/' + name;
}

} // namespace soundcheck
