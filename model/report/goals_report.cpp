#include "model/report/goals_report.h"

#include "model/base/text.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/wording.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// The chart stops here, so that a goal met ten times over does not squash the close ones.
constexpr double widestRoom = 150;

/// A figure's distance inside the nearer bound, as a percentage of that bound.
ChartPoint roomOf(const GoalVerdict& verdict, double row)
{
    const Goal& goal = verdict.plan.goal;
    const Estimate& estimate = verdict.estimate;
    const bool fromMin =
        !goal.max || (goal.min && estimate.value - *goal.min < *goal.max - estimate.value);
    const double bound = fromMin ? *goal.min : *goal.max;
    const double scale = std::abs(bound != 0 ? bound : estimate.value != 0 ? estimate.value : 1);
    const auto room = [&](double value) {
        return std::clamp(100 * (fromMin ? value - bound : bound - value) / scale, -widestRoom,
                          widestRoom);
    };
    return {.x = room(estimate.value),
            .y = row,
            .low = room(fromMin ? estimate.low : estimate.high),
            .high = room(fromMin ? estimate.high : estimate.low),
            .note =
                fmt::format("{}, and should be {}", figureText(verdict), boundsText(verdict.plan))};
}

Cell numberCell(std::optional<double> value)
{
    return value && std::isfinite(*value) ? Cell(exactNumber(*value), *value) : Cell();
}

Table verdictSheet(const GoalCheck& check)
{
    Table sheet{"Goals",
                {"preset", "goal", "status", "value", "low", "high", "min", "max", "model", "seeds",
                 "capped", "measure", "note"}};
    for (const GoalVerdict& verdict : check.verdicts) {
        const PlannedGoal& plan = verdict.plan;
        sheet.rows.push_back(
            {check.preset.name, plan.goal.name, std::string(nameOf(verdict.status)),
             numberCell(verdict.estimate.value), numberCell(verdict.estimate.low),
             numberCell(verdict.estimate.high), numberCell(plan.goal.min),
             numberCell(plan.goal.max), plan.model->describe().id, numberCell(plan.seeds.size()),
             numberCell(verdict.capped), measureText(plan), verdict.note});
    }
    return sheet;
}

std::string headlineOf(const GoalCheck& check)
{
    const auto count = std::ssize(check.verdicts);
    if (allMet(check.verdicts)) {
        return fmt::format("{} meets {}.", check.preset.name,
                           count == 1 ? "its goal" : fmt::format("all {} goals", count));
    }
    return fmt::format("{}: {}.", check.preset.name, tallyText(check.verdicts));
}

Bullets measuresOf(const GoalCheck& check)
{
    Bullets bullets;
    for (const GoalVerdict& verdict : check.verdicts) {
        const PlannedGoal& plan = verdict.plan;
        bullets.items.push_back(fmt::format(
            "{}: {}, on {} of the {}.{}", plan.goal.name, measureText(plan),
            plan.reference ? pairedSeeds(plan.model->describe(), plan.seeds.size())
                           : counted(plan.seeds.size(), "seed"),
            plan.model->describe().name,
            verdict.status == GoalStatus::Met && !verdict.note.empty() ? " " + verdict.note : ""));
    }
    for (const auto& [id, value] : check.scenario.overrides) {
        bullets.items.push_back(fmt::format("The scenario sets {} to {}.", id, valueText(value)));
    }
    bullets.items.insert(bullets.items.end(), check.warnings.begin(), check.warnings.end());
    return bullets;
}

} // namespace

Scenario scenarioOf(const GoalRequest& request)
{
    const ModelDescription& model = request.model->describe();
    return {.model = request.choosesModels ? "" : model.id,
            .seeds = request.seeds.value_or(SeedPlan{model.defaultSeeds}),
            .overrides = request.overrides};
}

GoalCheck checkGoals(const Lab& lab, const GoalRequest& request, const Preset& preset)
{
    const std::vector<PlannedGoal> plans = planGoals(request);
    std::vector<std::string> warnings = preset.warnings;
    std::ranges::move(goalWarnings(plans, preset.knobs), std::back_inserter(warnings));
    return {preset, scenarioOf(request), judgeGoals(lab, plans, preset.knobs), std::move(warnings)};
}

