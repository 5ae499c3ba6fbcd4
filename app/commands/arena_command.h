#pragma once

#include "app/commands/command.h"

namespace soundcheck {

CommandInfo arenaCommand();

} // namespace soundcheck
