#pragma once

#include "app/session/session.h"

#include <QStringList>

class QWidget;

namespace soundcheck {

class WorkspaceCommands;

/// Takes the parts of a split batch out of a list of files.
QStringList takeParts(QStringList& paths);

/// Merges them in the background. A comparison becomes the workspace, and any other result opens
/// as a report.
void openParts(const QStringList& parts, Session& session, WorkspaceCommands& workspaces,
               QWidget* window);

} // namespace soundcheck
