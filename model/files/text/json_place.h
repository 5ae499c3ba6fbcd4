#pragma once

#include "model/files/text/json_document.h"

#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace soundcheck {

class JsonItems;

/// A place in a document, which must outlive it. It reads values as people write them, with keys in
/// any letter case and numbers in quotes. A wrong value is an InputError naming its path.
class JsonPlace {
public:
    using Kind = PackedJson::Kind;

    explicit JsonPlace(const JsonDocument& document) : m_root(document.root()), m_value(m_root) {}

    /// Whether it is there, and is not null.
    explicit operator bool() const { return !is(Kind::Null); }
    bool isPresent() const { return m_absentKey.empty(); }
    /// One that is absent is null.
    bool is(Kind kind) const { return kind == (isPresent() ? m_value.kind : Kind::Null); }

    JsonPlace operator[](std::string_view key) const;
    /// These four give nothing for a value that is absent or null.
    JsonItems items() const;
    JsonItems itemsUpTo(std::size_t limit) const;
    /// In the text's order.
    std::vector<std::pair<std::string, JsonPlace>> entries() const;
    std::map<std::string, JsonPlace> members() const;
    /// A list of two. `wanted` is as for refuse().
    std::array<JsonPlace, 2> pair(std::string_view wanted) const;

    double number() const;
    double numberWithin(double least, double most) const;
    std::int64_t wholeNumber(double least, double most) const;
    bool flag() const;
    /// A number or a flag reads as it is written.
    std::string text() const;
    /// As text(), but of any length. A list or an object reads as compact JSON, with its keys
    /// sorted.
    std::string anyText() const;

    double numberOr(double fallback) const { return *this ? number() : fallback; }
    bool flagOr(bool fallback) const { return *this ? flag() : fallback; }
    std::string textOr(const std::string& fallback) const { return *this ? text() : fallback; }
    /// The place of its text among the words, whatever its letter case.
    std::size_t choice(const std::vector<std::string>& words) const;

    /// About the length of its JSON.
    std::size_t packedSize() const { return m_value.contents.size(); }
    /// "knobs[2].default"
    std::string path() const;
    /// "PATH is 3. It should be WANTED."
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    friend class JsonItems;

    JsonPlace(PackedJson root, PackedJson value, std::string absentKey = {});

    bool isPlain() const { return *this && !is(Kind::List) && !is(Kind::Object); }
    std::string_view packedAs(Kind kind) const;
    void appendJson(std::string& text) const;
    std::string shown() const;

    PackedJson m_root;
    PackedJson m_value; ///< If it is absent, the nearest value above it.
    std::string m_absentKey;
};

/// A list's items, each found as it is reached, so that a long list costs no memory.
class JsonItems {
public:
    JsonItems(PackedJson root, std::string_view packed) : m_root(root), m_rest(packed) {}

    bool empty() const { return m_rest.empty(); }
    /// Counts them.
    std::size_t size() const;

    // It is its own iterator.
    JsonItems begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }
    JsonPlace operator*() const;
    void operator++() { PackedJson::takeFrom(m_rest); }
    bool operator==(std::default_sentinel_t /*end*/) const { return empty(); }

private:
    PackedJson m_root;
    std::string_view m_rest;
};

} // namespace soundcheck
