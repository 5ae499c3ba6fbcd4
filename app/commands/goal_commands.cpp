#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "app/session/setup_edits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/output/goals_output.h"
#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_file.h"
#include "model/lab/experiments/varied_knobs.h"
#include "model/lab/goals/roster_goal.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/wording.h"
#include "model/report/tuning_report.h"
#include "views/report/report_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int fewestTries = 10;
constexpr int mostTries = 100'000;

const OptionInfo player{option::players.name, "NAME",
                        "The player for goals that name none. The default is the preset's own."};
const OptionInfo reportFile{"--report", "FILE",
                            "Also writes a report: .md, .html, .pdf, .xlsx or .csv."};
const OptionInfo junitFile{"--junit", "FILE", "Also writes JUnit XML, a test case to each goal."};
const OptionInfo checkOut{option::out.name, "FILE",
                          "Writes to this file. With .xml it is JUnit XML, and with .md, .html, "
                          ".pdf or .xlsx a full report."};
const OptionInfo vary{"--vary", "ID=FROM:TO",
                      "A knob that may move. ID=A,B,C lists its values, and ID alone is its "
                      "whole slider or every option.",
                      true};
const OptionInfo tries{"--tries", "N",
                       "About how many settings to try. The default is 40, and 25 more for each "
                       "knob, or half that on a slow model."};
const OptionInfo tuneOut{option::out.name, "FILE",
                         "Saves the best preset, or the nearest. With .md, .html, .pdf, .xlsx or "
                         ".csv it is the report instead."};
const OptionInfo printedFormat{option::format.name, "FORMAT",
                               "What is printed: table, json or csv."};

Preset presetOf(const Arguments& arguments)
{
    return presetNamed(arguments,
                       arguments.operands.size() > 1 ? arguments.operands[1] : currentPreset);
}

/// The goals, and the preset that they are about.
std::pair<GoalRequest, Preset> goalRequestOf(const Arguments& arguments)
{
    const Model& model = modelForGoals(arguments, arguments.operands.front());
    GoalRequest request{&model,
                        loadGoals(arguments.operands.front(), model, arguments.inputs->reader()),
                        {},
                        seedsOf(arguments)};
    Preset preset = presetOf(arguments);
    request.overrides = overridesOf(arguments, *model.describe().registry, {preset.knobs});
    if (!model.describe().listsEvents) {
        confirmFormulas(arguments, {&model, {preset}, {.overrides = request.overrides}});
    }
    request.inPlay = knobsInPlay(model.game(), std::span(&preset, 1),
                                 {.overrides = request.overrides}, variedIds(arguments));
    request.choosesModels = choosesModel(arguments);
    const std::string name = arguments.value(player).value_or("");
    if (name.find(',') != std::string::npos) {
        throw InputError("--players: a goal has one player. Name one here, and give any other a "
                         "goal of its own with \"player\".");
    }
    for (Goal& goal : request.goals) {
        if (goal.runs.player.empty()) {
            goal.runs.player = name;
        }
    }
    return {std::move(request), std::move(preset)};
}

GoalsSource sourceOf(const Arguments& arguments, const GoalRequest& request)
{
    return {goalsText(request.goals, request.model->game().measures),
            arguments.value(option::external).value_or("")};
}

/// The option's file, refused now if it could not be written.
std::optional<std::string> pathToWrite(const Arguments& arguments, const OptionInfo& option,
                                       FileKind kind = FileKind::Results)
{
    const std::optional<std::string> path = arguments.value(option);
    if (path) {
        checkOutput(arguments, option, {*path, kind});
    }
    return path;
}

std::optional<std::string> reportPathOf(const Arguments& arguments)
{
    const std::optional<std::string> path = pathToWrite(arguments, reportFile);
    if (path) {
        within(reportFile, [&] { checkReportPath(*path); });
    }
    return path;
}

void warnOfOverrides(const GoalRequest& request)
{
    const std::vector<PlannedGoal> plans = planGoals(request);
    for (const auto& [id, value] : request.overrides) {
        const Knob& knob = request.model->describe().registry->require(id);
        const auto readsIt = [&](const PlannedGoal& plan) {
            return knob.isReadBy(plan.model->describe().id);
        };
        if (std::ranges::none_of(plans, readsIt)) {
            warn(unreadWarning(plans.front().model->describe(), id));
        }
    }
}

void announceCost(const GoalRequest& request, const Lab& lab)
{
    std::map<const Model*, std::int64_t> runs;
    for (const PlannedGoal& plan : planGoals(request)) {
        runs[plan.model] += std::int64_t{plan.seeds.size()} * batchCountOf(plan);
    }
    for (const auto& [model, count] : runs) {
        if (const std::string cost = costOfRuns(model->describe(), count, lab.jobs);
            !cost.empty()) {
            inform(fmt::format("{} of the {}, {}", counted(count, "run"), model->describe().name,
                               cost));
        }
    }
}

