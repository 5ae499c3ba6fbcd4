#include "app/command_line.h"
#include "app/games/external/external_games.h"
#include "app/window/out_of_memory.h"

#ifdef SOUNDCHECK_COVEN_RUSH
#include "app/games/coven_rush/coven_rush_app.h"
#endif

int main(int argc, char** argv)
{
    soundcheck::explainFatalLackOfMemory();

    soundcheck::Program program;
#ifdef SOUNDCHECK_COVEN_RUSH
    soundcheck::addCovenRush(program);
#endif
    soundcheck::addExternalGames(program);
    return soundcheck::runCommandLine(argc, argv, program);
}
