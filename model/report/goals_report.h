#pragma once

#include "model/lab/comparison.h"
#include "model/lab/goals/judge.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// One preset against its goals.
struct GoalCheck {
    Preset preset;
    Scenario scenario; ///< Its model, seeds and overrides.
    std::vector<GoalVerdict> verdicts;
    std::vector<std::string> warnings;
};

/// Throws InputError and Cancelled.
GoalCheck checkGoals(const Lab& lab, const GoalRequest& request, const Preset& preset);
/// The model, seeds and overrides of a request, as a command would give them.
Scenario scenarioOf(const GoalRequest& request);

/// What a report needs to print a command that makes it again. Without `goalsText` it prints none.
struct GoalsSource {
    std::string goalsText; ///< The goals as a file.
    std::string external;  ///< The manifest, if the model is an external game.
};

Report goalsReport(const GoalCheck& check, const GoalsSource& source = {});

/// A row for each goal: its verdict, figure, interval and bounds.
Table verdictTable(const std::vector<GoalVerdict>& verdicts);
/// Each goal's interval against its nearer bound, all on one scale.
Chart roomChart(const std::vector<GoalVerdict>& verdicts);
/// For a chart's series: one of the special colours.
int colourOf(GoalStatus status);
/// The shell lines for `verb`, with the goals and the preset written out, and `options` added.
Section goalsCommandSection(const std::string& verb, const std::vector<std::string>& options,
                            const GoalCheck& check, const GoalsSource& source);

} // namespace soundcheck
