#include "model/lab/surveys/bot_comparison.h"

#include <algorithm>

namespace soundcheck {

const Player& botFor(const Player& player, const ModelDescription& quick,
                     const ModelDescription& full)
{
    const bool idle = !quick.players.empty() && player.id == quick.players.front().id;
    return idle ? full.players.front() : full.player(full.showcasePlayer);
}

Question botComparison(const Comparison& quick, const ConfirmationRequest& request)
{
    const ModelDescription& full = request.model->describe();
    Scenario scenario = quick.scenario;
    scenario.model = full.id;
    scenario.precision.reset();
    scenario.seeds.count = request.seeds.value_or(std::min(quick.seedCount(), full.defaultSeeds));
    scenario.players.clear();
    for (const Player& player : quick.players) {
        scenario.players.push_back(botFor(player, quick.model, full).id);
    }
    // With detail, the same runs serve the window if the designer then switches to that model.
    return {.model = request.model, .presets = quick.presets, .scenario = scenario};
}

} // namespace soundcheck
