#pragma once

#include "model/lab/surveys/rule_history.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// One metric over the commits, with the steps that are more than noise ringed, and with gaps and
/// broken goals marked. A point's tag is its place among the curve's versions and presets.
Chart historyChart(const HistoryCurve& curve, int metric);

/// The version or preset at that chart's x. A gap leads to the version that closes it.
int presetAt(const HistoryCurve& curve, double x);

/// "24 versions and 1 gap. 5 steps are more than noise."
std::string historySummary(const HistoryCurve& curve, int metric);
/// What the curve leaves out at either end: a shallow clone's past, and a newest commit that is a
/// gap. Each is a sentence, a line end and its small print.
std::vector<std::string> historyDoubts(const RuleHistory& history);
/// Which commit first broke the goal, in a sentence, or that none did.
std::string goalHistoryText(const HistoryCurve& curve, const GoalHistory& goal);

Report historyReport(const HistoryCurve& curve, int metric);

} // namespace soundcheck
