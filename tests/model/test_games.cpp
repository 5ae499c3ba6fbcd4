#include "tests/support/test_games.h"

#include "model/games/coven_rush/coven_rush.h"
#include "model/games/external/external_game.h"

namespace soundcheck {

GameList& testGames()
{
    static GameList games;
    [[maybe_unused]] static const bool isFilled = [] {
        const std::shared_ptr<Game> game = makeCovenRush();
        games.addBuiltIn(game);
        addExternalGameLoader(games);
        return true;
    }();
    return games;
}

} // namespace soundcheck
