#pragma once

#include "model/files/output/json_output.h"
#include "model/games/coven_rush/playtest/playtest_analysis.h"

namespace soundcheck {

void writePlaytestJson(const PlaytestAnalysis& analysis, const TextSink& sink);

/// Plays one run of a bot, and returns it as the game would log it, marked as that bot's.
/// Throws InputError and Cancelled.
std::string botLogText(const Game& game, const Preset& preset, const KnobValues& overrides,
                       const std::string& player, Seed seed, const std::stop_token& stop = {});

} // namespace soundcheck
