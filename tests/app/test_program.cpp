#include "tests/app/test_program.h"

#include "app/games/external/external_games.h"
#include "tests/support/test_games.h"

#ifdef SOUNDCHECK_COVEN_RUSH
#include "app/games/coven_rush/coven_rush_app.h"
#endif

namespace soundcheck {

void addGames(Program& program)
{
#ifdef SOUNDCHECK_COVEN_RUSH
    addCovenRush(program);
#endif
    addExternalGames(program);
}

const Program& testProgram()
{
    static Program program;
    static std::once_flag filled;
    std::call_once(filled, [] { addGames(program); });
    return program;
}

GameList& testGames()
{
    return testProgram().games();
}

} // namespace soundcheck