ExitCode check(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const std::string outPath = arguments.value(option::out).value_or("");
    const std::optional<std::string> reportPath = reportPathOf(arguments);
    const std::optional<std::string> junitPath = pathToWrite(arguments, junitFile);
    const auto [request, preset] = goalRequestOf(arguments);
    warnOfOverrides(request);
    announceCost(request, labOf(arguments));
    const GoalCheck result = checkGoals(labOf(arguments), request, preset);
    if (isShard(arguments)) {
        return Done;
    }
    std::ranges::for_each(result.warnings, warn);
    const GoalsSource source = sourceOf(arguments, request);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeGoalCheckJson(result, sink); });
    } else if (extensionOf(outPath) == "xml" && !arguments.value(option::format)) {
        output.write(junitXml(result));
    } else {
        output.write(
            goalsReport(result, output.format() == Format::Document ? source : GoalsSource()));
    }
    if (junitPath) {
        writeFile({*junitPath}, junitXml(result));
    }
    if (reportPath) {
        saveReport(goalsReport(result, source), *reportPath);
    }
    return allMet(result.verdicts) ? Done : Missed;
}

TuneRequest tuneRequestOf(const Arguments& arguments)
{
    const auto [goals, named] = goalRequestOf(arguments);
    TuneRequest request{.goals = goals};
    const KnobValues base = overlaid(named.knobs, goals.overrides);
    const Model& model = *request.goals.model;
    const Registry& registry = *model.describe().registry;
    warnOfOverrides(request.goals);
    request.ranges = within(vary, [&] {
        return parseVariedKnobs(registry, arguments.values(vary), base, Matches::EachAlone);
    });
    if (request.ranges.empty()) {
        throw InputError("--vary is needed. Name each knob that may move, such as --vary "
                         "ID=FROM:TO. \"soundcheck rank\" lists the ones "
                         "that matter.");
    }
    request.tries = countOf(arguments, tries, fewestTries, mostTries);
    // What --set gives becomes part of the preset, so that the saved one meets the goals alone.
    request.preset = copyOf(named, named.name, model.game());
    request.preset.knobs =
        registry.withoutDefaults(overlaid(named.knobs, std::exchange(request.goals.overrides, {})));
    return request;
}

ExitCode tunePreset(const Arguments& arguments)
{
    Arguments printed = arguments;
    printed.options.erase(option::out.name);
    const Output output(printed);
    const bool savesPreset = !namesReport(arguments.value(option::out).value_or(""));
    const std::optional<std::string> outPath =
        pathToWrite(arguments, option::out, savesPreset ? FileKind::Preset : FileKind::Results);
    if (outPath && savesPreset) {
        checkPresetName(*outPath);
    }
    const std::optional<std::string> reportPath = reportPathOf(arguments);
    const TuneRequest request = tuneRequestOf(arguments);
    if (outPath && savesPreset) {
        earlierOutput(*outPath, "Tuned from ", gameOf(arguments));
    }

    if (const std::string cost = costOfTuning(request, labOf(arguments).jobs); !cost.empty()) {
        inform(cost);
    }
    const Tuning tuning = tune(labOf(arguments), request);
    std::ranges::for_each(tuning.warnings, warn);
    const Report full = tuningReport(request, tuning, sourceOf(arguments, request.goals));
    if (outPath && !savesPreset) {
        saveReport(full, *outPath);
    } else if (outPath) {
        savePreset(tuning.answers.front().preset, *outPath, gameOf(arguments));
    }
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeTuningJson(tuning, sink); });
    } else {
        output.write(tuningReport(request, tuning));
    }
    if (reportPath) {
        saveReport(full, *reportPath);
    }
    return tuning.succeeded() ? Done : Missed;
}

} // namespace

CommandInfo checkCommand()
{
    return asBatch({"check",
                    "Says whether a preset meets its goals, and exits with 1 unless all are met.",
                    {"GOALS [PRESET]", 1, 2},
                    {option::model, option::external, option::set, option::seeds, option::seed,
                     option::firstSeed, option::measure, player, option::jobs, option::format,
                     checkOut, junitFile, reportFile},
                    "soundcheck check chapter current --junit goals.xml --report goals.md",
                    check},
                   Sharing::EveryRound, {junitFile, reportFile});
}

CommandInfo tuneCommand()
{
    return asBatch(
        {"tune",
         "Searches for the smallest change that meets the goals.",
         {"GOALS [PRESET]", 1, 2},
         {vary, option::model, option::external, option::set, option::seeds, option::firstSeed,
          option::measure, player, tries, option::jobs, printedFormat, tuneOut, reportFile},
         "soundcheck tune goals.json --vary party.interval=200:450 --out tuned.json",
         tunePreset},
        Sharing::FirstRound, {reportFile});
}

} // namespace soundcheck
