#pragma once

#include "app/commands/command.h"
#include "model/report/document/report.h"

namespace soundcheck {

/// Whether the command's operands are one workspace. Throws an InputError if one is among others.
bool namesWorkspace(const Arguments& arguments);

/// The report that the window would export from that workspace.
Report reportOfWorkspace(const Arguments& arguments, bool withSheets);

} // namespace soundcheck
