#pragma once

#include "app/session/session.h"

class QWidget;

namespace soundcheck {

/// Reads a spreadsheet in the background, adds its presets as one undo step, and shows what it
/// skipped. It asks which worksheet is meant, and whether to make room, only where it must.
void openSheet(const QString& name, Session& session, QWidget* window);

} // namespace soundcheck
