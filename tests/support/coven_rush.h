#pragma once

#include "model/api/look.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/studies/study.h"
#include "tests/support/test_games.h"

// Coven Rush is the game that most tests play.
namespace soundcheck {

inline const Game& covenRush()
{
    return testGames().first();
}

inline const Model& siegeModel()
{
    return covenRush().model("siege");
}

inline const Model& stateModel()
{
    return covenRush().model("states");
}

inline const Model& fullModel()
{
    return covenRush().model("game");
}

inline const Model& arenaModel()
{
    return arena::arenaModel(covenRush());
}

inline Look defaultLook()
{
    return {&covenRush()};
}

inline const Study& findStudy(std::string_view name)
{
    return findStudy(covenRush(), name);
}

} // namespace soundcheck
