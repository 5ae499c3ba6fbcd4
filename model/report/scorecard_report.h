#pragma once

#include "model/lab/decisions/scorecard.h"
#include "model/report/document/report.h"

namespace soundcheck {

Tone toneOf(Grade grade);

/// A column for each preset, and the goals and the measures as rows.
Table scorecardTable(const Scorecard& card, const Decisions& decisions = {});
/// The table, with its key and the models that it rests on.
Section scorecardSection(const Scorecard& card, const Decisions& decisions = {});
/// A row for each figure, with all its digits.
Table scorecardSheet(const Scorecard& card);

/// What a report leads with: the choice and its reason if one is made, and then the sentence.
std::string recommendationOf(const Scorecard& card, const Decisions& decisions);
/// Each decision with its date and its reason, those on parked presets too.
Section decisionsSection(const std::vector<Preset>& presets, const Decisions& decisions);

/// Two rows that pull against each other if any do, as (x, y). Nothing with fewer than two.
std::optional<std::pair<int, int>> usualTradeOff(const Scorecard& card);
/// Each preset's figures in two rows. A line joins those that nothing beats on both.
Chart tradeOffChart(const Scorecard& card, int xRow, int yRow);
/// "Nothing beats Kinder or Frail on both."
std::string tradeOffSentence(const Scorecard& card, int xRow, int yRow);

/// One row in full: each preset's interval, model and seeds.
Report evidenceReport(const Scorecard& card, int row);

} // namespace soundcheck
