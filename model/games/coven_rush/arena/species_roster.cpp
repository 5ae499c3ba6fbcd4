#include "model/games/coven_rush/arena/species_roster.h"

#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/full/bouts/measures.h"

namespace soundcheck::arena {
namespace {

constexpr int adultsOnASide = 3;

void stageSpecies(BatchRequest& request, const std::string& first, const std::string& second)
{
    request.start = startOf(
        {.party = {{first, Adult, adultsOnASide}}, .enemies = {{second, Adult, adultsOnASide}}});
}

double partyScore(const Batch& batch, int run)
{
    const double code = batch.value(run, EndingCode);
    if (std::isnan(code)) {
        return missing;
    }
    const auto result = static_cast<Result>(static_cast<int>(code));
    return result == Result::PartyWon ? 1 : result == Result::EnemiesWon ? 0 : 0.5;
}

} // namespace

Roster speciesRoster(const Game& game)
{
    Roster roster{.model = &arenaModel(game),
                  .noun = "species",
                  .plural = "species",
                  .metric = Won,
                  .stage = stageSpecies,
                  .score = partyScore,
                  .usualSeeds = 200,
                  .evenedBy = "strength.species.{entry}",
                  .staging =
                      "A fight is three adults against three, in lines 25 m apart and without the "
                      "witch. The first side is her party, and the second is wild."};
    for (const Species& species : allSpecies) {
        roster.entries.emplace_back(species.name);
    }
    return roster;
}

} // namespace soundcheck::arena
