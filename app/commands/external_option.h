#pragma once

#include "app/commands/command.h"
#include "model/files/external/external_game.h"

namespace soundcheck {

namespace option {
inline const OptionInfo external{"--external", "FILE",
                                 "Starts your own game from its manifest, in place of a model."};
} // namespace option

/// The game that --external names, or null. The first call starts it, and later ones find it.
const ExternalGame* externalGameOf(const Arguments& arguments,
                                   ExternalGame::Charts charts = ExternalGame::Charts::NotNeeded);

} // namespace soundcheck
