#pragma once

#include "model/lab/questions/blame.h"
#include "model/lab/questions/worst_seeds.h"
#include "model/report/document/report.h"

namespace soundcheck {

enum class BlameScale { PerRun, PerChance };

/// What is most to blame on the track, per run and for each chance, and what clearly changed.
std::string blameSentence(const Blame& blame, int track);
/// The same, without the opening words that say whose runs they are.
std::string blameClaims(const Blame& blame, int track);
/// The largest rows, with a bar for each preset under the player. A bar's series is its preset, and
/// its tag is its row.
Chart blameChart(const Blame& blame, int player, BlameScale scale, std::size_t mostRows);
Report blameReport(const Blame& blame);

/// The verdict, and then a sentence for each rule.
std::vector<std::string> worstSeedsSentences(const WorstSeeds& found);
Report worstSeedsReport(const WorstSeeds& found);

} // namespace soundcheck
