#pragma once

#include "model/api/game.h"

#include <mutex>

namespace soundcheck {

/// Whether to play one run to find the series of a game that does not list them.
enum class Charts {
    NotNeeded,
    Needed,
    NoRuns, ///< Only its knobs are wanted, so it is not played to find out anything.
};

/// Makes games that are not built in. Both throw an InputError.
struct GameLoader {
    /// Runs the command in a manifest, which the user must have named or agreed to.
    std::function<std::shared_ptr<const Game>(const std::string& manifest, Charts charts)> start;
    /// From Game::savedForm. It starts nothing, so the game describes itself but its runs fail.
    std::function<std::shared_ptr<const Game>(const std::string& savedForm)> restore;
};

/// The games that a program knows: those built in, and those opened since. main() makes the list
/// and hands it down. A game lives as long as the list, because running jobs refer to it. Safe to
/// use from any thread.
class GameList {
public:
    GameLoader loader;

    void addBuiltIn(std::shared_ptr<const Game> game);
    const Game& addOpened(std::shared_ptr<const Game> game);
    /// Through the loader.
    const Game& start(const std::string& manifest, Charts charts);
    /// Through the loader, unless the very same game is known already.
    const Game& restore(const std::string& savedForm);

    /// What is played when no other game is named. Throws an InputError if none is built in.
    const Game& first() const;
    /// That one, or else a game that has nothing.
    const Game& firstIfAny() const;
    /// Among the built-in games' models. Null if there is none with this id.
    const Model* findBuiltIn(std::string_view id) const;
    /// One of this game's, or else a built-in one. Throws an InputError that lists the choices.
    const Model& model(std::string_view id, const Game& inUse) const;

private:
    std::vector<std::shared_ptr<const Game>> m_builtIn; ///< Filled in before any thread starts.
    std::mutex m_mutex;
    std::vector<std::shared_ptr<const Game>> m_opened; ///< The latest first.
};

} // namespace soundcheck
