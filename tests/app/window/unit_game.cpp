#include "tests/app/window/unit_game.h"

#include "model/games/external/external_game.h"
#include "tests/app/test_program.h"
#include "tests/support/checks.h"

#include <fmt/format.h>

namespace soundcheck {

UnitGame::UnitGame(int rows, int columns)
{
    std::string units = "id";
    for (int column = 0; column < columns; ++column) {
        units += fmt::format(",stat{}", column);
    }
    for (int row = 0; row < rows; ++row) {
        units += fmt::format("\nunit{}", row);
        for (int column = 0; column < columns; ++column) {
            units += fmt::format(",{}", 100 * row + column);
        }
    }
    const std::string manifest = m_folder.filePath("game.json").toStdString();
    putFile(m_folder.filePath("units.csv").toStdString(), units + "\n");
    putFile(manifest, R"re({"run": ["echo", "score: {seed}"], "files": ["units.csv"], "seeds": 2,
                            "deterministic": true, "secondsPerRun": 0.01,
                            "metrics": [{"id": "score", "pattern": "score: (.*)"}]})re");
    m_game = startExternalGame(loadManifest(manifest), Charts::NotNeeded, testProgram().games());
}

} // namespace soundcheck
