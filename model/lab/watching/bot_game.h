#pragma once

#include "model/lab/comparison.h"
#include "model/lab/watching/bookmark.h"

namespace soundcheck {

/// Who plays on one map of the bot game.
struct BotSeat {
    std::string player;
    std::string strategy; ///< Empty for the preset's own.
    int preset = 0;       ///< By its id.

    bool operator==(const BotSeat&) const = default;
};

/// The knob that chooses among a bot's strategies, or null if the model has none.
const Knob* strategyKnob(const ModelDescription& model);

/// Each seat's run: the very one that a batch of its preset, player and strategy plays on that
/// seed under the scenario's overrides. The presets include the seats'. Throws an InputError.
std::vector<WatchedRun> botGameRuns(const Model& model, const std::vector<Preset>& presets,
                                    const Scenario& scenario, const std::vector<BotSeat>& seats,
                                    Seed seed);

} // namespace soundcheck
