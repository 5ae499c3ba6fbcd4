#pragma once

#include "model/knobs/knob.h"

#include <nlohmann/json.hpp>

#include <functional>
#include <string_view>

namespace soundcheck {

using Json = nlohmann::ordered_json;

/// A whole number as an integer, and a missing one as null.
Json jsonNumber(double value);
Json jsonValue(const KnobValue& value);
Json jsonValues(const KnobValues& values);
Json textOrNull(const std::string& text);

/// Writes a document as it goes, so that its size costs no memory. Each member and item of an
/// opened object or array has a line to itself.
class JsonWriter {
public:
    explicit JsonWriter(std::function<void(std::string_view)> write) : m_write(std::move(write)) {}

    /// Inside an object these take a key, and elsewhere none.
    void openObject(std::string_view key = {});
    void openArray(std::string_view key = {});
    /// Ends the innermost object or array.
    void close();

    void member(std::string_view key, const Json& value);
    void item(const Json& value) { member({}, value); }

private:
    void startLine(std::string_view key);
    void open(std::string_view key, char opener, char closer);

    std::function<void(std::string_view)> m_write;
    std::string m_closers; ///< Of all that is open, outermost first.
    bool m_empty = true;   ///< Whether the innermost has nothing in it yet.
};

} // namespace soundcheck
