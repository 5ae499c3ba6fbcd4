#include "app/window/roster/roster_windows.h"

#include "app/window/dialogs/prompts.h"
#include "app/window/roster/even_window.h"
#include "app/window/roster/matchups_window.h"
#include "views/parts/tool_window.h"

#include <QMenu>

namespace soundcheck {

void addRosterActions(QMenu* menu, Session& session, QWidget* window)
{
    QAction* matchups =
        addMenuAction(menu, "matchups", QObject::tr("&Matchups…"), {},
                      [&session, window] { showOnly<MatchupsWindow>(session, window); });
    matchups->setToolTip(
        QObject::tr("See which entries of the roster are too strong, and what beats what."));
    QAction* even = addMenuAction(menu, "evenOut", QObject::tr("E&ven it out…"), {},
                                  [&session, window] { showOnly<EvenWindow>(session, window); });
    even->setToolTip(
        QObject::tr("Find the smallest changes that give every entry a fair win rate."));
    for (QAction* action : {matchups, even}) {
        offerIf(action, session.document,
                [](const Game& game) { return game.ability<Roster>() != nullptr; });
    }
}

} // namespace soundcheck
