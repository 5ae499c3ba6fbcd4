#pragma once

#include "model/games/coven_rush/playtest/playtest_analysis.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// Every run on a line of its own.
Table playtestTable(const std::vector<StudiedRun>& runs);

/// The spread of real players if there are several, and then each run. The first line of each is
/// its verdict, and the others are its small print.
std::vector<std::string> playtestFindings(const PlaytestAnalysis& analysis);
/// What is not known about the rules that the runs were played under.
std::vector<std::string> playtestCaveats(const PlaytestAnalysis& analysis);

/// A group's runs over one model's bands.
Chart playtestChart(const PlaytestAnalysis& analysis, const PlaytestGroup& group,
                    const PlaytestBands& bands, Gauge gauge);
/// Each run's growth with its interval, among the model's named players.
Chart growthChart(const PlaytestAnalysis& analysis, const PlaytestBands& bands);

Report playtestReport(const PlaytestAnalysis& analysis);

} // namespace soundcheck
