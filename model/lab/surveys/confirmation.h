#pragma once

#include "model/lab/comparison.h"

// A quick model's verdict, checked by bots on the model that plays the real rules.
namespace soundcheck {

enum class Agreement { Agrees, Disagrees, CannotTell };

/// "agrees", "disagrees" or "cannot tell".
std::string_view nameOf(Agreement agreement);

/// Two clear changes agree if they go the same way. Otherwise the bots disagree only where the two
/// intervals have nothing in common.
Agreement agreementOf(const Difference& quick, const Difference& bots);

/// One player's change in the headline, under both models.
struct ConfirmedPlayer {
    Player player;
    Player bot;
    Difference quick;
    Difference bots; ///< Of no pairs if there was nothing to run.
    Agreement agreement = Agreement::CannotTell;
};

struct ConfirmedPreset {
    std::string name;
    int colour = 0;
    /// It disagrees if it does for any player, and agrees only if it does for all.
    Agreement agreement = Agreement::CannotTell;
    std::string headline;
    std::vector<std::string> figures; ///< Both models' figures, a sentence for each player.
    std::vector<std::string> notes;
    std::vector<ConfirmedPlayer> players;
};

struct Confirmation {
    ModelDescription quickModel;
    ModelDescription botModel;
    int seeds = 0;                        ///< That the bots have played.
    std::vector<ConfirmedPreset> presets; ///< The candidates, in the comparison's order.
    bool final = true;                    ///< False while seeds are still filling in.
};

struct ConfirmationRequest {
    const Model* model = nullptr; ///< The confirming one.
    /// The default is the model's own number, or the comparison's if that is fewer.
    std::optional<int> seeds;
    std::function<void(const Confirmation&)> onEstimate;
};

/// Why bots cannot check a comparison, as a sentence with the way out, or nothing if they can.
std::string whyNotConfirmable(const ModelDescription& model, const Scenario& scenario,
                              std::size_t presets);

/// Idle play is checked by the idle bot, and any other by the confirming model's showcase player.
/// If that model reads nothing that changed, nothing is run. Throws InputError and Cancelled.
Confirmation confirm(const Lab& lab, const Comparison& quick, const ConfirmationRequest& request);

} // namespace soundcheck
