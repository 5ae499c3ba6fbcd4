#include "model/report/tuning_report.h"

#include "model/base/text.h"
#include "model/lab/goals/goal_text.h"
#include "model/report/cells.h"
#include "model/report/column_names.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr std::size_t mostGoalCharts = 6;

std::string settingText(const Tuning& tuning, const KnobValues& changes)
{
    const KnobValues& before = tuning.start.knobs;
    return changes.empty()
               ? "no change"
               : listInWords(tuning.registry->describeChanges(before, overlaid(before, changes)));
}

std::string answerName(const Tuning& tuning, std::size_t index)
{
    const bool isAnswer = tuning.succeeded() || tuning.outcome == TuneOutcome::Searching;
    return isAnswer ? fmt::format("Answer {}", index + 1) : "Nearest";
}

std::string goalNames(const Tuning& tuning, const std::vector<int>& goals)
{
    std::vector<std::string> names(goals.size());
    std::ranges::transform(goals, names.begin(), [&](int goal) {
        return fmt::format("“{}”", tuning.before[goal].plan.goal.name);
    });
    return listInWords(names);
}

/// The lowest and highest figures that any trial gave the goal.
std::string spanText(const Tuning& tuning, int goal)
{
    GoalVerdict least = tuning.before[goal];
    GoalVerdict most = least;
    for (const Trial& trial : tuning.trials) {
        if (trial.readings.empty() || std::isnan(trial.readings[goal].estimate.value)) {
            continue;
        }
        const Estimate& estimate = trial.readings[goal].estimate;
        least.estimate = estimate.value >= least.estimate.value ? least.estimate : estimate;
        most.estimate = estimate.value <= most.estimate.value ? most.estimate : estimate;
    }
    if (std::isnan(least.estimate.value)) {
        return "No setting gave it a figure.";
    }
    return fmt::format("It should be {}, and the settings tried gave from {} to {}.",
                       boundsText(least.plan), figureText(least), figureText(most));
}

std::string confirmationText(const TuneAnswer& answer)
{
    const GoalVerdict& first = answer.verdicts.front();
    return fmt::format("Confirmed on {} that the search never saw, with the {}.",
                       counted(first.plan.seeds.count, "seed"), first.plan.model->describe().name);
}

std::vector<std::string> successFindings(const Tuning& tuning)
{
    const TuneAnswer& best = tuning.answers.front();
    const std::string goals = tuning.before.size() == 1 ? "the goal" : "every goal";
    std::string smallPrint = confirmationText(best);
    if (best.searchSeeds > tuning.usualSeeds) {
        smallPrint +=
            fmt::format(" The bounds are tight, so on fewer than {} a goal may read as unclear.",
                        counted(best.searchSeeds, "seed"));
    }
    if (tuning.outcome == TuneOutcome::AlreadyMet) {
        return {fmt::format("{} already meets {}, so nothing needs to change.\n{}",
                            tuning.start.name, goals, smallPrint)};
    }
    std::vector<std::string> findings{fmt::format(
        "To meet {}, change {}.\nIt is the smallest change found with room to spare. {}", goals,
        answerText(tuning, best), smallPrint)};
    for (std::size_t index = 1; index < tuning.answers.size(); ++index) {
        findings.push_back(fmt::format("Or change {}.\n{}",
                                       answerText(tuning, tuning.answers[index]),
                                       confirmationText(tuning.answers[index])));
    }
    return findings;
}

/// The goals that bound the same figure as this one, with no overlap.
std::vector<int> contradicting(const Tuning& tuning, int goal)
{
    const auto figureOf = [](const Goal& one) {
        return std::tie(one.model, one.of, one.runs, one.over, one.minus);
    };
    const auto liesAbove = [](const Goal& a, const Goal& b) {
        return a.min && b.max && *a.min > *b.max;
    };
    const Goal& own = tuning.before[goal].plan.goal;
    std::vector<int> others;
    for (int index = 0; index < std::ssize(tuning.before); ++index) {
        const Goal& other = tuning.before[index].plan.goal;
        if (figureOf(own) == figureOf(other) && (liesAbove(own, other) || liesAbove(other, own))) {
            others.push_back(index);
        }
    }
    return others;
}

