#include "model/report/history_report.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/finding.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/wording.h"
#include "model/report/chart_events.h"
#include "model/report/chart_parts.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace soundcheck {
namespace {

constexpr std::size_t mostChangesInNote = 10;
constexpr int noteWidth = 70;
constexpr std::size_t mostChangesInRow = 3;

bool isSampled(const RuleHistory& history)
{
    return std::ranges::any_of(history.commits, &Commit::passedOver);
}

/// "7 Oct" for "2026-10-07", or "Oct 2026" where the history is too long for days to matter.
std::string axisDate(const std::string& date, bool withYear)
{
    constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const std::vector<std::string> parts = split(date, '-');
    const double month = parts.size() == 3 ? parseNumber(parts[1]).value_or(0) : 0;
    if (month < 1 || month > months.size()) {
        return date;
    }
    const char* name = months.at(static_cast<std::size_t>(month) - 1);
    return withYear ? fmt::format("{} {}", name, parts[0])
                    : fmt::format("{} {}", parseNumber(parts[2]).value_or(0), name);
}

std::string changeList(const Versions& versions, int preset, std::size_t most,
                       std::string_view separator)
{
    if (!versions.predecessor(preset)) {
        return "The first version";
    }
    const std::vector<std::string> changes =
        cutShort(versions.changes(preset), most, "other knob", "and ");
    return changes.empty() ? "No knob changed" : join(changes, separator);
}

/// The designer's presets follow the last commit.
double placeOf(const HistoryCurve& curve, int preset)
{
    const int count = curve.versions->versionCount;
    return preset < count ? curve.commitOf[preset]
                          : static_cast<int>(curve.history.commits.size()) + preset - count;
}

std::vector<std::string> hoverNotes(const HistoryCurve& curve)
{
    const Versions& versions = *curve.versions;
    std::vector<std::string> notes;
    notes.reserve(versions.presets.size());
    for (int preset = 0; preset < std::ssize(versions.presets); ++preset) {
        notes.push_back(fmt::format("{}\n{}",
                                    preset < versions.versionCount ? curve.commit(preset).title()
                                                                   : "Against the newest commit:",
                                    changeList(versions, preset, mostChangesInNote, "\n")));
    }
    return notes;
}

void addPlayer(Chart& chart, const HistoryCurve& curve, int player, int metric,
               const std::vector<std::string>& notes)
{
    const Versions& versions = *curve.versions;
    const std::string& name = versions.players[player].id;
    ChartSeries line{.name = name, .dash = playerDash(player, versions.players.size())};
    ChartSeries rings{.name = name, .mark = Mark::Markers};
    chart.legend.push_back(line);
    for (int preset = 0; preset < std::ssize(versions.presets); ++preset) {
        ChartPoint point =
            pointFor(placeOf(curve, preset), versions.summary(player, preset, metric));
        point.note = notes[preset];
        point.tag = preset;
        if (preset >= versions.versionCount) {
            chart.series.push_back(
                {.name = name, .colour = versions.presets[preset].colour, .points = {point}});
            continue;
        }
        if (preset > 0) {
            const Difference step = curve.step(player, preset, metric);
            point.note += "\nStep: " + changeText(step);
            if (isClear(step)) {
                rings.points.push_back(
                    {.x = point.x, .y = point.y, .note = point.note, .tag = preset});
            }
            if (point.x > line.points.back().x + 1) {
                line.points.push_back({point.x - 1, missing});
            }
        }
        line.points.push_back(std::move(point));
    }
    chart.series.push_back(std::move(line));
    chart.series.push_back(std::move(rings));
}

/// A gap has no height of its own, so it lies at the foot of the chart.
void addGaps(Chart& chart, const HistoryCurve& curve)
{
    double foot = 0;
    for (const ChartSeries& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            foot = std::fmin(foot, point.y);
        }
    }
    ChartSeries gaps{"cannot be read", Mark::Line, enemyColour};
    for (int index = 0; index < std::ssize(curve.history.commits); ++index) {
        if (const Commit& commit = curve.history.commits[index]; !commit.problem.empty()) {
            const auto x = static_cast<double>(index);
            gaps.points.push_back(
                {.x = x,
                 .y = foot,
                 .note = fmt::format("{}\n{}", commit.title(),
                                     join(wrapped(commit.problem, noteWidth), "\n")),
                 .tag = eventTag});
            gaps.points.push_back({x, missing});
        }
    }
    if (!gaps.points.empty()) {
        chart.legend.push_back(colourKey(gaps.name, gaps.colour));
        chart.series.push_back(std::move(gaps));
    }
}

