#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/picture_file.h"
#include "app/commands/terminal.h"
#include "app/games/coven_rush/commands/coven_rush_commands.h"
#include "model/base/text.h"
#include "model/files/presets/preset_file.h"
#include "model/files/workspace/workspace_file.h"
#include "model/games/coven_rush/arena/fight_report.h"
#include "model/games/coven_rush/arena/setup_options.h"
#include "model/games/coven_rush/files/json_output_arena.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/studies/arena/arena_studies.h"
#include "model/games/coven_rush/studies/arena/matchup_study.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const OptionInfo setupOption{"--setup", "NAME",
                             "Starts from a saved set-up or an example. Other options change it."};
const OptionInfo workspaceOption{
    "--workspace", "FILE", "Where to look for saved set-ups, and for presets by their names."};
const OptionInfo momentOption{"--at", "SECONDS",
                              "The moment of a picture. The default is the thick of the fight."};
const OptionInfo matchupsOption{
    "--matchups", "SPECIES", "Fights each species against each other instead: all, or a list A,B."};
const OptionInfo levelOption{"--level", "NAME", "In matchups: young, or adult, the default."};
const OptionInfo countOption{"--count", "N", "In matchups: creatures a side. The default is 3."};

OptionInfo optionInfoOf(const arena::SetupOption& option)
{
    return {fmt::format("--{}", option.name), std::string(option.placeholder),
            std::string(option.help)};
}

std::vector<OptionInfo> fightOptions()
{
    std::vector<OptionInfo> options{setupOption};
    std::ranges::transform(arena::setupOptions(), std::back_inserter(options), optionInfoOf);
    return options;
}

const OptionInfo* firstGiven(const Arguments& arguments, const std::vector<OptionInfo>& options)
{
    const auto found = std::ranges::find_if(
        options, [&](const OptionInfo& option) { return arguments.value(option).has_value(); });
    return found == options.end() ? nullptr : &*found;
}

void refuseAny(const Arguments& arguments, const std::vector<OptionInfo>& options,
               std::string_view reason)
{
    if (const OptionInfo* given = firstGiven(arguments, options)) {
        throw InputError(fmt::format("{} {}.", given->name, reason));
    }
}

/// The workspace's come first, so that one of them may take an example's name.
std::vector<ArenaSetup> knownSetups(const Setup& workspace)
{
    std::vector<ArenaSetup> setups = arenasOf(workspace.starts);
    std::ranges::copy(arena::examples(), std::back_inserter(setups));
    return setups;
}

ArenaSetup setupOf(const Arguments& arguments, const Setup& workspace)
{
    ArenaSetup named;
    if (const auto name = arguments.value(setupOption)) {
        named =
            within(setupOption, [&] { return arena::setupNamed(knownSetups(workspace), *name); });
    }
    ArenaSetup setup = named;
    for (const arena::SetupOption& option : arena::setupOptions()) {
        if (const auto text = arguments.value(optionInfoOf(option))) {
            within(optionInfoOf(option), [&] { option.read(setup, *text); });
        }
    }
    if (setup != named) {
        setup.name.clear();
    }
    return arena::checked(setup);
}

std::vector<Preset> presetsOf(const Arguments& arguments, const Setup& workspace)
{
    std::vector<Preset> presets;
    for (const std::string& name :
         arguments.operands.empty() ? std::vector<std::string>{"current"} : arguments.operands) {
        const auto own = std::ranges::find_if(workspace.presets, [&](const Preset& preset) {
            return equalIgnoringCase(preset.name, name);
        });
        presets.push_back(own != workspace.presets.end() ? *own : presetNamed(arguments, name));
        presets.back().colour = static_cast<int>(presets.size()) - 1;
    }
    return presets;
}

void listSetups(const Arguments& arguments, const Setup& workspace)
{
    const Output output(arguments);
    const std::vector<ArenaSetup> setups = knownSetups(workspace);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeArenasJson(setups, sink); });
        return;
    }
    Table table{"", {"set-up", "from", "fight"}};
    for (std::size_t index = 0; index < setups.size(); ++index) {
        table.rows.push_back({setups[index].name,
                              index < workspace.starts.size() ? "workspace" : "example",
                              arena::inWords(setups[index])});
    }
    output.write(table);
}

arena::MatchupPlan matchupPlanOf(const Arguments& arguments)
{
    arena::MatchupPlan plan;
    plan.seeds = seedsOf(arguments).value_or(plan.seeds);
    if (const std::string list = *arguments.value(matchupsOption);
        !equalIgnoringCase(list, "all")) {
        for (const std::string& name : split(list, ',')) {
            plan.species.push_back(
                within(matchupsOption, [&] { return arena::speciesIndex(name); }));
        }
    }
    plan.count = countOf(arguments, countOption, 1, arena::mostOnASide).value_or(plan.count);
    const std::string level = lowerCase(arguments.value(levelOption).value_or("adult"));
    if (level != levelNames[Young] && level != levelNames[Adult]) {
        throw InputError(
            fmt::format("--level: {} will not do. Choose young or adult.", inQuotes(level)));
    }
    plan.level = level == levelNames[Young] ? Young : Adult;
    return plan;
}

