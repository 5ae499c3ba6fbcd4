#include "model/games/external/external_game.h"
#include "tests/bench/bench.h"
#include "tests/support/game_folder.h"

#include <QProcess>
#include <QThread>

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace soundcheck {
namespace {

double millisecondsOfCommand(const GameFolder& folder, const QString& line)
{
    QProcess shell;
    shell.setWorkingDirectory(QString::fromStdString(folder.path()));
    shell.setStandardOutputFile(QProcess::nullDevice());
    return millisecondsFor([&] {
        shell.start("sh", {"-c", line, SOUNDCHECK_PROGRAM});
        if (!shell.waitForFinished(-1) || shell.exitCode() != 0) {
            throw std::runtime_error(shell.readAllStandardError().toStdString());
        }
    });
}

/// Ten knobs to a file, in six formats by turns.
void addUnitFiles(const GameFolder& folder, int files)
{
    struct Layout {
        const char* extension;
        const char* start;
        const char* line;
        const char* end;
    };
    constexpr std::array<Layout, 6> layouts{
        {{"json", "{\n", "\"stat{0}\": {0}, // A note\n", "}\n"},
         {"csv", "id,value\n", "stat{0},{0}\n", ""},
         {"yaml", "", "stat{0}: {0} # A note\n", ""},
         {"toml", "", "stat{0} = {0} # A note\n", ""},
         {"xml", "<unit>\n", "<stat{0}>{0}</stat{0}>\n", "</unit>\n"},
         {"cfg", "[unit]\n", "stat{0}={0} ; A note\n", ""}}};
    for (int file = 0; file < files; ++file) {
        const Layout& layout = layouts.at(file % layouts.size());
        std::string text = layout.start;
        for (int stat = 0; stat < 10; ++stat) {
            text += fmt::format(fmt::runtime(layout.line), stat);
        }
        folder.write(fmt::format("unit{}.{}", file, layout.extension), text + layout.end);
    }
    folder.write("game.sh", "sleep 0.1\necho \"score: $1\"\n");
    folder.write(
        "game.json",
        R"re({"run": ["sh", "game.sh", "{seed}"], "files": ["unit*"], "exclude": ["units.json"],
                                  "metrics": [{"id": "score", "pattern": "score: (.*)"}]})re");
}

/// The whole command, with its start, its copies and its statistics, in a folder of 500 files. The
/// probe of a new game is left out, as it is paid once.
double timesAsLongAsXargs()
{
    const GameFolder folder("crypt");
    addUnitFiles(folder, 500);
    const QString command =
        "\"$0\" run --external game.json --no-store --set unit0.stat1=5 --seeds ";
    millisecondsOfCommand(folder, command + "1");
    const int cores = QThread::idealThreadCount();
    const int runs = 100 * cores;
    return medianOf(3, [&] {
        return millisecondsOfCommand(folder, command + QString::number(runs)) /
               millisecondsOfCommand(
                   folder, QString("seq %1 | xargs -P %2 -n 1 sh game.sh").arg(runs).arg(cores));
    });
}

/// All that starting the game does, its revision included.
double secondsToRead(int files)
{
    const GameFolder folder("crypt");
    addUnitFiles(folder, files);
    return medianOf(3, [&] {
        return millisecondsFor([&] {
                   const auto game = startExternalGame(loadManifest(folder.path("game.json")),
                                                       Charts::NotNeeded, GameList());
                   if (std::ssize(game->registry->knobs()) != std::ptrdiff_t{10} * files) {
                       throw std::runtime_error("some knobs were not read");
                   }
               }) /
               1000;
    });
}

} // namespace

std::vector<Benchmark> folderGameMeasures()
{
    return {{"launch-runs", "A batch of 0.1 s processes, against xargs -P", "times", Better::Lower,
             1.1, timesAsLongAsXargs},
            {"read-knobs", "Reading 5,000 knobs in 500 files", "s", Better::Lower, 1,
             [] { return secondsToRead(500); }},
            {"read-knobs-x10", "Reading 50,000 knobs in 5,000 files", "s", Better::Lower, 10,
             [] { return secondsToRead(5000); }}};
}

} // namespace soundcheck
