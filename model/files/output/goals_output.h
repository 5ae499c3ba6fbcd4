#pragma once

#include "model/files/output/json_output.h"
#include "model/lab/tune/tuning.h"
#include "model/report/goals_report.h"

// What `check` and `tune` give to scripts, which rely on these shapes: add, never rename.
namespace soundcheck {

void writeGoalCheckJson(const GoalCheck& check, const TextSink& sink);
void writeTuningJson(const Tuning& tuning, const TextSink& sink);

/// A test case for each goal. One that is missed or unclear is a failure, of that type.
std::string junitXml(const GoalCheck& check);

} // namespace soundcheck
