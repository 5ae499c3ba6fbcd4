#pragma once

#include "model/games/coven_rush/studies/bots/grid.h"

// The tables, charts and sentences that the studies of the bots share.
namespace soundcheck::bots {

struct GridColumn {
    std::string heading;
    std::function<Cell(int rule, int player)> cellOf;
};

/// A metric's mean, with its interval or without.
GridColumn withInterval(const RunGrid& grid, std::string heading, std::string metric);
GridColumn meanOf(const RunGrid& grid, std::string heading, std::string metric);
/// The median minute of something, and how many runs it never happened in.
GridColumn firstTime(const RunGrid& grid, std::string heading, std::string metric);
/// A metric against the first rules', for the same player.
GridColumn changeIn(const RunGrid& grid, std::string heading, std::string metric);
/// A series' mean at a minute or a wave.
GridColumn meanAt(const RunGrid& grid, std::string heading, std::string series, double x);
/// "7 of 8"
GridColumn runsLost(const RunGrid& grid);
/// Minutes against idle's, who must be the first player.
GridColumn skillGaps(const RunGrid& grid);

/// A row for each cell, headed by its rules and its bot if there are several of them.
Table gridTable(const RunGrid& grid, std::string_view title, const std::vector<GridColumn>& columns,
                const std::string& rulesHeading = "Rules");
/// A metric for each cell, with its interval.
Chart barChart(const RunGrid& grid, std::string_view metric,
               const std::string& rulesHeading = "Rules");
/// The mean of a series over the runs that got that far, for as long as half of them did.
ChartSeries meanLine(const CellRuns& runs, std::string_view series, double ifLost = missing);
/// One such line for each player.
Chart linesByPlayer(const RunGrid& grid, int rule, std::string_view series,
                    double ifLost = missing);
/// The share of her time that goes on each pursuit, for each player.
Chart timeChart(const RunGrid& grid, int rule);

/// "Run length on v129", or the title alone if the grid is of no one preset.
std::string titled(const RunGrid& grid, std::string_view title);
/// "falls by 2.5 (1 to 4), from 12 to 9.5"
std::string moveInWords(const CellRuns& before, const CellRuns& after, std::string_view metric,
                        int candidates = 1);
/// The player from `first` on whose runs are longest.
int longestLived(const RunGrid& grid, int rule, int first);
/// Adds a caveat if any run was stuck or dithered.
void noteConduct(const RunGrid& grid, StudyResult& result);

} // namespace soundcheck::bots
