#pragma once

#include "model/games/coven_rush/arena/fights.h"
#include "model/report/document/report.h"

namespace soundcheck::arena {

/// Each metric's mean under each preset, with the paired difference and its verdict.
Table resultsTable(const Fights& fights);
/// The result beside √(F_big² − F_small²). For a set-up whose party fights.
Table lanchesterTable(const Fights& fights);
/// A tidy row for each fight: preset, seed, ending, then every metric by its id.
Table fightsTable(const Fights& fights);

/// The mean of each side's F through the fight, or of her hits and invitations.
Chart courseChart(const Fights& fights);
/// A dot for every fight's headline, tagged as in the comparison's seedChart().
Chart seedChart(const Fights& fights);

/// One moment of a seed's fight under each preset: by default the thick of it.
/// Throws InputError and Cancelled.
MapPicture pictureOf(const FightRequest& request, Seed seed, std::optional<double> seconds,
                     const std::stop_token& stop = {});

/// The findings and the tables: what the command prints.
Report briefReport(const Fights& fights);
/// With charts, a picture and the command that repeats it. `bundled` is bundledPresets().
Report fullReport(const Fights& fights, const std::stop_token& stop = {});

} // namespace soundcheck::arena
