#pragma once

#include "app/session/session.h"

class QMenu;

namespace soundcheck {

/// An entry for each experiment, which opens its window over `window`.
void fillExperimentsMenu(QMenu* menu, Session& session, QWidget* window);

/// Opens the window that explains a difference, on one step between two versions.
void explainStep(Session& session, const Preset& before, const Preset& after, int metric,
                 QWidget* window);

} // namespace soundcheck
