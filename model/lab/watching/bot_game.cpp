#include "model/lab/watching/bot_game.h"

#include "model/lab/comparison_plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

WatchedRun runOf(const Model& model, const Preset& preset, const Scenario& scenario,
                 const BotSeat& seat, Seed seed)
{
    Scenario alone{.players = {seat.player},
                   .seeds = {1, seed},
                   .overrides = scenario.overrides,
                   .branch = scenario.branch};
    std::string bot = seat.player;
    if (const Knob* knob = strategyKnob(model.describe()); knob && !seat.strategy.empty()) {
        alone.overrides[knob->id] = seat.strategy;
        if (KnobValue(seat.strategy) != knob->defaultValue) {
            bot += fmt::format(" ({})", seat.strategy);
        }
    }
    const Comparison plan = planComparison({&model, {preset}, alone});
    return {fmt::format("{} on {}", bot, preset.name), preset.colour,
            plan.outcomes.front().front().spec};
}

} // namespace

const Knob* strategyKnob(const ModelDescription& model)
{
    const Knob* knob = model.registry->find("bot.strategy");
    return knob && knob->isReadBy(model.id) ? knob : nullptr;
}

std::vector<WatchedRun> botGameRuns(const Model& model, const std::vector<Preset>& presets,
                                    const Scenario& scenario, const std::vector<BotSeat>& seats,
                                    Seed seed)
{
    std::vector<WatchedRun> runs;
    for (const BotSeat& seat : seats) {
        const Preset& preset = *std::ranges::find(presets, seat.preset, &Preset::id);
        WatchedRun run = runOf(model, preset, scenario, seat, seed);
        run.preset = preset.id;
        // A second bot under one preset takes a colour that nothing else has.
        if (std::ranges::count(runs, run.colour, &WatchedRun::colour) > 0) {
            run.colour = std::ranges::max(presets, {}, &Preset::colour).colour +
                         static_cast<int>(runs.size());
        }
        runs.push_back(std::move(run));
    }
    return runs;
}

} // namespace soundcheck
