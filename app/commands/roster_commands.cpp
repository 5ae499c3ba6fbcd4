#include "app/commands/roster_commands.h"

#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/set_option.h"
#include "app/commands/terminal.h"
#include "app/session/setup_edits.h"
#include "model/base/text.h"
#include "model/files/output/roster_output.h"
#include "model/files/presets/preset_file.h"
#include "model/lab/roster/entry_dial.h"
#include "model/lab/running/run_cost.h"
#include "model/report/roster/evening_report.h"
#include "model/report/roster/tournament_report.h"
#include "views/report/report_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

namespace roster_option {
const OptionInfo entries{"--entries", "A,B", "Plays only these entries of the roster."};
const OptionInfo model{option::model.name, "NAME",
                       "The model that plays the roster, which is the default."};
const OptionInfo player{option::players.name, "NAME",
                        "The player of every fight. The default is the preset's own."};
const OptionInfo pairSeeds{
    option::seeds.name, "N",
    "Plays each pair N times from each side. By default the pairs in doubt play more."};
const OptionInfo searchSeeds{
    option::seeds.name, "N",
    "Fights for each pair from each side in the search. More give smaller changes."};
const OptionInfo vary{
    "--vary", "ID=FROM:TO",
    "The knob that may move for each entry, with {entry} in its id. The range may be left out."};
const OptionInfo band{"--within", "LOW:HIGH",
                      "The win rates to bring every entry to. The default is 0.45:0.55."};
const OptionInfo printed{option::format.name, "FORMAT", "What is printed: table, json or csv."};
const OptionInfo answer{option::out.name, "FILE",
                        "Saves the preset, or the nearest. With .md, .html, .pdf, .xlsx or .csv it "
                        "is the report instead."};
const OptionInfo report{"--report", "FILE",
                        "Also writes a report: .md, .html, .pdf, .xlsx or .csv."};
} // namespace roster_option

Roster rosterAskedFor(const Arguments& arguments)
{
    const Roster& roster = rosterOf(gameOf(arguments));
    const ModelDescription& model = roster.model->describe();
    if (arguments.value(option::model) && modelOf(arguments).describe().id != model.id) {
        throw InputError(
            fmt::format("--model: the {} plays the roster. Drop --model.", model.name));
    }
    const std::optional<std::string> names = arguments.value(roster_option::entries);
    return names ? within(roster_option::entries,
                          [&] { return narrowed(roster, split(*names, ',')); })
                 : roster;
}

KnobValues playerKnobs(const Arguments& arguments, const ModelDescription& model)
{
    const std::optional<std::string> name = arguments.value(roster_option::player);
    return name ? within(roster_option::player, [&] { return model.player(*name).knobs; })
                : KnobValues();
}

void announceFights(const Arguments& arguments, const Roster& roster, std::string_view lead,
                    std::int64_t fights)
{
    if (const std::string cost =
            costOfRuns(roster.model->describe(), fights, labOf(arguments).jobs);
        !cost.empty()) {
        inform(fmt::format("{} {}, {}", lead, counted(fights, "fight"), cost));
    }
}

ExitCode playMatchups(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    TournamentRequest request{.roster = rosterAskedFor(arguments), .seeds = seedsOf(arguments)};
    request.presets = presetsNamed(
        arguments,
        arguments.operands.empty() ? std::vector<std::string>{currentPreset} : arguments.operands,
        Sheets::AllColumns);
    const ModelDescription& model = request.roster.model->describe();
    request.overrides = overlaid(takeOverrides(arguments, *model.game, request.presets),
                                 playerKnobs(arguments, model));
    checkRosterSize(request.roster);
    announceFights(arguments, request.roster, "Up to", mostFightsOf(request));
    const Tournament tournament = playTournament(labOf(arguments), request);
    if (isShard(arguments)) {
        return Done;
    }
    std::ranges::for_each(tournament.warnings, warn);
    if (output.format() == Format::Document) {
        output.write(tournamentReport(tournament));
    } else if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeTournamentJson(tournament, sink); });
    } else {
        output.write(tournamentReport(tournament, RosterDetail::Brief));
    }
    if (tournament.failures.count > 0 &&
        (output.format() == Format::Json || output.format() == Format::Csv)) {
        warn(tournament.failures.sentence());
    }
    return Done;
}

