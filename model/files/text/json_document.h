#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace soundcheck {

/// One value in a JsonDocument.
struct PackedJson {
    enum class Kind { Null, Flag, Number, Text, List, Object };

    Kind kind = Kind::Null;
    /// A plain value's text, a list's packed items, or an object's packed keys and values in turn.
    std::string_view contents;

    /// Takes the first node off packed contents.
    static PackedJson takeFrom(std::string_view& packed);
};

/// Why the library could not read a text.
class JsonFault : public std::runtime_error {
public:
    enum class Kind { Syntax, Depth, HugeNumber };

    JsonFault(Kind why, std::size_t at) : std::runtime_error("bad JSON"), kind(why), offset(at) {}

    Kind kind;
    std::size_t offset; ///< 0 for Depth.
};

/// JSON that a program wrote, of any size. Whatever its shape, it is packed into about as many
/// bytes as its text. The library's own tree takes up to thirty times that, and needs memory even
/// to be destroyed. Read it through a JsonPlace.
class JsonDocument {
public:
    enum class Comments { Refused, Skipped };

    /// Throws a JsonFault.
    explicit JsonDocument(std::string_view text, Comments comments = Comments::Refused);

    PackedJson root() const;

private:
    std::string m_packed;
};

/// Reads a file's bytes as parseJson() does, except that the last of two equal keys wins.
JsonDocument readJsonDocument(std::string bytes);

} // namespace soundcheck
