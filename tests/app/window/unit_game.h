#pragma once

#include "model/api/game.h"

#include <QTemporaryDir>

namespace soundcheck {

/// A game in a folder, whose units.csv has the rows unit0, unit1… and the columns stat0, stat1…
/// Each value is 100 times its row's number, plus its column's.
class UnitGame {
public:
    UnitGame(int rows, int columns);

    const Game& game() const { return *m_game; }

private:
    QTemporaryDir m_folder;
    std::shared_ptr<const Game> m_game;
};

} // namespace soundcheck