Band bandNamed(const std::string& text)
{
    const auto rateIn = [](std::string_view word) {
        const std::optional<double> number =
            parseNumber(word.substr(0, word.size() - (word.ends_with('%') ? 1 : 0)));
        return number && word.ends_with('%') ? std::optional(*number / 100) : number;
    };
    const std::vector<std::string> ends = split(text, ':');
    if (ends.size() != 2 || !rateIn(ends[0]) || !rateIn(ends[1])) {
        throw InputError(fmt::format(
            "{} is not a band. Write the lowest win rate and the highest, such as 0.45:0.55.",
            inQuotes(text)));
    }
    const Band band{*rateIn(ends[0]), *rateIn(ends[1])};
    checkBand(band);
    return band;
}

EveningRequest eveningRequestOf(const Arguments& arguments)
{
    EveningRequest request{rosterAskedFor(arguments)};
    const ModelDescription& model = request.roster.model->describe();
    const Preset named = presetNamed(
        arguments, arguments.operands.empty() ? currentPreset : arguments.operands.front());
    // What --set gives becomes part of the preset, so that the saved one is even by itself.
    request.preset = copyOf(named, named.name, *model.game);
    request.preset.knobs = model.registry->withoutDefaults(
        overlaid(named.knobs, overridesOf(arguments, *model.registry, {named.knobs})));
    request.overrides = playerKnobs(arguments, model);
    const std::optional<std::string> pattern = arguments.value(roster_option::vary);
    if (!pattern) {
        throw InputError(fmt::format(
            "--vary is needed. Name the knob that may move for each {}, such as --vary '{}'.",
            request.roster.noun, exampleKnobOf(request.roster)));
    }
    request.vary = *pattern;
    within(roster_option::vary,
           [&] { return entryDials(request.roster, request.vary, request.preset.knobs); });
    if (const std::optional<std::string> band = arguments.value(roster_option::band)) {
        request.band = within(roster_option::band, [&] { return bandNamed(*band); });
    }
    if (const std::optional<SeedPlan> seeds = seedsOf(arguments)) {
        request.seeds = seeds->size();
    }
    return request;
}

/// The files that `even` is asked to write, each refused now if it could not be written.
struct EveningFiles {
    explicit EveningFiles(const Arguments& arguments)
    {
        for (const OptionInfo* option : {&roster_option::answer, &roster_option::report}) {
            const std::optional<std::string> path = arguments.value(*option);
            if (path && option == &roster_option::answer && !namesReport(*path)) {
                checkOutput(arguments, *option, {*path, FileKind::Preset});
                checkPresetName(*path);
                earlierOutput(*path, evenedMark, gameOf(arguments));
                preset = path;
            } else if (path) {
                checkOutput(arguments, *option, {*path});
                within(*option, [&] { checkReportPath(*path); });
                reports.push_back(*path);
            }
        }
    }

    std::optional<std::string> preset;
    std::vector<std::string> reports;
};

ExitCode evenRoster(const Arguments& arguments)
{
    Arguments printed = arguments;
    printed.options.erase(option::out.name);
    const Output output(printed);
    const EveningFiles files(arguments);
    const EveningRequest request = eveningRequestOf(arguments);
    announceFights(arguments, request.roster, "Usually", usualFightsOf(request));
    const Evening evening = evenOut(labOf(arguments), request);
    std::ranges::for_each(evening.warnings, warn);
    if (files.preset) {
        savePreset(evening.preset, *files.preset, gameOf(arguments));
    }
    for (const std::string& path : files.reports) {
        saveReport(eveningReport(request, evening), path);
    }
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeEveningJson(request, evening, sink); });
    } else {
        output.write(eveningReport(request, evening, RosterDetail::Brief));
    }
    return evening.succeeded() ? Done : Missed;
}

} // namespace

CommandInfo matchupsCommand()
{
    return asBatch(
        {"matchups",
         "Plays every entry of the roster against every other, and says what beats what.",
         {"[PRESET...]", 0, OperandsInfo::anyNumber},
         {roster_option::entries, roster_option::model, option::external, option::set,
          roster_option::pairSeeds, option::seed, roster_option::player, option::jobs,
          option::format, option::out},
         "soundcheck matchups current candidate.json --out matchups.html",
         playMatchups},
        Sharing::FirstRound);
}

CommandInfo evenCommand()
{
    return asBatch(
        {"even",
         "Searches for the smallest changes that bring every entry's win rate into a band.",
         {"[PRESET]", 0, 1},
         {roster_option::vary, roster_option::band, roster_option::entries, roster_option::model,
          option::external, option::set, roster_option::searchSeeds, roster_option::player,
          option::jobs, roster_option::printed, roster_option::answer, roster_option::report},
         "soundcheck even --vary 'units.{entry}.attack' --within 0.45:0.55 --out even.json",
         evenRoster},
        Sharing::FirstRound, {roster_option::report});
}

} // namespace soundcheck
