#include "app/commands/batch_command.h"
#include "app/commands/confirm_option.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "app/commands/workspace_operand.h"
#include "app/session/results.h"
#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_file.h"
#include "model/files/workspace/workspace_file.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/batch_cache.h"
#include "model/lab/surveys/ripening.h"
#include "model/report/comparison_report.h"
#include "model/report/comparison_sheets.h"
#include "model/report/experiments/experiment_parts.h"
#include "model/report/questions/selection_report.h"
#include "views/report/report_writer.h"

#include <algorithm>

namespace soundcheck {
namespace {

const OptionInfo notesOption{"--notes", "TEXT", "The designer's notes, for the report."};
const OptionInfo gapFromOption{
    "--gap-from", "PLAYER",
    "Whom skill gaps are measured from. The default is the model's first player."};

const OptionInfo picturesOption{"--pictures", "",
                                "Saves a Markdown report's charts and maps beside it."};

std::vector<OptionInfo> scenarioOptionsAnd(const std::vector<OptionInfo>& others)
{
    std::vector<OptionInfo> options{
        option::model,     option::external,  option::set,     option::seeds, option::seed,
        option::firstSeed, option::precision, option::players, gapFromOption, option::branch,
        option::measure,   option::metric,    option::where,   option::jobs};
    options.insert(options.end(), others.begin(), others.end());
    return options;
}

/// How many presets a command takes. One operand may be a sheet of several.
enum class Presets { One, OneOrMore, TwoOrMore };

Comparison compareAsAsked(const Arguments& arguments, Presets wanted, bool withDetail)
{
    Question request =
        questionOf(arguments, wanted == Presets::One ? Sheets::OneColumn : Sheets::AllColumns);
    if (wanted == Presets::TwoOrMore && request.presets.size() < 2) {
        throw InputError("compare needs more. Write it as \"soundcheck compare BASELINE "
                         "CANDIDATE...\", or name a sheet with several presets.");
    }

    checkConfirmable(arguments, request);
    const ModelDescription& model = request.model->describe();
    if (const std::optional<std::string> metric = arguments.value(option::metric)) {
        request.scenario.metric =
            model.metrics[within(option::metric, [&] { return model.metricIndex(*metric); })].id;
    }
    if (const std::optional<std::string> base = arguments.value(gapFromOption)) {
        request.scenario.gapBase = within(gapFromOption, [&] { return model.player(*base).id; });
    }
    const bool addsSeeds = ripens(arguments) && model.confirms && request.presets.size() > 1 &&
                           !arguments.value(option::seeds) && !arguments.value(option::seed) &&
                           !request.scenario.precision && !arguments.value(option::where);
    announceRuns(arguments, planComparison(request), addsSeeds);
    Comparison comparison = addsSeeds ? compareUntilDecided(labOf(arguments), request, withDetail)
                                      : compare(labOf(arguments), request, {withDetail});
    std::ranges::for_each(comparison.warnings, warn);
    return comparison;
}

/// Those of --goals, which are read before any run so that a mistake costs no time.
std::vector<Goal> goalsOf(const Arguments& arguments)
{
    const std::optional<std::string> name = arguments.value(option::goals);
    if (name && arguments.value(option::where)) {
        throw InputError("--goals and --where do not go together: filtered runs get no verdict. "
                         "Drop one of them.");
    }
    const Model& model = modelOf(arguments);
    std::vector<Goal> goals =
        name ? within(option::goals,
                      [&] { return loadGoals(*name, model, arguments.inputs->reader()); })
             : std::vector<Goal>();
    // As in `check`, a lone player is that of the goals which name none.
    const std::string player = arguments.value(option::players).value_or("");
    for (Goal& goal : goals) {
        if (goal.runs.player.empty() && player.find(',') == std::string::npos) {
            goal.runs.player = player;
        }
    }
    return goals;
}

std::optional<Scorecard> scoreAsAsked(const Arguments& arguments, const std::vector<Goal>& goals,
                                      const Comparison& comparison,
                                      const std::optional<Confirmation>& confirmation)
{
    if (goals.empty()) {
        return std::nullopt;
    }
    Lab lab = labOf(arguments);
    lab.cache = makeBatchCache();
    remember(comparison, *lab.cache);
    for (const ComparisonPtr& look : confirmation ? confirmation->looks : Looks()) {
        remember(*look, *lab.cache);
    }
    return scorecardOf(lab, comparison, confirmation ? &*confirmation : nullptr,
                       {.goals = goals, .choosesModels = choosesModel(arguments)});
}

Selection selectAsAsked(const Arguments& arguments, Presets wanted)
{
    refuseConfirming(arguments, "a description of filtered runs");
    // A game that cannot play a run twice must keep what the filter reads.
    const bool withDetail = !modelOf(arguments).describe().deterministic;
    const auto whole =
        std::make_shared<const Comparison>(compareAsAsked(arguments, wanted, withDetail));
    return selectRuns({.jobs = labOf(arguments).jobs, .onProgress = showProgress},
                      gameOf(arguments).model(whole->model.id), whole,
                      *arguments.value(option::where));
}

void printSelection(const Selection& selection, const Output& output)
{
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeSelectionJson(selection, sink); });
    } else if (output.format() == Format::Csv) {
        output.stream([&](const TextSink& sink) { writeRunsCsv(selection.part, sink); });
    } else {
        output.write(withoutSmallPrint(selectionReport(selection, false)));
    }
}

