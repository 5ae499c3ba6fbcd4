#pragma once

#include "model/report/comparison_report.h"

// The parts of a comparison's report that its runs alone decide.
namespace soundcheck {

struct ResultSections {
    Section headline;
    Section others{"Other metrics"};
};

/// The headline and its companion get a table each, so that the other metrics do not bury them.
ResultSections resultSections(const Comparison& comparison);
Section chartSection(const Comparison& comparison, const Scorecard& card);
Section seriesSection(const Comparison& comparison);
Section pinnedSection(const std::vector<PinnedChart>& charts, const std::vector<Preset>& presets);
/// Without the metrics that are 0 or missing under every preset and player.
Section withoutZeros(Section section);
Section changesSection(const Comparison& comparison);
void addPresetNotes(Section& section, const std::vector<Preset>& presets);
/// The findings have already said that runs failed.
void addFailureSection(Report& report, const Comparison& comparison);

} // namespace soundcheck
