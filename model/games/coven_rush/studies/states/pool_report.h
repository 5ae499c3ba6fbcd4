#pragma once

#include "model/games/coven_rush/studies/states/pool.h"

// The tables, charts and cells that the studies of pooled runs share.
namespace soundcheck::states {

/// A row for each policy and a column for each skill.
Table playTable(const Pool& pool, std::string title,
                const std::function<Cell(int policy, int skill)>& cellOf);
/// The same, holding one metric's means.
Table playTable(const Pool& pool, std::string title, std::string_view metric);
/// Waves survived against skill, with a line for each policy.
Chart wavesBySkill(const Pool& pool, std::string title);

Cell percentCell(double share);

} // namespace soundcheck::states
