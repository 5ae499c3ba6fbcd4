#pragma once

#include "model/game/engine.h"
#include "model/lab/model.h"

namespace soundcheck::arena {

/// Plays to the end and measures, with series if asked: game::playOut(), or playFight().
using PlayOut = RunResult (*)(const game::Engine&, game::Play&, bool, const game::Onlookers&);

/// Plays an arena to its end, and gives it a fight's metrics.
RunResult playFight(const game::Engine& engine, game::Play& play, bool withDetail,
                    const game::Onlookers& onlookers);

/// These two are for a RunSpec with an arena. They throw InputError, and the second Cancelled.
Runner prepareFight(const RunSpec& spec, PlayOut playOut);
std::shared_ptr<const Replay> openFight(const RunSpec& spec, PlayOut playOut,
                                        const std::stop_token& stop);

} // namespace soundcheck::arena
