#pragma once

#include "app/session/session.h"

namespace soundcheck {

class VersionsPane;

/// Asks for a repository, or to go back to the bundled versions. False if the designer cancels.
bool askForVersionSource(Document& document, QWidget* window);

/// Runs the bundled versions, or the history of the setup's repository. The pane gets a history as
/// soon as it has its curve, and again once the setup's goals have been traced along it.
void startVersions(Job& job, const Setup& setup, const Question& request, VersionsPane* pane);

} // namespace soundcheck
