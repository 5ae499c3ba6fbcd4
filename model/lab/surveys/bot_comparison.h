#pragma once

#include "model/lab/surveys/confirmation.h"

// What the bots play in order to confirm a quick model's comparison.
namespace soundcheck {

/// The idle bot for idle play, and the confirming model's showcase player for any other.
const Player& botFor(const Player& player, const ModelDescription& quick,
                     const ModelDescription& full);

/// The same presets and scenario, on the confirming model and with each player's bot.
Question botComparison(const Comparison& quick, const ConfirmationRequest& request);

} // namespace soundcheck
