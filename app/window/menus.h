#pragma once

#include "app/session/session.h"
#include "views/theme/theme.h"

#include <QWidget>

class QMenu;

// The menus that need no state of their own.
namespace soundcheck {

class LayoutKeeper;
class PaneWiring;

ThemeChoice savedThemeChoice();

void fillViewMenu(QMenu* menu, Session& session, PaneWiring* wiring, QWidget* maps,
                  LayoutKeeper* layout);
/// The first group of the maps' commands goes in a submenu, so that the menu fits a small screen.
void addViewerActions(QMenu* menu, const QList<QAction*>& actions, Document& document);
/// Keys that take the focus from one part of the window to the next, past all its controls.
void addPartActions(QMenu* menu, const QWidgetList& parts);
void fillStudiesMenu(QMenu* menu, Session& session, QWidget* window);

} // namespace soundcheck