/// Whether any trial's figure was inside the goal's bounds, though its interval was not.
bool wasGrazed(const Tuning& tuning, int goal)
{
    const Goal& own = tuning.before[goal].plan.goal;
    return std::ranges::any_of(tuning.trials, [&](const Trial& trial) {
        const double figure =
            trial.readings.empty() ? missing : trial.readings[goal].estimate.value;
        return figure >= own.min.value_or(-HUGE_VAL) && figure <= own.max.value_or(HUGE_VAL);
    });
}

std::string outOfReachFinding(const Tuning& tuning, int goal)
{
    const std::vector<int> others = contradicting(tuning, goal);
    if (others.empty()) {
        return fmt::format("{} {}.\n{} Widen a range, add a knob or loosen the goal.",
                           goalNames(tuning, {goal}),
                           wasGrazed(tuning, goal)
                               ? "is at the edge of these knobs' reach, and cannot be confirmed"
                               : "is out of reach of these knobs",
                           spanText(tuning, goal));
    }
    return fmt::format("{} is out of reach of these knobs, and conflicts with {}.\n{} Their bounds "
                       "do not overlap, so no knob can meet them together. Loosen one.",
                       goalNames(tuning, {goal}), goalNames(tuning, others),
                       spanText(tuning, goal));
}

std::vector<std::string> failureFindings(const Tuning& tuning)
{
    std::vector<std::string> findings;
    findings.reserve(tuning.outOfReach.size() + 2);
    for (const int goal : tuning.outOfReach) {
        findings.push_back(outOfReachFinding(tuning, goal));
    }
    if (!tuning.conflict.empty()) {
        findings.push_back(fmt::format(
            "{} conflict.\nEach can be met, but no setting that was tried meets them together. "
            "Loosen one, or add a knob that moves one without the rest.",
            goalNames(tuning, tuning.conflict)));
    }
    if (findings.empty()) {
        findings.emplace_back(
            "No setting could be confirmed.\nThe figures can be brought inside their bounds, but "
            "not their whole intervals. Widen the bounds, or start with more seeds.");
    }
    const TuneAnswer& nearest = tuning.answers.front();
    std::vector<std::string> shortOf;
    for (const GoalVerdict& verdict : nearest.verdicts) {
        if (verdict.status != GoalStatus::Met) {
            shortOf.push_back(verdictSentence(verdict));
        }
    }
    findings.push_back(fmt::format("The nearest is {}: {}.\n{}", answerText(tuning, nearest),
                                   tallyText(nearest.verdicts), join(shortOf, " ")));
    return findings;
}

std::string searchingFinding(const Tuning& tuning)
{
    const auto rank = [](const Trial& trial) {
        return std::tuple(trial.readings.empty(), trial.readings.empty() ? 0 : trial.shortfall,
                          trial.size);
    };
    const Trial& best = *std::ranges::min_element(tuning.trials, {}, rank);
    return fmt::format(
        "Searching: {} tried.\n{}: {}.", counted(std::ssize(tuning.trials), "setting"),
        best.shortfall == 0 ? "Smallest change so far, not yet confirmed" : "Nearest so far",
        settingText(tuning, best.changes));
}

