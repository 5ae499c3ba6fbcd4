#include "app/window/experiments/experiments_menu.h"

#include "app/window/arena/arena_window.h"
#include "app/window/goals/goal_windows.h"
#include "app/window/prompts.h"

#include <QMenu>

namespace soundcheck {

void fillExperimentsMenu(QMenu* menu, [[maybe_unused]] Session& session,
                         [[maybe_unused]] QWidget* window)
{
    menu->setToolTipsVisible(true);
    addGoalActions(menu, session, window);
    menu->addSeparator();
    addMenuAction(menu, "openArena", QObject::tr("&Arena…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                  [&session, window] { showArena(session, window); })
        ->setToolTip(
            QObject::tr("Stage one fight, watch it under two presets, and run many seeds"));
}

} // namespace soundcheck
