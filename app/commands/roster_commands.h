#pragma once

#include "app/commands/command.h"

namespace soundcheck {

CommandInfo matchupsCommand();
CommandInfo evenCommand();

} // namespace soundcheck
