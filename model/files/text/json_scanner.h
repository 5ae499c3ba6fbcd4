#pragma once

#include "model/base/error.h"

#include <cstdint>
#include <string>
#include <string_view>

// The one parser of JSON. It is ours because the library's forgets where each value stands, which
// an export needs, and refuses the trailing commas that people type.
namespace soundcheck {

/// A Word is an override's value that has no quotes.
enum class JsonKind : std::uint8_t { Null, Flag, Number, Text, Word, List, Object };

class JsonSyntaxError : public InputError {
public:
    JsonSyntaxError(const std::string& message, std::size_t at) : InputError(message), offset(at) {}

    std::size_t offset;
};

/// Is told of each part of a text in turn. Offsets take in quotes and brackets.
class JsonListener {
public:
    virtual ~JsonListener() = default;

    /// The next value is this member of an object.
    virtual void key(std::string_view key, std::size_t begin) = 0;
    virtual void plain(JsonKind kind, std::size_t begin, std::size_t end) = 0;
    virtual void open(JsonKind kind, std::size_t begin) = 0;
    virtual void close(JsonKind kind, std::size_t end) = 0;
};

/// Reads UTF-8 JSON, with comments and trailing commas, in time proportional to its length.
/// Throws an InputError that names the line and column.
void scanJson(std::string_view text, JsonListener& listener);

/// Reads `a.b=value;c.d=value` as an object with dotted keys. A line end serves as a semicolon.
/// Each value is JSON, or else a Word. Throws as scanJson() does.
void scanOverrides(std::string_view text, JsonListener& listener);

/// A JSON string without its quotes and escapes. It is a view of `literal` or of `buffer`.
std::string_view unquoted(std::string_view literal, std::string& buffer);

} // namespace soundcheck
