#pragma once

#include "model/files/text/json_place.h"
#include "model/knobs/registry.h"

// The fields that Soundcheck's own JSON files share. A bad one is an InputError.
namespace soundcheck {

/// Any single value as text. Null is empty.
std::string textOf(std::string_view key, const JsonPlace& value);
/// Refuses a "format" other than the known one.
void checkFormat(const JsonPlace& value, int known);

/// A sentence for each key of the object that is neither known nor a note.
std::vector<std::string> unknownKeys(const JsonPlace& object,
                                     const std::vector<std::string>& known);

} // namespace soundcheck
