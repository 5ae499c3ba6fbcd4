#pragma once

#include "app/session/session.h"
#include "views/theme/theme.h"

class QMenu;
class QTabWidget;

// The menus that need no state of their own.
namespace soundcheck {

ThemeChoice savedThemeChoice();

void fillViewMenu(QMenu* menu, Session& session, QTabWidget* panes, QWidget* maps);
void fillStudiesMenu(QMenu* menu, Session& session, QWidget* window);
void fillHelpMenu(QMenu* menu, QWidget* window);

} // namespace soundcheck
