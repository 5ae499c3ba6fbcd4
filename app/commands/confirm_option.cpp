#include "app/commands/confirm_option.h"

#include "app/commands/batch_command.h"
#include "app/commands/options.h"
#include "app/commands/terminal.h"
#include "model/api/game.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/surveys/ripening.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

bool allowsMoreSeeds(const Arguments& arguments)
{
    return arguments.value(option::confirmSeeds).value_or("").ends_with('+');
}

std::optional<int> seedsAskedFor(Arguments arguments)
{
    if (allowsMoreSeeds(arguments)) {
        arguments.options[option::confirmSeeds.name].back().pop_back();
    }
    return countOf(arguments, option::confirmSeeds, 1, limits::runsInBatch);
}

bool asksToConfirm(const Arguments& arguments)
{
    return arguments.value(option::confirm) || arguments.value(option::confirmSeeds);
}

} // namespace

void refuseConfirming(const Arguments& arguments, std::string_view output)
{
    if (asksToConfirm(arguments)) {
        throw InputError(fmt::format(
            "--confirm: {} has no room for the bots' answer. Ask for a table, JSON or a report.",
            output));
    }
}

void checkConfirmable(const Arguments& arguments, const Question& request)
{
    if (!asksToConfirm(arguments)) {
        return;
    }
    if (seedsAskedFor(arguments) && request.scenario.seeds.areNamed()) {
        throw InputError("--confirm-seeds and --seed do not go together. Keep one.");
    }
    const std::string obstacle =
        whyNotConfirmable(request.model->describe(), request.scenario, request.presets.size());
    // A command that chose the full rules by itself has done what was asked.
    if (!obstacle.empty() && !(choosesModel(arguments) && request.model->describe().confirms)) {
        throw InputError(obstacle).at(option::confirm.name);
    }
}

bool ripens(const Arguments& arguments)
{
    // No shard can tell when a verdict is decided, so the merge adds those seeds.
    return choosesModel(arguments) && !asksToConfirm(arguments) && !isShard(arguments);
}

void announceRuns(const Arguments& arguments, const Comparison& plan, bool untilDecided)
{
    const int seeds = untilDecided ? mostRipeningSeeds(plan) : plan.scenario.seeds.size();
    const std::int64_t runs = runsPerSeed(plan) * seeds;
    const std::string cost = costOfRuns(plan.model, runs, labOf(arguments).jobs);
    if (cost.empty() || (arguments.batch && (arguments.batch->isMerge || isShard(arguments)))) {
        return;
    }
    inform(untilDecided || plan.scenario.precision
               ? fmt::format("Playing the {} until it can tell: up to {}, {}", plan.model.name,
                             counted(runs, "run"), cost)
               : fmt::format("{} of the {}, {}", counted(runs, "run"), plan.model.name, cost));
}

std::optional<Confirmation> confirmAsAsked(const Arguments& arguments, const Comparison& comparison)
{
    const ConfirmationRequest request{comparison.model.game->authority, seedsAskedFor(arguments),
                                      ripens(arguments) || allowsMoreSeeds(arguments)};
    if (!(asksToConfirm(arguments) || request.ripens) ||
        !whyNotConfirmable(comparison.model, comparison.scenario, comparison.presets.size())
             .empty()) {
        return std::nullopt;
    }
    return within(option::confirm, [&] {
        if (const Question bots = botQuestion(comparison, request); bots.presets.size() > 1) {
            announceRuns(arguments, planComparison(bots), request.ripens);
        }
        return confirm(labOf(arguments), comparison, request);
    });
}

} // namespace soundcheck
