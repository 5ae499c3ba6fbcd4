#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/games/coven_rush/commands/coven_rush_commands.h"
#include "model/files/output/history_output.h"
#include "model/files/presets/goals_file.h"
#include "model/games/coven_rush/files/git_history.h"
#include "model/report/history_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const OptionInfo rangeOption{"--range", "COMMITS",
                             "As git spells it, such as main or v1.0..HEAD. The default is HEAD."};
const OptionInfo metricOption{"--metric", "ID",
                              "What the curve shows. The default is the headline."};
const OptionInfo goalsOption{"--goals", "GOALS",
                             "Finds the commit that first broke each of these goals."};

ExitCode printHistory(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const Model& model = modelOf(arguments);
    const Scenario scenario = scenarioOf(arguments, model);
    const std::optional<std::string> metricId = arguments.value(metricOption);
    const int metric =
        metricId ? within(metricOption, [&] { return model.describe().metricIndex(*metricId); })
                 : 0;
    GoalRequest goals{&model, {}, scenario.overrides, seedsOf(arguments)};
    if (const std::optional<std::string> name = arguments.value(goalsOption)) {
        goals.goals = loadGoals(*name, model, arguments.inputs->reader());
    }
    HistorySource source{"."};
    if (!arguments.operands.empty()) {
        source = {arguments.operands.front(),
                  {arguments.operands.begin() + 1, arguments.operands.end()}};
    }
    source.range = arguments.value(rangeOption).value_or(source.range);

    Lab lab = labOf(arguments);
    lab.cache = makeBatchCache(); // A goal often needs the very runs that the curve has.
    HistoryCurve curve = measureHistory(lab, readHistory(source, *model.describe().registry),
                                        {&model, {}, scenario});
    if (!goals.goals.empty()) {
        curve.goals = traceGoals(lab, curve, goals);
    }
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
            {rangeOption, metricOption, goalsOption, option::model, option::set, option::seeds,
             option::players, option::jobs, option::format, option::out},
            "soundcheck history ../game config/tuning.json --players idle,good --goals goals.json",
            printHistory};
}

} // namespace soundcheck