/// A column for the start and for each answer, with the knobs above the goals' figures.
Table answersTable(const Tuning& tuning)
{
    Table table{"", {"Knob or goal", "Allowed", tuning.start.name}};
    for (std::size_t index = 0; index < tuning.answers.size(); ++index) {
        table.columns.push_back(answerName(tuning, index));
    }
    for (const KnobRange& range : tuning.ranges) {
        const Knob& knob = tuning.registry->require(range.id);
        std::vector<Cell> row{knob.label,
                              range.isInterval() || range.step > 0
                                  ? fmt::format("{} to {}", range.from, range.to)
                                  : counted(std::ssize(range.values), "value"),
                              valueWithUnit(knob, valueOf(knob, tuning.start.knobs))};
        for (const TuneAnswer& answer : tuning.answers) {
            const auto moved = answer.changes.find(knob.id);
            row.emplace_back(moved == answer.changes.end() ? "same"
                                                           : valueWithUnit(knob, moved->second));
        }
        table.rows.push_back(std::move(row));
    }
    const auto cellOf = [](const GoalVerdict& verdict) {
        return Cell(verdict.status == GoalStatus::Met
                        ? figureText(verdict)
                        : fmt::format("{} ({})", figureText(verdict), nameOf(verdict.status)));
    };
    for (std::size_t goal = 0; goal < tuning.before.size(); ++goal) {
        const GoalVerdict& before = tuning.before[goal];
        std::vector<Cell> row{before.plan.goal.name, boundsText(before.plan), cellOf(before)};
        for (const TuneAnswer& answer : tuning.answers) {
            row.push_back(cellOf(answer.verdicts[goal]));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

/// The one slider that was moved, if that is all, so that a goal can be drawn against it.
const Knob* onlySlider(const Tuning& tuning)
{
    const Knob& first = tuning.registry->require(tuning.ranges.front().id);
    return tuning.ranges.size() == 1 && first.control == Control::Slider ? &first : nullptr;
}

std::string figureName(const PlannedGoal& plan)
{
    if (plan.reference) {
        return plan.goal.over ? "Ratio" : "Difference";
    }
    return plan.statistic.isShare() ? "Runs"
                                    : plan.model->describe().metrics[plan.subject.metric].label;
}

/// Starts the axis just under the lowest point. From zero, close bounds would run together.
void fitLowEnd(Chart& chart)
{
    std::vector<double> heights;
    for (const ChartSeries& series : chart.series) {
        std::ranges::transform(series.points, std::back_inserter(heights), &ChartPoint::y);
    }
    const double lowest = quantile(heights, 0);
    const double floor = lowest - (quantile(heights, 1) - lowest) / 10;
    if (floor > 0 && floor < lowest) {
        chart.y.min = floor;
    }
}

void addBounds(Chart& chart, const PlannedGoal& plan)
{
    double left = std::numeric_limits<double>::infinity();
    double right = -left;
    for (const ChartSeries& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            left = std::min(left, point.x);
            right = std::max(right, point.x);
        }
    }
    for (const std::optional<double>& bound : {plan.goal.min, plan.goal.max}) {
        if (bound && left <= right) {
            const double y = *bound * unitScale(plan);
            chart.series.push_back({.name = "bounds",
                                    .dash = Dash::Dashed,
                                    .faint = true,
                                    .inLegend = chart.series.back().mark != Mark::Line,
                                    .points = {{left, y}, {right, y}}});
        }
    }
}

/// Every setting's figure for one goal, with the bounds and the answers.
Chart goalChart(const Tuning& tuning, std::size_t goal)
{
    const PlannedGoal& plan = tuning.before[goal].plan;
    const Knob* slider = onlySlider(tuning);
    const auto pointAt = [&](const KnobValues& changes, double size, double value) {
        const KnobValues knobs = overlaid(tuning.start.knobs, changes);
        return ChartPoint{.x = slider ? std::get<double>(valueOf(*slider, knobs)) : 100 * size,
                          .y = value * unitScale(plan),
                          .note = settingText(tuning, changes)};
    };
    Chart chart{plan.goal.name,
                slider ? Axis{slider->label, slider->unit} : Axis{"Size of change", "% of a range"},
                {figureName(plan), unitOf(plan)},
                {{"tried", Mark::Dots}, {"meets every goal", Mark::Dots, friendlyColour}}};
    for (const Trial& trial : tuning.trials) {
        if (!trial.readings.empty() && !std::isnan(trial.readings[goal].estimate.value)) {
            chart.series[trial.shortfall == 0 ? 1 : 0].points.push_back(
                pointAt(trial.changes, trial.size, trial.readings[goal].estimate.value));
        }
    }
    for (std::size_t index = 0; index < tuning.answers.size(); ++index) {
        const TuneAnswer& answer = tuning.answers[index];
        const Estimate& estimate = answer.verdicts[goal].estimate;
        ChartPoint point = pointAt(answer.changes, answer.size, estimate.value);
        if (std::isfinite(estimate.low) && std::isfinite(estimate.high)) {
            point.low = estimate.low * unitScale(plan);
            point.high = estimate.high * unitScale(plan);
        }
        chart.series.push_back({.name = lowerCase(answerName(tuning, index)),
                                .mark = Mark::Markers,
                                .colour = static_cast<int>(index) + 1,
                                .points = {point}});
    }
    addBounds(chart, plan);
    fitLowEnd(chart);
    std::erase_if(chart.series, [](const ChartSeries& series) { return series.points.empty(); });
    return chart;
}

Section searchSection(const Tuning& tuning)
{
    Bullets steps{tuning.steps};
    if (tuning.outcome != TuneOutcome::Searching) {
        const auto failed = std::ranges::count_if(
            tuning.trials, [](const Trial& trial) { return trial.readings.empty(); });
        steps.items.push_back(fmt::format(
            "Tried {} in all.{}", counted(std::ssize(tuning.trials), "setting"),
            failed > 0 ? fmt::format(" {} could not be run, or had runs that failed.", failed)
                       : ""));
    }
    steps.items.insert(steps.items.end(), tuning.warnings.begin(), tuning.warnings.end());
    Section section{"The search"};
    for (std::size_t goal = 0; goal < std::min(tuning.before.size(), mostGoalCharts); ++goal) {
        section.blocks.emplace_back(goalChart(tuning, goal));
    }
    section.blocks.emplace_back(std::move(steps));
    return section;
}

/// A row for each setting: its knobs, then each goal's figure.
Table settingsSheet(const Tuning& tuning, std::string title, const std::vector<Trial>& trials)
{
    Table sheet{std::move(title), {"number", "met", "size"}};
    addColumnsApart(sheet.columns, idsOf(tuning.ranges), "knob.");
    for (const GoalVerdict& verdict : tuning.before) {
        addColumnsApart(sheet.columns, {verdict.plan.goal.name}, "goal.");
    }
    const auto cellOf = [](double value) {
        return Cell(std::isnan(value) ? "" : exactNumber(value), value);
    };
    for (const Trial& trial : trials) {
        std::vector<Cell> row{cellOf(static_cast<double>(sheet.rows.size() + 1)),
                              trial.shortfall == 0 ? "true" : "false", cellOf(tidied(trial.size))};
        const KnobValues knobs = overlaid(tuning.start.knobs, trial.changes);
        for (const KnobRange& range : tuning.ranges) {
            row.push_back(typedCell(tuning.registry->valueIn(knobs, range.id)));
        }
        for (const Reading& reading : trial.readings) {
            row.push_back(cellOf(reading.estimate.value));
        }
        sheet.rows.push_back(std::move(row));
    }
    return sheet;
}

std::vector<Trial> answersAsTrials(const Tuning& tuning)
{
    std::vector<Trial> trials;
    for (const TuneAnswer& answer : tuning.answers) {
        trials.push_back({answer.changes, answer.size, {}, tuning.succeeded() ? 0 : missing});
        for (const GoalVerdict& verdict : answer.verdicts) {
            trials.back().readings.push_back({verdict.estimate});
        }
    }
    return trials;
}

Section commandSection(const TuneRequest& request, const Tuning& tuning, const GoalsSource& source)
{
    std::vector<std::string> options(request.ranges.size());
    std::ranges::transform(request.ranges, options.begin(), [](const KnobRange& range) {
        return "--vary " + shellWord(rangeText(range));
    });
    if (request.tries) {
        options.push_back(fmt::format("--tries {}", *request.tries));
    }
    return goalsCommandSection("tune", options,
                               {tuning.start, scenarioOf(request.goals), tuning.before}, source);
}

} // namespace

std::string answerText(const Tuning& tuning, const TuneAnswer& answer)
{
    return settingText(tuning, answer.changes);
}

Report tuningReport(const TuneRequest& request, const Tuning& tuning, const GoalsSource& source)
{
    Report report{"Tuning the preset “" + tuning.start.name + "”"};
    if (tuning.outcome == TuneOutcome::Searching) {
        report.findings = {searchingFinding(tuning)};
        report.sections = {searchSection(tuning)};
        report.sheets = {settingsSheet(tuning, "Trials", tuning.trials)};
        return report;
    }
    report.findings = tuning.succeeded() ? successFindings(tuning) : failureFindings(tuning);
    Section fresh{"On fresh seeds"};
    for (std::size_t index = 0; index < tuning.answers.size(); ++index) {
        Table table = verdictTable(tuning.answers[index].verdicts);
        table.title = answerName(tuning, index);
        fresh.blocks.emplace_back(std::move(table));
    }
    report.sections = {{"Before and after", {answersTable(tuning)}},
                       searchSection(tuning),
                       std::move(fresh),
                       commandSection(request, tuning, source)};
    report.sheets = {settingsSheet(tuning, "Trials", tuning.trials),
                     settingsSheet(tuning, "Answers", answersAsTrials(tuning))};
    return report;
}

} // namespace soundcheck
