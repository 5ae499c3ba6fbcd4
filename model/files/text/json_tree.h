#pragma once

#include "model/files/text/json_scanner.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Says where each value stands in a text, so that one can be changed and the rest left alone.
namespace soundcheck {

struct JsonNode {
    using Kind = JsonKind;

    std::string key;                ///< Unescaped. Empty for an array's entry and for the root.
    std::vector<JsonNode> children; ///< In the text's order, repeated keys included.
    std::uint32_t keyBegin = 0;     ///< Where the key starts, or else the value.
    std::uint32_t begin = 0;        ///< The value's bytes, quotes and brackets included.
    std::uint32_t end = 0;
    Kind kind = Kind::Null;

    bool isContainer() const { return kind == Kind::List || kind == Kind::Object; }
    /// The designers keep their comments in keys that begin with an underscore.
    bool isNote() const { return key.starts_with('_'); }
    /// Ignores letter case. Null if there is none.
    const JsonNode* member(std::string_view name) const;
};

/// The trees of scanJson() and scanOverrides().
JsonNode locateValues(std::string_view text);
JsonNode locateOverrides(std::string_view text);

/// A string without its quotes and escapes, and any other value as it is written.
std::string valueIn(std::string_view text, const JsonNode& node);

} // namespace soundcheck
