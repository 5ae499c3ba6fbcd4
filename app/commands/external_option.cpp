#include "app/commands/external_option.h"

#include "app/commands/options.h"
#include "model/files/batch/batch_inputs.h"
#include "model/known_models.h"

namespace soundcheck {
namespace {

const ExternalGame& startedGame(const std::string& path, ExternalGame::Charts charts)
{
    static std::map<std::string, std::shared_ptr<const ExternalGame>> gamesByPath;
    std::shared_ptr<const ExternalGame>& game = gamesByPath[path];
    if (!game) {
        game = ExternalGame::start(loadManifest(path), charts);
        addGuestModel(game);
    }
    return *game;
}

} // namespace

const ExternalGame* externalGameOf(const Arguments& arguments, ExternalGame::Charts charts)
{
    const std::optional<std::string> path = arguments.value(option::external);
    if (!path) {
        return nullptr;
    }
    if (arguments.value(option::model)) {
        throw InputError("--external and --model do not go together: the external game is the "
                         "model. Drop one of them.");
    }
    // A part carries the game's description, so a merge gets no further than that. Its files
    // are compared apart from it, so that a refusal can name them.
    const std::string saved = recordedInput(
        InputKind::Game, *path, [&] { return startedGame(*path, charts).saved(); },
        [](const std::string& text) { return ExternalGame::restore(text)->selfDescription(); });
    return externalGame(&restoreGame(saved));
}

} // namespace soundcheck
