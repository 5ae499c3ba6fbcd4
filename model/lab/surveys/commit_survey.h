#pragma once

#include "model/lab/surveys/rule_history.h"

namespace soundcheck {

/// Remembers what each checkout gave, so that drawing a curve again plays nothing.
std::shared_ptr<PlayedCommits> makePlayedCommits();

/// The history of a game that has GitVersions, with its goals traced. Where commits need checkouts,
/// a long history is sampled, and then bisected to the commit that broke each goal. `onCurve` may
/// be given the curve before its goals are known. Throws InputError and Cancelled.
HistoryCurve surveyHistory(const Lab& lab, const HistorySource& source, const Question& request,
                           const GoalRequest& goals,
                           const std::function<void(const HistoryCurve&)>& onCurve = {});

/// How many commits are checked out before any bisecting, at the most.
int sampleSizeOf(const HistorySource& source, const ModelDescription& model);

} // namespace soundcheck
