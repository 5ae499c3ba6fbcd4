#pragma once

#include "app/session/session.h"

#include <QStringList>

class QWidget;

namespace soundcheck {

class WorkspaceCommands;

/// Merges the parts of a split batch in the background. A comparison becomes the workspace, and any
/// other result opens as a report.
void openParts(const QStringList& parts, Session& session, WorkspaceCommands& workspaces,
               QWidget* window);

} // namespace soundcheck
