#include "model/api/game_list.h"

#include "model/base/error.h"

#include <algorithm>

namespace soundcheck {
namespace {

void requireLoader(const GameLoader& loader)
{
    if (!loader.start || !loader.restore) {
        throw InputError("This build of Soundcheck cannot open a game that is not built into it.");
    }
}

} // namespace

void GameList::addBuiltIn(std::shared_ptr<const Game> game)
{
    m_builtIn.push_back(std::move(game));
}

const Game& GameList::addOpened(std::shared_ptr<const Game> game)
{
    const std::scoped_lock lock(m_mutex);
    return **m_opened.insert(m_opened.begin(), std::move(game));
}

const Game& GameList::start(const std::string& manifest, Charts charts)
{
    requireLoader(loader);
    return addOpened(loader.start(manifest, charts));
}

const Game& GameList::restore(const std::string& savedForm)
{
    requireLoader(loader);
    std::shared_ptr<const Game> game = loader.restore(savedForm);
    const std::scoped_lock lock(m_mutex);
    const auto known = std::ranges::find(m_opened, game->savedForm, &Game::savedForm);
    return known != m_opened.end() ? **known : **m_opened.insert(m_opened.begin(), std::move(game));
}

const Game& GameList::first() const
{
    if (m_builtIn.empty()) {
        throw InputError("This build of Soundcheck has no game of its own. Name your game's "
                         "manifest with --external.");
    }
    return *m_builtIn.front();
}

const Game& GameList::firstIfAny() const
{
    return m_builtIn.empty() ? unknownGame() : first();
}

const Model* GameList::findBuiltIn(std::string_view id) const
{
    for (const std::shared_ptr<const Game>& game : m_builtIn) {
        if (const Model* found = game->findModel(id)) {
            return found;
        }
    }
    return nullptr;
}

const Model& GameList::model(std::string_view id, const Game& inUse) const
{
    const Model* builtIn = inUse.findModel(id) == nullptr ? findBuiltIn(id) : nullptr;
    return builtIn != nullptr ? *builtIn : inUse.model(id);
}

} // namespace soundcheck