/// Colours the ring on the last player's curve.
void addBreaks(Chart& chart, const HistoryCurve& curve, int metric)
{
    std::map<int, std::vector<std::string>> goalsByVersion;
    for (const GoalHistory& goal : curve.goals) {
        if (goal.broke) {
            goalsByVersion[*goal.broke].push_back(goalHistoryText(curve, goal));
        }
    }
    if (goalsByVersion.empty()) {
        return;
    }
    const int player = static_cast<int>(curve.versions->players.size()) - 1;
    ChartSeries breaks{"broke a goal", Mark::Markers, enemyColour};
    chart.legend.push_back(breaks);
    for (const auto& [version, texts] : goalsByVersion) {
        breaks.points.push_back({.x = placeOf(curve, version),
                                 .y = curve.versions->summary(player, version, metric).mean,
                                 .note = join(texts, "\n"),
                                 .tag = version});
    }
    chart.series.push_back(std::move(breaks));
}

std::vector<int> clearSteps(const HistoryCurve& curve, int metric)
{
    std::vector<int> clear;
    for (int version = 1; version < curve.versions->versionCount; ++version) {
        for (int player = 0; player < std::ssize(curve.versions->players); ++player) {
            if (isClear(curve.step(player, version, metric))) {
                clear.push_back(version);
                break;
            }
        }
    }
    return clear;
}

std::string largestStep(const HistoryCurve& curve, int metric)
{
    const Versions& versions = *curve.versions;
    const MetricInfo& info = versions.model.metrics[metric];
    std::string text;
    double largest = 0;
    for (int player = 0; player < std::ssize(versions.players); ++player) {
        for (int version = 1; version < versions.versionCount; ++version) {
            const Difference step = curve.step(player, version, metric);
            if (isClear(step) && std::abs(step.mean) > largest) {
                largest = std::abs(step.mean);
                const std::string& play = versions.players[player].play;
                text = fmt::format(
                    "The largest step is {}{}{}, at {}.\n{}.", meanText(step, info.unit),
                    info.unit.empty() ? " in " + info.label : "",
                    play.empty() ? "" : " for " + play, curve.commit(version).stepTitle(),
                    changeList(versions, version, mostChangesInNote, "; "));
            }
        }
    }
    return text;
}

Table commitTable(const HistoryCurve& curve, int metric)
{
    const Versions& versions = *curve.versions;
    Table table{axisFor(versions.model.metrics[metric]).title(), {"Commit", "Date"}};
    for (const Player& player : versions.players) {
        table.columns.insert(table.columns.end(), {capitalised(player.id), "Step"});
    }
    table.columns.insert(table.columns.end(), {"Subject", "Changed"});
    int version = 0;
    for (const Commit& commit : curve.history.commits) {
        std::vector<Cell>& row =
            table.rows.emplace_back(std::vector<Cell>{commit.shortId, commit.date});
        if (!commit.problem.empty()) {
            row.resize(table.columns.size() - 2);
            row.insert(row.end(), {commit.subject, "A gap: see below"});
            continue;
        }
        for (int player = 0; player < std::ssize(versions.players); ++player) {
            const Summary summary = versions.summary(player, version, metric);
            row.emplace_back(meanText(summary), summary.mean);
            row.emplace_back(version > 0 ? changeText(curve.step(player, version, metric)) : "");
        }
        row.insert(row.end(),
                   {commit.subject, changeList(versions, version, mostChangesInRow, "; ")});
        ++version;
    }
    return table;
}

