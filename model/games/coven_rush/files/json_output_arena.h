#pragma once

#include "model/files/output/json_output.h"
#include "model/games/coven_rush/arena/fights.h"

namespace soundcheck {

/// What `arena` prints with `--format json`. Scripts rely on these shapes: add, never rename.
void writeFightsJson(const arena::Fights& fights, const TextSink& sink);
void writeArenasJson(const std::vector<ArenaSetup>& setups, const TextSink& sink);

} // namespace soundcheck
