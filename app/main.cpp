#include "app/commands/command_line.h"
#include "app/out_of_memory.h"

int main(int argc, char** argv)
{
    soundcheck::explainFatalLackOfMemory();
    return soundcheck::runCommandLine(argc, argv);
}