Table commitSheet(const HistoryCurve& curve, int metric)
{
    const Versions& versions = *curve.versions;
    Table sheet{"History",
                {"commit", "date", "subject", "gap", "changed", "player",
                 versions.model.metrics[metric].id, "low", "high", "capped", "step", "step low",
                 "step high", "verdict"}};
    const auto number = [](double value) { return Cell("", value); };
    int version = 0;
    for (const Commit& commit : curve.history.commits) {
        const std::vector<Cell> start{commit.id, commit.date, commit.subject, commit.problem};
        if (!commit.problem.empty()) {
            sheet.rows.push_back(start);
            continue;
        }
        for (int player = 0; player < std::ssize(versions.players); ++player) {
            const Summary summary = versions.summary(player, version, metric);
            std::vector<Cell>& row = sheet.rows.emplace_back(start);
            row.insert(row.end(),
                       {join(versions.changes(version), "; "), versions.players[player].id,
                        number(summary.mean), number(summary.low), number(summary.high),
                        number(versions.batches[player][version]->cappedCount())});
            if (version > 0) {
                const Difference step = curve.step(player, version, metric);
                row.insert(row.end(), {number(step.mean), number(step.low), number(step.high),
                                       verdictText(step)});
            }
        }
        ++version;
    }
    return sheet;
}

std::string goalSmallPrint(const HistoryCurve& curve, const GoalHistory& goal)
{
    std::string text = fmt::format("The goal is {}.", boundsText(goal.newest.plan));
    if (goal.broke) {
        text += fmt::format(" That commit gave {}, with {}.", figureText(*goal.whenBroken),
                            changeList(*curve.versions, *goal.broke, mostChangesInNote, "; "));
        if (!goal.lastMet) {
            text += " No version before it clearly met the goal.";
        } else if (curve.commitOf[*goal.broke] - curve.commitOf[*goal.lastMet] > 1) {
            text += fmt::format(" It was last clearly met at {}, and the commits between are "
                                "unclear or cannot be read.",
                                curve.commit(*goal.lastMet).shortId);
        }
    }
    return text + fmt::format(" The newest version{} gives {}: {}.",
                              curve.history.endsInGap() ? " that can be played" : "",
                              figureText(goal.newest), nameOf(goal.newest.status));
}

/// Gaps in a row that have one reason are told once.
Bullets gapList(const std::vector<Commit>& commits)
{
    Bullets gaps;
    for (auto first = commits.begin(); first != commits.end();) {
        const auto end = std::find_if(first, commits.end(), [&](const Commit& commit) {
            return commit.problem != first->problem;
        });
        if (!first->problem.empty()) {
            const auto later = end - first - 1;
            gaps.items.push_back(fmt::format(
                "{}{}: {}", first->title(),
                later > 0 ? fmt::format(" and {} after it", counted(later, "commit")) : "",
                first->problem));
        }
        first = end;
    }
    return gaps;
}

} // namespace

Chart historyChart(const HistoryCurve& curve, int metric)
{
    const Versions& versions = *curve.versions;
    const std::vector<Commit>& commits = curve.history.commits;
    Chart chart{.x = {"Commit"}, .y = axisFor(versions.model.metrics.at(metric))};
    chart.title = chart.y.name + " by commit";
    const bool withYear = commits.front().date.substr(0, 4) != commits.back().date.substr(0, 4);
    for (const Commit& commit : commits) {
        chart.x.categories.push_back(axisDate(commit.date, withYear));
    }
    for (int preset = versions.versionCount; preset < std::ssize(versions.presets); ++preset) {
        chart.x.categories.push_back(versions.presets[preset].name);
    }
    const std::vector<std::string> notes = hoverNotes(curve);
    for (int player = 0; player < std::ssize(versions.players); ++player) {
        addPlayer(chart, curve, player, metric, notes);
    }
    chart.legend.push_back({"more than noise", Mark::Markers});
    addBreaks(chart, curve, metric);
    addGaps(chart, curve);
    addCapKey(chart);
    return chart;
}

