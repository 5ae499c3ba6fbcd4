#include "model/files/json_place.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

namespace soundcheck {
namespace {

/// Paths are only needed for messages, so they are searched for rather than kept.
std::optional<std::string> pathBetween(const nlohmann::json& from, const nlohmann::json* target)
{
    if (&from == target) {
        return "";
    }
    if (!from.is_structured()) {
        return std::nullopt;
    }
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        if (const std::optional<std::string> rest = pathBetween(*child, target)) {
            return from.is_array() ? fmt::format("[{}]{}", index, *rest)
                                   : fmt::format(".{}{}", child.key(), *rest);
        }
    }
    return std::nullopt;
}

std::string shown(const nlohmann::json& value)
{
    if (value.is_structured()) {
        return value.is_array() ? "a list of " + std::to_string(value.size()) : "an object";
    }
    return value.is_string() ? inQuotes(value.get_ref<const std::string&>()) : value.dump();
}

} // namespace

JsonPlace::JsonPlace(const nlohmann::json* root, const nlohmann::json* value, std::string absentKey)
    : m_root(root),
      m_value(value),
      m_absentKey(std::move(absentKey))
{
}

const nlohmann::json& JsonPlace::json() const
{
    static const nlohmann::json nothing;
    return isPresent() ? *m_value : nothing;
}

JsonPlace JsonPlace::operator[](std::string_view key) const
{
    if (*this) {
        if (!m_value->is_object()) {
            refuse("an object, in { }");
        }
        if (const auto exact = m_value->find(key); exact != m_value->end()) {
            return {m_root, &*exact};
        }
        for (auto member = m_value->begin(); member != m_value->end(); ++member) {
            if (equalIgnoringCase(trimmed(member.key()), key)) {
                return {m_root, &*member};
            }
        }
    }
    return {m_root, m_value, fmt::format("{}.{}", m_absentKey, key)};
}

std::vector<JsonPlace> JsonPlace::items() const
{
    if (*this && !m_value->is_array()) {
        refuse("a list, in [ ]");
    }
    std::vector<JsonPlace> items;
    items.reserve(json().size());
    for (const nlohmann::json& item : json()) {
        items.push_back({m_root, &item});
    }
    return items;
}

std::vector<std::pair<std::string, JsonPlace>> JsonPlace::members() const
{
    if (*this && !m_value->is_object()) {
        refuse("an object, in { }");
    }
    std::vector<std::pair<std::string, JsonPlace>> members;
    for (auto member = json().begin(); member != json().end(); ++member) {
        members.emplace_back(member.key(), JsonPlace(m_root, &*member));
    }
    return members;
}

double JsonPlace::number() const
{
    if (json().is_number()) {
        return m_value->get<double>();
    }
    if (json().is_string()) {
        if (const std::optional<double> value = parseNumber(text())) {
            return *value;
        }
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
    return json().is_boolean() ? m_value->get<bool>() : choice({"false", "true"}) == 1;
}

std::string JsonPlace::text() const
{
    if (!*this || m_value->is_structured()) {
        refuse("text, in double quotes");
    }
    return m_value->is_string() ? m_value->get<std::string>() : m_value->dump();
}

std::size_t JsonPlace::choice(const std::vector<std::string>& words) const
{
    const std::string word = *this && !m_value->is_structured() ? text() : "";
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (equalIgnoringCase(words[index], trimmed(word))) {
            return index;
        }
    }
    refuse(listInWords(words, "or"));
}

std::string JsonPlace::path() const
{
    const std::string path = pathBetween(*m_root, m_value).value_or("") + m_absentKey;
    if (path.empty()) {
        return "the top level";
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

void JsonPlace::refuse(std::string_view wanted) const
{
    throw InputError(fmt::format("{} is {}. It should be {}.", path(),
                                 isPresent() ? shown(*m_value) : "missing", wanted));
}

} // namespace soundcheck
