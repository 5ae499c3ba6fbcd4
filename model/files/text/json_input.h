#pragma once

#include "model/base/error.h"

#include <nlohmann/json.hpp>

#include <string_view>

namespace soundcheck {

using JsonInput = nlohmann::ordered_json;

/// Reads JSON as people save and type it: with a byte-order mark, in UTF-16, with comments or with
/// trailing commas. A key given twice is refused. An InputError names the line and column.
JsonInput parseJson(std::string_view bytes);

/// What is wrong at this offset of a JSON text, with its line and column and the likely way out.
InputError jsonSyntaxError(std::string_view text, std::size_t offset);
InputError jsonDepthError(std::string_view text, std::size_t offset);

} // namespace soundcheck
