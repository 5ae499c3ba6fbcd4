#pragma once

class QMenu;
class QWidget;

namespace soundcheck {

struct Session;

/// Adds Matchups, Even it out and the tables' column of win rates, which are offered while the game
/// has a roster.
void addRosterActions(QMenu* menu, Session& session, QWidget* window);

} // namespace soundcheck
