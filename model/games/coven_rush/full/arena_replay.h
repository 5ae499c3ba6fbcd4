#pragma once

#include "model/api/model.h"
#include "model/games/coven_rush/full/engine/engine.h"

namespace soundcheck::arena {

/// Plays to the end and measures, with series if asked: full::playOut(), or playFight().
using PlayOut = RunResult (*)(const full::Engine&, full::Play&, bool, const full::Onlookers&);

/// Plays an arena to its end, and gives it a fight's metrics.
RunResult playFight(const full::Engine& engine, full::Play& play, bool withDetail,
                    const full::Onlookers& onlookers);

/// These two are for a RunSpec with an arena. They throw InputError, and the second Cancelled.
Runner prepareFight(const RunSpec& spec, PlayOut playOut);
std::shared_ptr<const Replay> openFight(const RunSpec& spec, PlayOut playOut,
                                        const std::stop_token& stop);

} // namespace soundcheck::arena
