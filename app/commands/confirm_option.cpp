#include "app/commands/confirm_option.h"

#include "app/commands/options.h"
#include "model/api/game.h"
#include "model/base/limits.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

std::optional<int> seedsAskedFor(const Arguments& arguments)
{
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
    if (seedsAskedFor(arguments) && request.scenario.seeds.only) {
        throw InputError("--confirm-seeds and --seed do not go together. Keep one.");
    }
    const std::string obstacle =
        whyNotConfirmable(request.model->describe(), request.scenario, request.presets.size());
    if (!obstacle.empty()) {
        throw InputError(obstacle).at(option::confirm.name);
    }
}

std::optional<Confirmation> confirmAsAsked(const Arguments& arguments, const Comparison& comparison)
{
    if (!asksToConfirm(arguments)) {
        return std::nullopt;
    }
    const ConfirmationRequest request{comparison.model.game->authority, seedsAskedFor(arguments)};
    return within(option::confirm, [&] { return confirm(labOf(arguments), comparison, request); });
}

} // namespace soundcheck
