#pragma once

#include "app/session/session.h"

class QMenu;

namespace soundcheck {

/// An entry for each experiment, which opens its window over `window`.
void fillExperimentsMenu(QMenu* menu, Session& session, QWidget* window);

} // namespace soundcheck
