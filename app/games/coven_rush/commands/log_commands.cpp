#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/games/coven_rush/commands/coven_rush_commands.h"
#include "model/api/game.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/files/playtest_file.h"
#include "model/games/coven_rush/files/playtest_output.h"
#include "model/games/coven_rush/playtest/playtest_report.h"

#include <algorithm>

namespace soundcheck {
namespace {

const OptionInfo presetOption{"--preset", "PRESET",
                              "The rules that were played. The default is current."};
const OptionInfo runOption{"--run", "N", "Only this run, by its number in the list.", true};
const OptionInfo botOption{option::players.name, "NAME", "The bot. The default is skilled."};

/// The one named, or else all that are quick.
std::vector<const Model*> modelsOf(const Arguments& arguments)
{
    if (arguments.value(option::model)) {
        return {&modelOf(arguments)};
    }
    std::vector<const Model*> models = gameOf(arguments).models;
    std::erase_if(models, [](const Model* model) { return model->describe().confirms; });
    return models;
}

ExitCode printLogs(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const Model& model = modelOf(arguments);
    const Preset preset =
        presetNamed(arguments, arguments.value(presetOption).value_or(currentPreset));
    const Scenario scenario = scenarioOf(
        arguments, model, overridesOf(arguments, *model.describe().registry, {preset.knobs}));
    for (const std::string& path : arguments.operands) {
        arguments.inputs->noteRead(path);
    }
    const PlaytestRequest request{loadPlaytestLogs(arguments.operands),
                                  modelsOf(arguments),
                                  preset,
                                  scenario.overrides,
                                  scenario.players,
                                  seedsOf(arguments)};
    std::vector<int> chosen;
    for (const std::string& text : arguments.values(runOption)) {
        chosen.push_back(static_cast<int>(
            within(runOption, [&] { return wholeNumber(text, 1, request.runs.size()) - 1; })));
    }
    const PlaytestAnalysis analysis = analysePlaytests(labOf(arguments), request, chosen);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writePlaytestJson(analysis, sink); });
    } else {
        output.write(playtestReport(analysis));
    }
    return Done;
}

/// A bot can play its run again, and a person cannot.
void refuseReplacingPlaytest(const std::string& path, const Game& game)
{
    if (kindOfFile(path, dataFilesOf(game)) != FileKind::Log) {
        return;
    }
    const auto runs = parsePlaytestLog(presentBytes(path, limits::logBytes).value_or(""));
    if (std::ranges::any_of(runs, [](const PlaytestRun& run) { return run.bot.empty(); })) {
        throw InputError(path + " is the log of a person's playtest, which would be lost. Nothing "
                                "was written. Name another file.");
    }
}

ExitCode saveBotLog(const Arguments& arguments)
{
    const std::string path = requiredPath(arguments, "bot-log.json", FileKind::Log);
    within(option::out, [&] { refuseReplacingPlaytest(path, gameOf(arguments)); });
    const ModelDescription& model = gameOf(arguments).authority->describe();
    const std::string name = arguments.operands.empty() ? "current" : arguments.operands.front();
    const Preset preset = presetNamed(arguments, name);
    writeFile({path, FileKind::Log},
              botLogText(*model.game, preset,
                         overridesOf(arguments, *model.registry, {preset.knobs}),
                         arguments.value(botOption).value_or("skilled"),
                         seedsOf(arguments).value_or(SeedPlan()).at(0)));
    return Done;
}

} // namespace

CommandInfo logCommand()
{
    return {
        "log",
        "Sets playtest logs beside the models.",
        {"FILE...", 1, OperandsInfo::anyNumber},
        {presetOption,
         runOption,
         {option::model.name, "NAME", "One model's bands. The default is siege and states."},
         {option::players.name, "A,B", "The named players to draw. The default is all."},
         option::set,
         option::seeds,
         option::jobs,
         option::format,
         {option::out.name, "FILE", "Writes to this file. An .html or .pdf file has the charts."}},
        "soundcheck log witch-playtest-*.json --out playtests.html",
        printLogs};
}

CommandInfo botLogCommand()
{
    return {"bot-log",
            "Saves a bot's run as a playtest log.",
            {"[PRESET] --out FILE", 0, 1},
            {botOption,
             option::set,
             {option::seed.name, "S", "The run's seed. The default is 1000."},
             {option::out.name, "FILE", "The log."}},
            "soundcheck bot-log current --players skilled --out skilled.json",
            saveBotLog};
}

} // namespace soundcheck