/// Sees to a comparison that is bound for the window: as a shard's part, in a workspace or at once.
/// Its runs keep their series, which the charts need. Returns false for any other.
bool compareForWindow(const Arguments& arguments, Presets wanted)
{
    if (isShard(arguments)) {
        const Output unused(arguments); // A mistake in --format should not wait for the merge.
        goalsOf(arguments); // The parts carry the file, and the merge plays whatever else it needs.
        confirmAsAsked(arguments, compareAsAsked(arguments, wanted, true));
    } else if (arguments.batch->takeComparison) {
        arguments.batch->takeComparison(compareAsAsked(arguments, wanted, true));
    } else if (extensionOf(arguments.value(option::out).value_or("")) == workspaceExtension) {
        const std::string path = requiredPath(arguments, "results.soundcheck", FileKind::Workspace);
        within(option::out, [&] { refuseReplacingWork(path); });
        refuseConfirming(arguments, "a workspace");
        if (arguments.value(option::where)) {
            throw InputError("--where: a workspace holds every run. Filter them in the window.");
        }
        gameOf(arguments, Charts::Needed);
        const std::vector<Goal> goals = goalsOf(arguments);
        Workspace workspace = workspaceOf(compareAsAsked(arguments, wanted, true));
        workspace.setup.goals = goals;
        workspace.setup.isModelByHand = arguments.value(option::model).has_value();
        saveWorkspace(workspace, path);
        clearProgress();
    } else {
        return false;
    }
    return true;
}

ExitCode printComparison(const Arguments& arguments, Presets wanted)
{
    if (compareForWindow(arguments, wanted)) {
        return Done;
    }
    const Output output(arguments);
    const std::vector<Goal> goals = goalsOf(arguments);
    if (arguments.value(option::where)) {
        printSelection(selectAsAsked(arguments, wanted), output);
        return Done;
    }
    if (output.format() == Format::Csv) {
        refuseConfirming(arguments, "a CSV of runs");
    }
    const Comparison comparison = compareAsAsked(arguments, wanted, false);
    const std::optional<Confirmation> confirmation =
        output.format() == Format::Csv ? std::nullopt : confirmAsAsked(arguments, comparison);
    const std::optional<Scorecard> card =
        output.format() == Format::Csv ? std::nullopt
                                       : scoreAsAsked(arguments, goals, comparison, confirmation);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) {
            writeComparisonJson(comparison, sink, confirmation, card ? &*card : nullptr);
        });
    } else if (output.format() == Format::Csv) {
        output.stream([&](const TextSink& sink) { writeRunsCsv(comparison, sink); });
    } else {
        output.write(briefReport(comparison, confirmation, card));
    }
    return Done;
}

ExitCode exportReport(const Arguments& arguments)
{
    constexpr Presets wanted = Presets::OneOrMore;
    const bool isOfWorkspace = namesWorkspace(arguments);
    if (!isOfWorkspace) {
        gameOf(arguments, Charts::Needed);
        if (compareForWindow(arguments, wanted)) {
            return Done;
        }
    }
    const std::string path = requiredPath(arguments, "report.html");
    const ReportFormatInfo format = within(option::out, [&] { return checkReportPath(path); });
    const bool withPictures = arguments.value(picturesOption).has_value();
    if (isOfWorkspace) {
        saveReport(reportOfWorkspace(arguments, format.hasSheets), path, withPictures);
        return Done;
    }
    const std::vector<Goal> goals = goalsOf(arguments);
    if (arguments.value(option::where)) {
        saveReport(selectionReport(selectAsAsked(arguments, wanted), format.hasSheets), path,
                   withPictures);
        return Done;
    }
    const Comparison comparison = compareAsAsked(arguments, wanted, true);
    const bool isRunsAlone = extensionOf(path) == "csv";
    ReportOptions options{.notes = arguments.value(notesOption).value_or(""),
                          .withSheets = format.hasSheets,
                          .confirmation =
                              isRunsAlone ? std::nullopt : confirmAsAsked(arguments, comparison),
                          .goalsText = goals.empty() ? "" : goalsText(goals)};
    options.scorecard = scoreAsAsked(arguments, goals, comparison, options.confirmation);
    saveReport(comparisonReport(gameOf(arguments).model(comparison.model.id), comparison, options),
               path, withPictures);
    return Done;
}

} // namespace

CommandInfo runCommand()
{
    return {"run",
            "Runs one preset, by default current, over many seeds.",
            {"[PRESET]", 0, 1},
            scenarioOptionsAnd({option::format, option::out}),
            "soundcheck run v211 --set party.interval=60 --seeds 400",
            [](const Arguments& arguments) { return printComparison(arguments, Presets::One); }};
}

CommandInfo compareCommand()
{
    return {
        "compare",
        "Compares presets on paired seeds, with verdicts.",
        {"BASELINE CANDIDATE...", 1, OperandsInfo::anyNumber},
        scenarioOptionsAnd(
            {option::goals, option::confirm, option::confirmSeeds, option::format, option::out}),
        "soundcheck compare v129 v211 --players idle,good",
        [](const Arguments& arguments) { return printComparison(arguments, Presets::TwoOrMore); }};
}

CommandInfo reportCommand()
{
    const OptionInfo out{option::out.name, "FILE", "The report: .html, .pdf, .md, .xlsx or .csv."};
    return {"report",
            "Writes a comparison, or a workspace, as a report.",
            {"PRESET... --out FILE", 1, OperandsInfo::anyNumber},
            scenarioOptionsAnd({option::goals, option::confirm, option::confirmSeeds, notesOption,
                                picturesOption, out}),
            "soundcheck report current attrition --players idle,good --out attrition.html",
            exportReport};
}

} // namespace soundcheck
