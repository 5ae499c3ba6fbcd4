#pragma once

#include "model/lab/questions/run_visits.h"
#include "model/report/document/report.h"

// What the reports of pacing, blame and the worst seeds share.
namespace soundcheck {

/// "For the skilled bot on current", or "On current" for a game with no players.
std::string subjectOfTrack(const Coverage& coverage, int track);
/// "Full rules · 24 seeds", with any filter and any failures.
std::string basisOf(const Coverage& coverage);
/// A track's preset and player, as the first cells of a row.
std::vector<Cell> trackCells(const Coverage& coverage, int track);

/// Adds failures, caveats and the command that makes the report again. `command` has its options.
void addSmallPrint(Report& report, const Coverage& coverage, const std::string& command,
                   std::vector<std::string> caveats);

} // namespace soundcheck