void printMatchups(const Arguments& arguments, const arena::FightRequest& request)
{
    refuseAny(arguments, fightOptions(), "sets up one fight, and --matchups its own. Drop one");
    const Output output(arguments, Output::Documents::Allowed);
    const Report report = matchupReport({.game = request.game,
                                         .lab = labOf(arguments),
                                         .presets = request.presets,
                                         .overrides = request.overrides,
                                         .onWarning = warn},
                                        matchupPlanOf(arguments));
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeStudyJson(matchupsStudy(), report, sink); });
    } else {
        output.write(report);
    }
}

void drawFight(const Arguments& arguments, const arena::FightRequest& request)
{
    refuseAny(arguments, {option::seeds}, "has no use in a picture of one fight. Give --seed");
    std::optional<double> moment;
    if (const auto text = arguments.value(momentOption)) {
        moment = within(momentOption, [&] { return secondsOf(*text); });
    }
    std::ranges::for_each(arena::warningsAbout(request.setup), warn);
    savePicture(arguments, [&] { return arena::pictureOf(request, request.seeds.at(0), moment); });
}

void printFights(const Arguments& arguments, const arena::FightRequest& request)
{
    const Output output(arguments, Output::Documents::Allowed);
    const arena::Fights fights = arena::fight(labOf(arguments), request);
    if (isShard(arguments)) {
        return;
    }
    std::ranges::for_each(fights.comparison.warnings, warn);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeFightsJson(fights, sink); });
    } else if (output.format() == Format::Csv) {
        output.write(arena::fightsTable(fights));
    } else if (output.format() == Format::Document) {
        output.write(arena::fullReport(fights));
    } else {
        output.write(arena::briefReport(fights));
    }
}

ExitCode runArena(const Arguments& arguments)
{
    if (arguments.value(option::model) && &modelOf(arguments) != gameOf(arguments).authority) {
        throw InputError(fmt::format("--model: the {} has no arena. Drop --model.",
                                     modelOf(arguments).describe().name));
    }
    const std::optional<std::string> path = arguments.value(workspaceOption);
    const Setup workspace =
        path ? loadWorkspace(*path, arguments.games(), arguments.inputs->reader()).setup : Setup{};
    arena::FightRequest request{.game = &gameOf(arguments),
                                .presets = presetsOf(arguments, workspace),
                                .seeds =
                                    seedsOf(arguments).value_or(SeedPlan{arena::defaultSeeds})};
    request.overrides = takeOverrides(arguments, *request.game, request.presets);

    const bool isPicture = namesPicture(arguments.value(option::out).value_or(""));
    const bool isMatchups = arguments.value(matchupsOption).has_value();
    if (!isPicture) {
        refuseAny(arguments,
                  {momentOption, option::centre, option::metres, option::width, option::theme},
                  "is for a picture. End --out in .png or .svg");
    } else if (isMatchups) {
        throw InputError("--out: a picture shows one fight. For the heat map of --matchups, end "
                         "the name in .html or .pdf.");
    }
    if (isMatchups) {
        printMatchups(arguments, request);
        return Done;
    }
    refuseAny(arguments, {levelOption, countOption}, "goes only with --matchups");
    if (!isPicture && arguments.operands.empty() && !firstGiven(arguments, fightOptions())) {
        listSetups(arguments, workspace);
        return Done;
    }
    request.setup = setupOf(arguments, workspace);
    isPicture ? drawFight(arguments, request) : printFights(arguments, request);
    return Done;
}

} // namespace

CommandInfo arenaCommand()
{
    std::vector<OptionInfo> options = fightOptions();
    options.insert(
        options.end(),
        {workspaceOption,
         matchupsOption,
         levelOption,
         countOption,
         {option::model.name, "NAME", "A model that has an arena. The default is game."},
         option::set,
         option::seeds,
         option::seed,
         option::jobs,
         option::format,
         {option::out.name, "FILE",
          "Writes to this file: a report (.html, .pdf, .md, .xlsx) or a picture (.png, .svg)."},
         momentOption,
         option::centre,
         option::metres,
         option::width,
         option::theme});
    return {
        "arena",
        "Stages one fight on the full rules, over many seeds. Alone, lists set-ups.",
        {"[PRESET...]", 0, OperandsInfo::anyNumber},
        std::move(options),
        "soundcheck arena current level-gap --party \"6 young wolves\" --enemies \"3 adult boars\"",
        runArena};
}

} // namespace soundcheck
