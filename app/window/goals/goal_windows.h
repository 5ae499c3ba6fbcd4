#pragma once

#include "app/session/session.h"

class QMenu;
class QWidget;

namespace soundcheck {

// These are two pages of one window. Asking again brings it forward.

/// The list of goals to edit, beside their report on the selected preset.
void showGoalsWindow(Session& session, QWidget* window);
void showTuneWindow(Session& session, QWidget* window);

/// Menu entries for the two windows.
void addGoalActions(QMenu* menu, Session& session, QWidget* window);
/// The live goals that stand under the knobs.
QWidget* makeGoalStrip(Session& session, QWidget* window);

} // namespace soundcheck
