#include "app/window/experiments/experiments_menu.h"

#include "app/window/goals/goal_windows.h"
#include "app/window/prompts.h"

#include <QMenu>

namespace soundcheck {

void fillExperimentsMenu(QMenu* menu, [[maybe_unused]] Session& session,
                         [[maybe_unused]] QWidget* window)
{
    menu->setToolTipsVisible(true);
    addGoalActions(menu, session, window);
}

} // namespace soundcheck
