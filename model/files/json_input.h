#pragma once

#include <nlohmann/json.hpp>

#include <string_view>

namespace soundcheck {

using JsonInput = nlohmann::ordered_json;

/// Reads JSON as people save and type it: with a byte-order mark, in UTF-16, with comments or with
/// trailing commas. A key given twice is refused. An InputError names the line and column.
JsonInput parseJson(std::string_view bytes);

} // namespace soundcheck
