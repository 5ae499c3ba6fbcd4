#pragma once

#include "app/commands/command.h"
#include "model/lab/surveys/confirmation.h"

// The full rules' last word, for the commands that compare presets.
namespace soundcheck {

namespace option {
inline const OptionInfo confirm{
    "--confirm", "",
    "Plays 12 seeds of the full rules too, even with --model, and takes their verdict."};
inline const OptionInfo confirmSeeds{
    "--confirm-seeds", "N",
    "The same on this many seeds. N+ adds more for the candidates that are still in doubt."};
} // namespace option

/// Refuses it for an output that has no room for the answer, such as "a workspace".
void refuseConfirming(const Arguments& arguments, std::string_view output);
/// Refuses, before any run is played, a confirmation that could not be had.
void checkConfirmable(const Arguments& arguments, const Question& request);
/// Whether, with no model named, seeds of the full rules are added until the verdict is decided.
bool ripens(const Arguments& arguments);

/// Says how many runs the plan takes and for how long, if that is long.
void announceRuns(const Arguments& arguments, const Comparison& plan, bool untilDecided);

/// Nothing unless it was asked for, or the comparison is a forecast that ripens.
std::optional<Confirmation> confirmAsAsked(const Arguments& arguments,
                                           const Comparison& comparison);

} // namespace soundcheck
