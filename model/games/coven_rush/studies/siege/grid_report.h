#pragma once

#include "model/games/coven_rush/studies/siege/survival_grid.h"

// The tables, charts and sentences that the studies of a SurvivalGrid share.
namespace soundcheck {

/// A row for each variant and a column for each player.
Table variantTable(const SurvivalGrid& grid, std::string title,
                   const std::function<Cell(const Survival&)>& cellOf);
/// Waves survived, with what doubling the skill gives.
Table wavesTable(const SurvivalGrid& grid);
/// The same rows and players, in minutes.
Table minutesTable(const SurvivalGrid& grid);

/// Waves survived against the player's growth, with a line for each variant.
Chart chartBySkill(const SurvivalGrid& grid);
/// Waves survived against the variants' positions, with a line for each player.
Chart chartByDial(const SurvivalGrid& grid, const Axis& dial);
/// Waves survived with the variants as categories, and a series for each player.
Chart chartByVariant(const SurvivalGrid& grid, Mark mark = Mark::Bars);

/// "On current at 60 s waves, an idle player survives … with A, and with B lasts … longer."
std::string changeFinding(const SurvivalGrid& grid, int fromVariant, int toVariant, int player,
                          int comparisons = 1);
/// What twice the skill buys under each of two variants.
std::string doublingFinding(const SurvivalGrid& grid, int fromVariant, int toVariant);
/// The variant under which twice the skill comes nearest to lasting twice as long.
std::string proportionFinding(const SurvivalGrid& grid);

/// Adds a tidy sheet of every cell, and the caveats that the grids call for.
void addSheetAndCaveats(StudyResult& result, const std::vector<SurvivalGrid>& grids);

} // namespace soundcheck
