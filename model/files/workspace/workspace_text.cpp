#include "model/files/workspace/workspace_text.h"

#include "model/base/text.h"
#include "model/report/reproduction.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// Lines under headings.
class Outline {
public:
    void heading(const std::string& text)
    {
        m_text += (m_text.empty() ? "" : "\n") + oneLine(text) + '\n';
    }

    /// Nothing if the value is empty. Each of its lines gets the name.
    void fact(std::string_view name, const std::string& value)
    {
        for (const std::string& line :
             value.empty() ? std::vector<std::string>() : linesOf(value)) {
            m_text += fmt::format("  {}: {}\n", oneLine(name), oneLine(line));
        }
    }

    void knobs(const KnobValues& values, std::string_view prefix = {})
    {
        for (const auto& [id, value] : values) {
            m_text += oneLine(fmt::format("  {}{} = {}", prefix, id, valueText(value))) + '\n';
        }
    }

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
};

void addScenario(Outline& outline, const Setup& setup)
{
    Scenario scenario = setup.scenario;
    scenario.external.clear();
    scenario.model = setup.ripens() ? "" : scenario.model;
    outline.heading("Scenario");
    outline.fact("game", setup.game->name);
    outline.fact("baseline", setup.presets[setup.baseline].name);
    for (const std::string& option : scenarioOptions(scenario)) {
        const std::size_t space = option.find(' ');
        outline.fact(option.substr(2, space - 2), option.substr(space + 1));
    }
    outline.fact("precision", scenario.precision ? exactNumber(*scenario.precision) : "");
    outline.fact("metric", scenario.metric);
    outline.fact("gap-from", scenario.gapBase);
    outline.fact("notes", setup.notes);
}

void addPresets(Outline& outline, const Setup& setup)
{
    // In the order of their making, so that parking one moves no lines.
    std::vector<Preset> presets = setup.presets;
    presets.insert(presets.end(), setup.parked.begin(), setup.parked.end());
    std::ranges::stable_sort(presets, {}, &Preset::id);
    for (const Preset& preset : presets) {
        const Decision decision = decisionOn(setup.decisions, preset);
        outline.heading("Preset " + preset.name);
        outline.fact("decision", standingText(decision, preset));
        outline.fact("reason", decision.reason);
        outline.fact("parked",
                     std::ranges::count(setup.parked, preset.id, &Preset::id) > 0 ? "yes" : "");
        outline.fact("notes", preset.notes);
        outline.knobs(preset.knobs);
    }
}

void addGoalRuns(Outline& outline, const GoalRuns& runs, const std::string& prefix)
{
    outline.fact(prefix + "metric", runs.metric);
    outline.fact(prefix + "player", runs.player);
    outline.knobs(runs.set, prefix);
}

void addGoal(Outline& outline, const Goal& goal)
{
    outline.heading(std::string(trimmed("Goal " + goal.name)));
    outline.fact("model", goal.model);
    outline.fact("of", goal.of);
    addGoalRuns(outline, goal.runs, "");
    if (goal.over || goal.minus) {
        addGoalRuns(outline, goal.over ? *goal.over : *goal.minus, goal.over ? "over " : "minus ");
    }
    outline.fact("min", goal.min ? exactNumber(*goal.min) : "");
    outline.fact("max", goal.max ? exactNumber(*goal.max) : "");
}

void addChoices(Outline& outline, const Setup& setup)
{
    constexpr std::array ways{"", ", higher is better", ", lower is better"};
    if (!setup.scored.empty()) {
        outline.heading("Scorecard");
    }
    for (const ScoredMeasure& measure : setup.scored) {
        outline.fact(measure.isGap ? "gap" : "measure",
                     measure.metric + (measure.player.empty() ? "" : " for " + measure.player) +
                         ways.at(static_cast<std::size_t>(measure.better)));
    }
    if (const ReportPlan& plan = setup.report; plan != ReportPlan()) {
        outline.heading("Report");
        outline.fact("title", plan.title);
        outline.fact("sections", join(plan.sections, ", "));
        outline.fact("featured seed", plan.featured ? std::to_string(plan.featured->seed) : "");
        for (const PinnedChart& pinned : plan.charts) {
            outline.fact("chart", fmt::format("{}, of {}", pinned.chart->title, pinned.date));
        }
    }
}

} // namespace

std::string workspaceText(const Setup& setup)
{
    Outline outline;
    addScenario(outline, setup);
    addPresets(outline, setup);
    for (const Goal& goal : setup.goals) {
        addGoal(outline, goal);
    }
    addChoices(outline, setup);
    for (const Bookmark& bookmark : setup.bookmarks) {
        outline.heading("Bookmark at " + clockTime(bookmark.time));
        outline.fact("note", bookmark.note);
        outline.fact("player", bookmark.player);
        for (const WatchedRun& run : bookmark.runs) {
            outline.fact("run",
                         fmt::format("{}, seed {}, {}", run.name, run.spec.seed, run.spec.model));
        }
    }
    for (const StartingState& start : setup.starts) {
        outline.heading("Starting state " + start.name);
        outline.fact("text", start.text);
    }
    return outline.text();
}

} // namespace soundcheck
