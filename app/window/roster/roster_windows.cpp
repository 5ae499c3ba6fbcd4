#include "app/window/roster/roster_windows.h"

#include "app/window/dialogs/prompts.h"
#include "app/window/roster/even_window.h"
#include "app/window/roster/matchups_window.h"
#include "app/window/tables/played_column.h"
#include "model/lab/roster/tournament.h"
#include "views/parts/tool_window.h"

#include <QMenu>

namespace soundcheck {

namespace {

/// A table of the entries. Where several have those rows, it is the one with the knob that evens
/// them.
bool listsRoster(const Game& game, const EntryTable& table)
{
    const auto* roster = game.ability<Roster>();
    if (roster == nullptr) {
        return false;
    }
    const auto isEntry = [&](const EntryTable::Entry& row) {
        return std::ranges::count(roster->entries, row.id) > 0;
    };
    const Knob* evening =
        game.registry->find(QString::fromStdString(roster->evenedBy)
                                .replace("{entry}", roster->entries.front().c_str())
                                .toStdString());
    return std::ranges::count_if(table.rows, isEntry) > 1 &&
           (evening == nullptr || std::ranges::count(table.knobs(), evening) > 0);
}

ColumnRecipe::Values winRatesByEntry(const Lab& lab, const Game& game, const KnobValues& knobs)
{
    const Roster& roster = rosterOf(game);
    const std::vector<Summary> rates = winRatesOf(lab, roster, knobs);
    ColumnRecipe::Values values;
    for (std::size_t entry = 0; entry < rates.size(); ++entry) {
        values[roster.entries[entry]] = {100 * rates[entry].mean, 100 * rates[entry].low,
                                         100 * rates[entry].high};
    }
    return values;
}

} // namespace

void addRosterActions(QMenu* menu, Session& session, QWidget* window)
{
    new PlayedColumn(session, {"Win rate", "%", listsRoster, winRatesByEntry}, window);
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
