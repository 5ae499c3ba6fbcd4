#pragma once

#include "app/commands/command.h"

namespace soundcheck {

CommandInfo arenaCommand();
CommandInfo importCommand();
CommandInfo exportCommand();
CommandInfo logCommand();
CommandInfo botLogCommand();

} // namespace soundcheck
