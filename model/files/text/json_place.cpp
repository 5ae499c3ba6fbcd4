#include "model/files/text/json_place.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <optional>
#include <utility>

namespace soundcheck {
namespace {

/// In an object that is read whole. Each costs far more memory than its text does.
constexpr std::size_t mostMembers = 250'000;
/// Of a text that may be shown to someone.
constexpr std::size_t longestText = 100'000;

/// Paths are only needed for messages, so they are searched for rather than kept.
std::string pathBetween(PackedJson from, PackedJson target)
{
    if (from.contents.data() == target.contents.data()) {
        return {};
    }
    const bool isList = from.kind == PackedJson::Kind::List;
    for (std::size_t index = 0;; ++index) {
        const std::string_view key = isList ? "" : PackedJson::takeFrom(from.contents).contents;
        const PackedJson child = PackedJson::takeFrom(from.contents);
        if (target.contents.data() <= from.contents.data()) {
            const std::string rest = pathBetween(child, target);
            return isList ? fmt::format("[{}]{}", index, rest) : fmt::format(".{}{}", key, rest);
        }
    }
}

std::string limitInWords(std::size_t limit)
{
    return "within the limit of " + roundedNumber(static_cast<double>(limit));
}

} // namespace

JsonPlace::JsonPlace(PackedJson root, PackedJson value, std::string absentKey)
    : m_root(root),
      m_value(value),
      m_absentKey(std::move(absentKey))
{
}

/// The contents of a list or an object, which are empty if it is absent or null.
std::string_view JsonPlace::packedAs(Kind kind) const
{
    if (*this && !is(kind)) {
        refuse(kind == Kind::List ? "a list, in [ ]" : "an object, in { }");
    }
    return *this ? m_value.contents : std::string_view();
}

JsonPlace JsonPlace::operator[](std::string_view key) const
{
    std::optional<PackedJson> found;
    bool isExact = false;
    for (std::string_view rest = packedAs(Kind::Object); !rest.empty();) {
        const std::string_view name = PackedJson::takeFrom(rest).contents;
        const PackedJson value = PackedJson::takeFrom(rest);
        if (name == key || (!isExact && equalIgnoringCase(trimmed(name), key))) {
            found = value;
            isExact = name == key;
        }
    }
    return {m_root, found.value_or(m_value), found ? "" : fmt::format("{}.{}", m_absentKey, key)};
}

JsonItems JsonPlace::items() const
{
    return {m_root, packedAs(Kind::List)};
}

JsonItems JsonPlace::itemsUpTo(std::size_t limit) const
{
    if (items().size() > limit) {
        refuse(limitInWords(limit));
    }
    return items();
}

std::vector<std::pair<std::string, JsonPlace>> JsonPlace::entries() const
{
    std::vector<std::pair<std::string, JsonPlace>> entries;
    for (std::string_view rest = packedAs(Kind::Object); !rest.empty();) {
        std::string key(PackedJson::takeFrom(rest).contents);
        entries.emplace_back(std::move(key), JsonPlace(m_root, PackedJson::takeFrom(rest)));
        if (entries.size() > mostMembers) {
            refuse(limitInWords(mostMembers) + " keys");
        }
    }
    return entries;
}

std::map<std::string, JsonPlace> JsonPlace::members() const
{
    const auto all = entries();
    return {all.rbegin(), all.rend()};
}

std::array<JsonPlace, 2> JsonPlace::pair(std::string_view wanted) const
{
    JsonItems rest = items();
    if (rest.size() != 2) {
        refuse(wanted);
    }
    JsonPlace first = *rest;
    ++rest;
    return {std::move(first), *rest};
}

double JsonPlace::number() const
{
    if (const std::optional<double> value =
            isPlain() ? parseNumber(m_value.contents) : std::nullopt) {
        return *value;
    }
    if (is(Kind::Number)) {
        return 0; // It is too small for a double.
    }
    refuse("a number, with a point for decimals");
}

double JsonPlace::numberWithin(double least, double most) const
{
    const double value = number();
    if (value < least || value > most) {
        refuse(fmt::format("from {} to {}", least, most));
    }
    return value;
}

std::int64_t JsonPlace::wholeNumber(double least, double most) const
{
    const double value = numberWithin(least, most);
    if (value != std::floor(value)) {
        refuse("a whole number");
    }
    return static_cast<std::int64_t>(value);
}

bool JsonPlace::flag() const
{
    return is(Kind::Flag) ? m_value.contents == "true" : choice({"false", "true"}) == 1;
}

std::string JsonPlace::text() const
{
    if (!isPlain()) {
        refuse("text, in double quotes");
    }
    if (packedSize() > longestText) {
        refuse(limitInWords(longestText) + " bytes");
    }
    return anyText();
}

std::string JsonPlace::anyText() const
{
    if (is(Kind::Text)) {
        return std::string(m_value.contents);
    }
    std::string text;
    appendJson(text);
    return text;
}

void JsonPlace::appendJson(std::string& text) const
{
    const char* separator = "";
    if (is(Kind::List)) {
        text += '[';
        for (const JsonPlace& item : items()) {
            item.appendJson(text += std::exchange(separator, ","));
        }
        text += ']';
    } else if (is(Kind::Object)) {
        text += '{';
        for (const auto& [key, value] : members()) {
            text.append(std::exchange(separator, ",")).append(nlohmann::json(key).dump());
            value.appendJson(text += ':');
        }
        text += '}';
    } else if (is(Kind::Text)) {
        text += nlohmann::json(m_value.contents).dump();
    } else if (is(Kind::Number) && m_value.contents.find_first_of(".eE") != std::string::npos) {
        text += nlohmann::json::parse(m_value.contents).dump();
    } else {
        text += isPresent() ? m_value.contents : "null";
    }
}

std::size_t JsonPlace::choice(const std::vector<std::string>& words) const
{
    for (std::size_t index = 0; isPlain() && index < words.size(); ++index) {
        if (equalIgnoringCase(words[index], trimmed(m_value.contents))) {
            return index;
        }
    }
    refuse(listInWords(words, "or"));
}

std::string JsonPlace::path() const
{
    const std::string path = pathBetween(m_root, m_value) + m_absentKey;
    if (path.empty()) {
        return "the top level";
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

std::string JsonPlace::shown() const
{
    if (is(Kind::List) || is(Kind::Object)) {
        return is(Kind::List) ? "a list of " + std::to_string(items().size()) : "an object";
    }
    return is(Kind::Text) ? inQuotes(m_value.contents) : anyText();
}

void JsonPlace::refuse(std::string_view wanted) const
{
    throw InputError(fmt::format("{} is {}. It should be {}.", path(),
                                 isPresent() ? shown() : "missing", wanted));
}

std::size_t JsonItems::size() const
{
    std::size_t count = 0;
    for (std::string_view rest = m_rest; !rest.empty(); PackedJson::takeFrom(rest)) {
        ++count;
    }
    return count;
}

JsonPlace JsonItems::operator*() const
{
    std::string_view rest = m_rest;
    return {m_root, PackedJson::takeFrom(rest)};
}

} // namespace soundcheck
