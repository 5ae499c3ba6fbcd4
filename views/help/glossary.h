#pragma once

#include "model/api/game.h"

#include <QString>

#include <span>
#include <vector>

// The words that a newcomer cannot guess. Tooltips and docs/glossary.md both come from this table.
class QObject;
class QWidget;

namespace soundcheck {

/// The game's and then the workbench's. The hardest to guess come first.
std::vector<Term> glossary(const Game& game);
/// From now on, the terms of everything in the window are the game's.
void useTermsOf(const Game& game, QWidget* window);

/// The first few terms that a plain text mentions, in the glossary's order.
std::vector<Term> termsIn(const QString& text, const Game& game);
/// Their meanings, as markup for a tooltip. Empty if there are none.
QString termsToolTip(const QString& text, const QObject* where);
/// The same as plain text, for a screen reader.
QString termsDescription(const QString& text, const QObject* where);

} // namespace soundcheck
