#pragma once

#include "model/api/game.h"
#include "model/lab/comparison.h"

// Which of a game's models should answer a question.
namespace soundcheck {

using KnobSet = std::vector<const Knob*>;

/// What the user's own presets change, leaving out a bundled version's values and, of several
/// presets, whatever they share. Then all that the scenario sets, and the `varied` ids.
KnobSet knobsInPlay(const Game& game, std::span<const Preset> presets, const Scenario& scenario,
                    const std::vector<std::string>& varied = {});
KnobSet unreadBy(const ModelDescription& model, KnobSet knobs);
/// "“Hits” or “Grace”", cut short if there are many.
std::string eitherLabel(const KnobSet& knobs);

/// Throws an InputError if the model will not do.
using ModelCheck = std::function<void(const ModelDescription&)>;

/// What a question asks of a model.
struct ModelNeeds {
    KnobSet knobs;
    std::vector<std::string> metrics;
    std::vector<std::string> players; ///< One of the first model's will do with a stand-in.
    ModelCheck check;
};

/// The quickest that has it all. If none reads every knob, the quickest that has the rest.
const Model& quickestModelFor(const Game& game, const ModelNeeds& needs);

/// The model that has the last word on a candidate: the authority, if it reads every knob in play.
/// Otherwise the question's own model if that does, or another that does, or else its own again.
const Model& judgeOf(const Question& question, int candidate);
/// Whether a candidate's figures only foretell what the game's authority would find.
bool isForecast(const Comparison& comparison, int candidate);

/// The player of this model who plays the part of another model's player.
const Player& standInFor(std::string_view player, const ModelDescription& model);

} // namespace soundcheck