int presetAt(const HistoryCurve& curve, double x)
{
    int preset = 0;
    while (preset + 1 < std::ssize(curve.versions->presets) &&
           placeOf(curve, preset) < std::round(x)) {
        ++preset;
    }
    return preset;
}

std::string historySummary(const HistoryCurve& curve, int metric)
{
    const int versions = curve.versions->versionCount;
    const auto gaps = std::ssize(curve.history.commits) - versions;
    const auto clear = std::ssize(clearSteps(curve, metric));
    const std::string sampled =
        isSampled(curve.history) ? ", sampled from " + counted(curve.history.commitsRead, "commit")
                                 : "";
    return fmt::format("{}{}{}. {} {} more than noise.", counted(versions, "version"),
                       gaps > 0 ? " and " + counted(gaps, "gap") : "", sampled,
                       clear > 0 ? counted(clear, "step") : "No step", clear > 1 ? "are" : "is");
}

std::vector<std::string> historyDoubts(const RuleHistory& history)
{
    std::vector<std::string> doubts;
    if (history.endsInGap()) {
        doubts.push_back(fmt::format("The newest commit, {}, cannot be played.\n{}",
                                     history.commits.back().title(),
                                     history.commits.back().problem));
    }
    if (history.isShallow) {
        doubts.emplace_back("This is a shallow clone, so older commits are left out.\n\"git fetch "
                            "--unshallow\" gets them.");
    }
    return doubts;
}

std::string goalHistoryText(const HistoryCurve& curve, const GoalHistory& goal)
{
    const std::string name = inQuotes(goal.newest.plan.goal.name);
    if (goal.broke) {
        return fmt::format("{} was first broken by {}.", name,
                           curve.commit(*goal.broke).stepTitle());
    }
    if (goal.newest.status == GoalStatus::Missed) {
        return fmt::format("{} is missed by every version{}.", name,
                           isSampled(curve.history) ? " that was played" : "");
    }
    if (isSampled(curve.history) && !curve.history.endsInGap()) {
        return fmt::format("No commit that was played broke {}.", name);
    }
    return curve.history.endsInGap()
               ? fmt::format("Whether the newest commit meets {} is not known.", name)
               : fmt::format("No commit broke {}.", name);
}

Report historyReport(const HistoryCurve& curve, int metric)
{
    const RuleHistory& history = curve.history;
    const Versions& versions = *curve.versions;
    Report report{.title = "The rules of " + history.repository};
    report.findings.push_back(fmt::format(
        "{}\nFrom the {} that touched {}, on the {} with {}. {}Each step's verdict "
        "allows for the number of steps.",
        historySummary(curve, metric), counted(history.commitsRead, "commit"),
        history.files == std::vector<std::string>{"."} ? "the game" : listInWords(history.files),
        versions.model.name, pairedSeeds(versions.model, versions.batches.front().front()->size()),
        history.playsCode ? "Each commit was played by its own code. " : ""));
    std::ranges::move(historyDoubts(history), std::back_inserter(report.findings));
    if (const std::string largest = largestStep(curve, metric); !largest.empty()) {
        report.findings.push_back(largest);
    }
    for (const GoalHistory& goal : curve.goals) {
        report.findings.push_back(
            fmt::format("{}\n{}", goalHistoryText(curve, goal), goalSmallPrint(curve, goal)));
    }
    report.sections.push_back(
        {"Versions", {historyChart(curve, metric), commitTable(curve, metric)}});
    if (const Bullets gaps = gapList(history.commits); !gaps.items.empty()) {
        report.sections.push_back({"Gaps", {gaps}});
    }
    if (!history.warnings.empty()) {
        report.sections.push_back(
            {history.playsCode ? "What the checkouts lack" : "Rules that we do not model",
             {Bullets{history.warnings}}});
    }
    report.sheets.push_back(commitSheet(curve, metric));
    return report;
}

} // namespace soundcheck
