#pragma once

#include "model/lab/finding.h"
#include "model/lab/surveys/ripening.h"

// A quick model's forecast, set beside the verdict of a more faithful model.
namespace soundcheck {

enum class Agreement { Agrees, Disagrees, CannotTell };

/// "agrees", "disagrees" or "cannot tell".
std::string_view nameOf(Agreement agreement);

/// Two clear changes agree if they go the same way. Otherwise the bots disagree only where the two
/// intervals have nothing in common.
Agreement agreementOf(const Difference& quick, const Difference& bots);

/// One player's change in the headline or in the skill gap, under both models.
struct ConfirmedPlayer {
    Player player;
    Player bot;
    Difference quick;
    Difference bots; ///< Of no pairs if there was nothing to run.
    Agreement agreement = Agreement::CannotTell;
};

struct ConfirmedPreset {
    std::string name;
    /// It disagrees if it does for any player or gap, and agrees only if it does for all.
    Agreement agreement = Agreement::CannotTell;
    std::string headline;
    std::vector<std::string> notes;
    std::vector<ConfirmedPlayer> players;
    std::vector<ConfirmedPlayer> gaps;
    ComparisonPtr runs; ///< The last look that it is in, or null.
    /// Its place there, if that verdict is to replace the forecast.
    std::optional<int> verdictAt;
};

struct Confirmation {
    ModelDescription quickModel;
    ModelDescription botModel;
    int seeds = 0;                        ///< That the bots have played for every candidate.
    std::vector<ConfirmedPreset> presets; ///< The candidates, in the comparison's order.
    bool final = true;                    ///< False while seeds are still being added.
    ComparisonPtr runs; ///< Of the baseline and the candidates that were played. May be null.
    Looks looks;        ///< Those runs, and then more for the candidates that were still in doubt.
    bool ripened = false; ///< Seeds were added until it was decided.
};

struct ConfirmationRequest {
    const Model* model = nullptr; ///< The confirming one.
    /// The default is the model's own number, or the comparison's if that is fewer.
    std::optional<int> seeds;
    /// Plays only the candidates that this model has the last word on, and adds seeds until they
    /// are decided.
    bool ripens = false;
    std::function<void(const Confirmation&)> onEstimate;
};

/// Why bots cannot check a comparison, as a sentence with the way out, or nothing if they can.
std::string whyNotConfirmable(const ModelDescription& model, const Scenario& scenario,
                              std::size_t presets);

/// What the confirming model would play first: the same scenario, with each player's stand-in.
/// It has only the baseline if there is nothing to play.
Question botQuestion(const Comparison& quick, const ConfirmationRequest& request);

/// Throws InputError and Cancelled.
Confirmation confirm(const Lab& lab, const Comparison& quick, const ConfirmationRequest& request);
/// The same from runs that have been played, which may be none. Presets go by their ids and values.
Confirmation confirmationFrom(const Comparison& quick, const Model& model, Looks looks);

/// The best answer there is for a preset: the confirming model's where that has the last word, with
/// a note if the forecast was wrong. `confirmation` may be null.
Finding verdictFor(const Comparison& quick, const Confirmation* confirmation, int preset);

} // namespace soundcheck
