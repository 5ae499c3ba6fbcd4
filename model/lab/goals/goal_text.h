#pragma once

#include "model/lab/goals/judge.h"

// Goals and their verdicts in a designer's words.
namespace soundcheck {

/// A goal as it is listed.
struct GoalLine {
    std::string name;
    std::optional<GoalVerdict> verdict;
    std::string problem; ///< Why it cannot be judged. With neither, its verdict is on its way.
};

/// "goal 2 ("Twice the skill")", for an error. The index counts from 0.
std::string goalPlace(std::size_t index, const std::string& name);

/// "Mean run length for good play, less the same for idle"
std::string measureText(const PlannedGoal& plan);
/// "minutes", "%" for a share, "×" for a ratio, or nothing.
std::string unitOf(const PlannedGoal& plan);
/// What a figure is multiplied by to be in that unit.
double unitScale(const PlannedGoal& plan);
/// "45 to 55 minutes", "at least 1.5 ×"
std::string boundsText(const PlannedGoal& plan);

/// "48.1 minutes", "at least 214 minutes", "93.5%"
std::string figureText(const GoalVerdict& verdict);
/// "47.2 to 49.0", "204 or more"
std::string limitsText(const GoalVerdict& verdict);
/// One sentence with the figure, its interval and the bounds, then any note.
std::string verdictSentence(const GoalVerdict& verdict);
/// "2 of 4 goals met, 1 missed and 1 unclear"
std::string tallyText(const std::vector<GoalVerdict>& verdicts);

} // namespace soundcheck
