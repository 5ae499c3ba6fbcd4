#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace soundcheck {

/// As parseJson(), for large files that programs wrote: its time is linear in the size, at the cost
/// of the keys' order and of the check for a key given twice.
nlohmann::json parseLargeJson(std::string_view bytes);

/// A place in a parsed document, which must outlive it. It reads values as people write them, with
/// keys in any letter case and numbers in quotes. A wrong value is an InputError naming its path.
class JsonPlace {
public:
    explicit JsonPlace(const nlohmann::json& root) : m_root(&root), m_value(&root) {}

    /// Whether it is there, and is not null.
    explicit operator bool() const { return isPresent() && !m_value->is_null(); }
    bool isPresent() const { return m_absentKey.empty(); }
    /// Null if it is absent.
    const nlohmann::json& json() const;

    JsonPlace operator[](std::string_view key) const;
    /// These two give nothing for a value that is absent or null.
    std::vector<JsonPlace> items() const;
    std::vector<std::pair<std::string, JsonPlace>> members() const;

    double number() const;
    double numberWithin(double least, double most) const;
    std::int64_t wholeNumber(double least, double most) const;
    bool flag() const;
    /// A number or a flag reads as it is written.
    std::string text() const;

    double numberOr(double fallback) const { return *this ? number() : fallback; }
    bool flagOr(bool fallback) const { return *this ? flag() : fallback; }
    std::string textOr(const std::string& fallback) const { return *this ? text() : fallback; }
    /// The place of its text among the words, whatever its letter case.
    std::size_t choice(const std::vector<std::string>& words) const;

    /// "knobs[2].default"
    std::string path() const;
    /// "PATH is 3. It should be WANTED."
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    JsonPlace(const nlohmann::json* root, const nlohmann::json* value, std::string absentKey = {});

    const nlohmann::json* m_root;
    const nlohmann::json* m_value; ///< If it is absent, the nearest value above it.
    std::string m_absentKey;
};

} // namespace soundcheck
