#pragma once

#include "model/files/text/json_writer.h"
#include "model/lab/comparison.h"

// The pieces of JSON output that several commands share.
namespace soundcheck {

Json summaryJson(const Summary& summary);
Json differenceJson(const Difference& difference);
/// The members that `run` prints for one preset and player, from "preset" to "metrics".
void writeOutcomeFigures(JsonWriter& json, const ModelDescription& model, const std::string& preset,
                         const Outcome& outcome);

} // namespace soundcheck
