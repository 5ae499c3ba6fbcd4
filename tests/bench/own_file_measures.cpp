#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/files/game_export.h"
#include "model/games/coven_rush/files/git_history.h"
#include "model/games/coven_rush/files/import_account.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/report/history_report.h"
#include "tests/bench/bench.h"
#include "tests/support/coven_rush.h"
#include "tests/support/game_folder.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

const std::string tuning = "config/tuning.json";
/// The game's tuning.json is about this long, and mostly notes.
constexpr std::size_t usualTuningBytes = 200'000;
constexpr int usualColumns = 8;
constexpr int repeats = 9;

/// The fixture, with notes and keys for drawing put before its own.
std::string tuningOfSize(const std::string& fixture, std::size_t bytes)
{
    std::string note;
    for (int sentence = 0; sentence < 20; ++sentence) {
        note += R"(It was \"interval\": 60 for a while 🎉, and then it was not. )";
    }
    std::string text = "{\n";
    for (int group = 0; text.size() < bytes; ++group) {
        text += fmt::format(
            "  \"_look{0}\": \"{1}\",\n"
            "  \"look{0}\": {{ \"on\": true, \"size\": [1, 2.5], \"fade\": {{ \"in\": 0.3 }} }},\n",
            group, note);
    }
    return text + fixture.substr(1);
}

double importAndExport(std::size_t bytes)
{
    const GameFolder game;
    game.write(tuning, tuningOfSize(game.read(tuning), bytes));
    return medianOf(repeats, [&] {
        return millisecondsFor([&] {
            Import imported = importGameFiles({game.path(tuning)}, covenRush().model("siege"));
            importReport(imported, *covenRushKnobs(), WarningsShown::Yes);
            imported.preset.knobs["party.interval"] = 100.0;
            diffText(planExport(imported.preset, {game.path(tuning)}, covenRush()));
        });
    });
}

/// Every knob has its row.
double readSheetOf(int columns)
{
    std::string text = "knob";
    for (int column = 0; column < columns; ++column) {
        text += fmt::format(",Preset {}", column);
    }
    for (const Knob& knob : covenRushKnobs()->knobs()) {
        text.append("\n").append(knob.id);
        for (int column = 0; column < columns; ++column) {
            text.append(",").append(valueText(knob.defaultValue));
        }
    }
    const GameFolder game;
    game.write("all.csv", text);
    return medianOf(repeats, [&] {
        return millisecondsFor([&] { loadSheet(game.path("all.csv"), covenRush()); });
    });
}

/// As the window asks for it. Every version differs in a knob that the model reads.
double historySeconds()
{
    constexpr int versions = 200;
    GameFolder game;
    const std::string text = tuningOfSize(game.read(tuning), usualTuningBytes);
    for (int version = 0; version < versions; ++version) {
        game.write(tuning, replacedOnce(text, "\"interval\": 280",
                                        fmt::format("\"interval\": {}", 200 + version)));
        game.commit("Change the waves");
    }
    const Question request{&covenRush().model("siege"), {}, {.players = {"idle", "good"}}};
    const double milliseconds = millisecondsFor([&] {
        historyReport(measureHistory({}, readHistory({game.path()}, *covenRushKnobs()), request),
                      0);
    });
    return milliseconds / 1000;
}

} // namespace

std::vector<Benchmark> ownFileMeasures()
{
    return {
        {"tuning", "Import and export a tuning file of 200 kB", "ms", Better::Lower, 100,
         [] { return importAndExport(usualTuningBytes); }},
        {"tuning-tenfold", "The same for 2 MB, against 200 kB", "×", Better::Lower, 13,
         [] { return importAndExport(10 * usualTuningBytes) / importAndExport(usualTuningBytes); }},
        {"sheet-tenfold", "Read a sheet of every knob: 80 presets against 8", "×", Better::Lower,
         13, [] { return readSheetOf(10 * usualColumns) / readSheetOf(usualColumns); }},
        {"history", "A git history of 200 versions × 2 players × 200 seeds", "s", Better::Lower, 30,
         historySeconds},
    };
}

} // namespace soundcheck