int colourOf(GoalStatus status)
{
    if (status == GoalStatus::Unclear) {
        return neutralColour;
    }
    return status == GoalStatus::Met ? friendlyColour : enemyColour;
}

Table verdictTable(const std::vector<GoalVerdict>& verdicts)
{
    Table table{"", {"Verdict", "Goal", "Should be", "Figure", "95% interval"}};
    for (const GoalVerdict& verdict : verdicts) {
        table.rows.push_back(
            {std::string(nameOf(verdict.status)), verdict.plan.goal.name, boundsText(verdict.plan),
             Cell(figureText(verdict), verdict.estimate.value), limitsText(verdict)});
    }
    return table;
}

Chart roomChart(const std::vector<GoalVerdict>& verdicts)
{
    Chart chart{
        "Room to spare, with 95% intervals", {"Inside the nearer bound", "% of it"}, {"Goal"}};
    const double lastRow = static_cast<double>(verdicts.size()) - 0.5;
    chart.series.push_back({.name = "the bound",
                            .dash = Dash::Dashed,
                            .faint = true,
                            .points = {{0, -0.5}, {0, lastRow}}});
    for (const GoalStatus status : {GoalStatus::Met, GoalStatus::Missed, GoalStatus::Unclear}) {
        ChartSeries series{std::string(nameOf(status)), Mark::Markers, colourOf(status)};
        for (std::size_t row = 0; row < verdicts.size(); ++row) {
            if (verdicts[row].status == status && !std::isnan(verdicts[row].estimate.value)) {
                series.points.push_back(roomOf(verdicts[row], static_cast<double>(row)));
            }
        }
        if (!series.points.empty()) {
            chart.series.push_back(std::move(series));
        }
    }
    for (const GoalVerdict& verdict : verdicts) {
        chart.y.categories.push_back(verdict.plan.goal.name);
    }
    return chart;
}

Section goalsCommandSection(const std::string& verb, const std::vector<std::string>& options,
                            const GoalCheck& check, const GoalsSource& source)
{
    if (source.goalsText.empty()) {
        return {};
    }
    std::vector<std::string> words{verb + " reproduced-goals.json"};
    words.insert(words.end(), options.begin(), options.end());
    const ModelDescription& model = check.verdicts.front().plan.model->describe();
    Scenario scenario = check.scenario;
    scenario.external = source.external;
    std::string script = commandScript(join(words, " \\\n  "), model, {check.preset}, scenario);
    // Goals on several models may each have run their own model's number of seeds.
    const auto ranOtherSeeds = [&](const GoalVerdict& verdict) {
        return verdict.plan.seeds != scenario.seeds;
    };
    if (std::ranges::any_of(check.verdicts, ranOtherSeeds)) {
        const std::string seeds = fmt::format(" --seeds {}", scenario.seeds.count);
        script.erase(std::min(script.rfind(seeds), script.size()), seeds.size());
    }
    return {"To run it again",
            {Command{forAnySystem(fmt::format("cat > reproduced-goals.json <<'END'\n{}END\n{}",
                                              source.goalsText, script))}}};
}

Report goalsReport(const GoalCheck& check, const GoalsSource& source)
{
    Report report{"Goals for " + check.preset.name};
    report.findings.push_back(headlineOf(check) +
                              "\nA goal is met when its whole 95% interval is inside its bounds, "
                              "and missed when it is wholly outside.");
    for (const GoalVerdict& verdict : check.verdicts) {
        if (verdict.status != GoalStatus::Met) {
            report.findings.push_back(fmt::format("{}: {}\n{}", capitalised(nameOf(verdict.status)),
                                                  verdict.plan.goal.name,
                                                  verdictSentence(verdict)));
        }
    }
    report.sections = {{"Verdicts", {verdictTable(check.verdicts), roomChart(check.verdicts)}},
                       {"What was measured", {measuresOf(check)}},
                       goalsCommandSection("check", {}, check, source)};
    report.sheets = {verdictSheet(check)};
    return report;
}

} // namespace soundcheck
