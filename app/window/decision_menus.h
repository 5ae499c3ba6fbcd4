#pragma once

#include "app/session/session.h"

class QMenu;

namespace soundcheck {

// What the designer can do about a candidate. Each change is one undo step.

/// Its standing, parking it, its colour, and a comparison with any other preset.
void fillDecisionMenu(QMenu* menu, Session& session, int presetId, QWidget* window);
/// An item for each parked preset, which brings it back.
void fillParkedMenu(QMenu* menu, Document& document);

} // namespace soundcheck
