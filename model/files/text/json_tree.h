#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Says where each value stands in a text, which a JSON library forgets and an export needs.
namespace soundcheck {

struct JsonNode {
    enum class Kind : std::uint8_t { Null, Boolean, Number, String, Word, Array, Object };

    std::string key;                ///< Unescaped. Empty for an array's entry and for the root.
    std::vector<JsonNode> children; ///< In the text's order, repeated keys included.
    std::uint32_t keyBegin = 0;     ///< Where the key starts, or else the value.
    std::uint32_t begin = 0;        ///< The value's bytes, quotes and brackets included.
    std::uint32_t end = 0;
    Kind kind = Kind::Null;

    bool isContainer() const { return kind == Kind::Array || kind == Kind::Object; }
    /// The designers keep their comments in keys that begin with an underscore.
    bool isNote() const { return key.starts_with('_'); }
    /// Ignores letter case. Null if there is none.
    const JsonNode* member(std::string_view name) const;
};

/// Reads UTF-8 JSON, with comments and trailing commas, in time proportional to its length.
/// Throws an InputError that names the line and column.
JsonNode locateValues(std::string_view text);

/// Reads `a.b=value;c.d=value` as an object with dotted keys. A line end serves as a semicolon.
/// Each value is JSON, or else a Word with no quotes. Throws as locateValues() does.
JsonNode locateOverrides(std::string_view text);

/// A string without its quotes and escapes, and any other value as it is written.
std::string valueIn(std::string_view text, const JsonNode& node);

} // namespace soundcheck
