#pragma once

#include "model/api/game.h"
#include "model/lab/running/lab.h"

namespace soundcheck {

/// The ability of a game whose entries, such as factions or species, fight each other in pairs.
struct Roster {
    const Model* model = nullptr; ///< It plays the fights.
    std::vector<std::string> entries;
    std::string noun = "entry";
    std::string plural = "entries";
    int metric = 0; ///< The one that says who won.
    /// Puts two entries on the first and the second side of a batch.
    std::function<void(BatchRequest&, const std::string& first, const std::string& second)> stage;
    /// 1 if the first side won that run, 0 if it lost, 0.5 for a draw, or `missing`.
    std::function<double(const Batch&, int run)> score;
    int usualSeeds = 0;   ///< What one question is usually worth, or 0 for the model's number.
    std::string evenedBy; ///< A knob that suits evening out, with {entry} in its id, if any.
    std::string staging;  ///< What a fight is, in a sentence or two.

    int size() const { return static_cast<int>(entries.size()); }
    int pairCount() const { return size() * (size() - 1) / 2; }
    int seedsOfQuestion() const
    {
        return usualSeeds > 0 ? usualSeeds : model->describe().defaultSeeds;
    }
};

constexpr int mostRosterEntries = 100;

/// Throws an InputError if the game has none.
const Roster& rosterOf(const Game& game);
/// Only the entries with these names, in any letter case. Throws an InputError.
Roster narrowed(Roster roster, const std::vector<std::string>& names);
/// Throws an InputError if it has too few entries or too many to play every pair.
void checkRosterSize(const Roster& roster);

} // namespace soundcheck
