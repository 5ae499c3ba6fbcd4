#include "app/commands/external_option.h"

#include "app/commands/options.h"
#include "model/known_models.h"

namespace soundcheck {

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
    static std::map<std::string, const ExternalGame*> gamesByPath;
    const ExternalGame*& game = gamesByPath[*path];
    if (game == nullptr) {
        game = externalGame(&addGuestModel(ExternalGame::start(loadManifest(*path), charts)));
    }
    return game;
}

} // namespace soundcheck
