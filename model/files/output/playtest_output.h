#pragma once

#include "model/files/output/json_output.h"
#include "model/playtest/playtest_analysis.h"

namespace soundcheck {

void writePlaytestJson(const PlaytestAnalysis& analysis, const TextSink& sink);

/// The model whose bots can write a log.
const Model& botModel();
/// Plays one run of a bot, and returns it as the game would log it, marked as that bot's.
/// Throws InputError and Cancelled.
std::string botLogText(const Preset& preset, const KnobValues& overrides, const std::string& player,
                       Seed seed, const std::stop_token& stop = {});

} // namespace soundcheck
