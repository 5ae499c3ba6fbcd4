#pragma once

#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/games/coven_rush/files/game_import.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/coven_rush.h"

// What the tests of importing and of exporting share.
namespace soundcheck::game_files {

inline const std::string tuning = "config/tuning.json";

inline std::string sample(const std::string& name)
{
    return readFile(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/game-files/" + name,
                    limits::presetBytes);
}

inline const Registry& registry()
{
    return *covenRushKnobs();
}

inline Import imported(const std::vector<std::string>& sources)
{
    return importGameFiles(sources, covenRush().model("siege"));
}

inline GameFile parsed(const std::string& text, const std::string& name = "tuning.json")
{
    return parseGameFile(name, text, GameLayout(registry()));
}

inline KnobValues knobsIn(const std::string& text, const std::string& name = "tuning.json")
{
    return knobsOf(heldValues({parsed(text, name)}));
}

} // namespace soundcheck::game_files
