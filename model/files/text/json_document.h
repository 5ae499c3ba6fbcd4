#pragma once

#include "model/files/text/json_scanner.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace soundcheck {

/// One value in a JsonDocument.
struct PackedJson {
    using Kind = JsonKind;

    Kind kind = Kind::Null;
    /// A plain value's text, a list's packed items, or an object's packed keys and values in turn.
    std::string_view contents;

    /// Takes the first node off packed contents.
    static PackedJson takeFrom(std::string_view& packed);
};

/// JSON of any size. Whatever its shape, it is packed into about as many bytes as its text. The
/// library's tree takes up to thirty times that, and needs memory even to be destroyed. Read it
/// through a JsonPlace.
class JsonDocument {
public:
    /// A person who gives a key twice has made a slip. Of a program's two, the last wins.
    enum class Author { Program, Person };

    /// Throws as scanJson() does.
    explicit JsonDocument(std::string_view text, Author author = Author::Program);

    PackedJson root() const;

private:
    std::string m_packed;
};

/// Reads a file's bytes, which may have a byte-order mark or be UTF-16.
JsonDocument readJsonDocument(std::string bytes,
                              JsonDocument::Author author = JsonDocument::Author::Person);

/// Whether a key is its author's comment.
bool isNote(std::string_view key);

} // namespace soundcheck
