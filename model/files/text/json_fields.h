#pragma once

#include "model/files/text/json_input.h"
#include "model/knobs/registry.h"

// The fields that Soundcheck's own JSON files share. A bad one is an InputError.
namespace soundcheck {

/// Whether a key is its author's comment.
bool isNote(std::string_view key);
/// Any single value as text. Null is empty.
std::string textOf(std::string_view key, const JsonInput& value);
/// Refuses a "format" other than the known one.
void checkFormat(const JsonInput& value, int known);

KnobValue knobValueOf(const Knob& knob, const JsonInput& value);
/// Ids may be dotted, or nested as in the game's own files.
void readKnobs(const JsonInput& object, const std::string& prefix, const Registry& registry,
               KnobValues& values);

} // namespace soundcheck
