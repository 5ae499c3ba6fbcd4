#pragma once

#include "app/commands/command.h"
#include "model/lab/surveys/confirmation.h"

// --confirm, for the commands that compare presets.
namespace soundcheck {

namespace option {
inline const OptionInfo confirm{
    "--confirm", "",
    "Has bots play the comparison on the full rules too, and says whether they agree."};
inline const OptionInfo confirmSeeds{
    "--confirm-seeds", "N", "The seeds that the bots play. The default is 12. Implies --confirm."};
} // namespace option

/// Refuses it for an output that has no room for the answer, such as "a workspace".
void refuseConfirming(const Arguments& arguments, std::string_view output);
/// Refuses, before any run is played, a confirmation that could not be had.
void checkConfirmable(const Arguments& arguments, const Question& request);
/// Nothing unless it was asked for.
std::optional<Confirmation> confirmAsAsked(const Arguments& arguments,
                                           const Comparison& comparison);

} // namespace soundcheck
