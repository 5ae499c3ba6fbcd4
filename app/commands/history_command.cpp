#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/files/output/history_output.h"
#include "model/files/presets/goals_file.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/surveys/commit_survey.h"
#include "model/report/history_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const OptionInfo rangeOption{"--range", "COMMITS",
                             "As git spells it, such as main or v1.0..HEAD. The default is HEAD."};
const OptionInfo curveMetricOption{"--metric", "ID",
                                   "What the curve shows. The default is the headline."};
const OptionInfo tracedGoalsOption{"--goals", "GOALS",
                                   "Finds the commit that first broke each of these goals."};

const OptionInfo commitsOption{
    "--commits", "N",
    "With --external: how many commits to sample before bisecting. The default is 16, or 6 for a "
    "slow game."};

HistorySource historySourceOf(const Arguments& arguments, const GitVersions& git)
{
    constexpr int mostCommits = 100'000;
    HistorySource source{git.folder.empty() ? "." : git.folder};
    if (!arguments.operands.empty()) {
        source = {arguments.operands.front(),
                  {arguments.operands.begin() + 1, arguments.operands.end()}};
    }
    source.range = arguments.value(rangeOption).value_or(source.range);
    source.sampleSize = countOf(arguments, commitsOption, 2, mostCommits).value_or(0);
    if (source.sampleSize > 0 && !git.checkOut) {
        throw InputError("--commits goes with --external. Without that every commit is played, so "
                         "narrow them with --range.");
    }
    return source;
}

void announceSample(const HistorySource& source, const Question& question, int jobs)
{
    const ModelDescription& model = question.model->describe();
    const auto commits =
        std::min<std::int64_t>(sampleSizeOf(source, model),
                               model.game->ability<GitVersions>()->read(source, {}).commitsRead);
    const std::int64_t runs = commits * question.scenario.seeds.size() *
                              std::max<std::int64_t>(1, std::ssize(question.scenario.players));
    if (const std::string cost = costOfRuns(model, runs, jobs); !cost.empty()) {
        inform(fmt::format("{} of {}, {}, before any build or bisecting", counted(runs, "run"),
                           counted(commits, "commit"), cost));
    }
}

ExitCode printHistory(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const std::optional<std::string> goalsName = arguments.value(tracedGoalsOption);
    const Model& model = goalsName ? modelForGoals(arguments, *goalsName) : modelOf(arguments);
    const auto* git = model.game().ability<GitVersions>();
    if (git == nullptr) {
        throw InputError("The game's folder is in no git repository, so it has no history. Check "
                         "the manifest's \"root\", or commit the game.");
    }
    const Scenario scenario =
        scenarioOf(arguments, model, overridesOf(arguments, *model.describe().registry));
    const std::optional<std::string> metricId = arguments.value(curveMetricOption);
    const int metric = metricId ? within(curveMetricOption,
                                         [&] { return model.describe().metricIndex(*metricId); })
                                : 0;
    GoalRequest goals{&model, {}, scenario.overrides, seedsOf(arguments)};
    if (goalsName) {
        goals.goals = loadGoals(*goalsName, model, arguments.inputs->reader());
    }
    const HistorySource source = historySourceOf(arguments, *git);
    if (git->checkOut) {
        announceSample(source, {&model, {}, scenario}, labOf(arguments).jobs);
    }

    Lab lab = labOf(arguments);
    lab.cache = makeBatchCache(); // A goal often needs the very runs that the curve has.
    const HistoryCurve curve = surveyHistory(lab, source, {&model, {}, scenario}, goals);
    if (output.format() == Format::Json) {
        output.write(
            historyJson(curve, metric).dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    } else {
        output.write(historyReport(curve, metric));
    }
    if (!curve.goals.empty() && curve.history.endsInGap()) {
        const Commit& newest = curve.history.commits.back();
        throw InputError(fmt::format("The goals cannot be judged at the newest commit, {}. {}",
                                     newest.title(), newest.problem));
    }
    const auto isMissed = [](const GoalHistory& goal) {
        return goal.newest.status == GoalStatus::Missed;
    };
    return std::ranges::any_of(curve.goals, isMissed) ? Missed : Done;
}

} // namespace

CommandInfo historyCommand()
{
    return {"history",
            "Runs each commit that changed the game's rules, and finds what broke a goal.",
            {"[REPOSITORY [FILE...]]", 0, OperandsInfo::anyNumber},
            {rangeOption, metricOption, tracedGoalsOption, commitsOption, option::model,
             option::external, option::set, option::seeds, option::firstSeed, option::measure,
             option::players, option::jobs, option::format, option::out},
            "soundcheck history ../game config/tuning.json --players idle,good --goals goals.json",
            printHistory};
}

} // namespace soundcheck
