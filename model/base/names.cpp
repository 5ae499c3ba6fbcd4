#include "model/base/names.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace soundcheck {
namespace {

/// The same for names that a reader could not tell apart.
std::string lookOf(std::string name)
{
    std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, ' ');
    return lowerCase(trimmed(name));
}

} // namespace

std::string withoutDirectionControls(std::string_view text)
{
    // U+202A to U+202E, and U+2066 to U+2069.
    const auto isControl = [](std::string_view bytes) {
        return (bytes >= "\xE2\x80\xAA" && bytes <= "\xE2\x80\xAE") ||
               (bytes >= "\xE2\x81\xA6" && bytes <= "\xE2\x81\xA9");
    };
    constexpr std::size_t controlBytes = 3;
    std::string result;
    for (const char byte : text) {
        result += byte;
        const std::size_t start = result.size() - std::min(result.size(), controlBytes);
        if (isControl(std::string_view(result).substr(start))) {
            result.resize(start);
        }
    }
    return result;
}

std::vector<std::string> namedApart(std::vector<std::string> names)
{
    std::set<std::string> taken;
    for (std::string& name : names) {
        name = withoutDirectionControls(name);
        taken.insert(lookOf(name));
    }
    std::map<std::string, int> lastNumber;
    for (std::string& name : names) {
        int& number = lastNumber[lookOf(name)];
        if (++number > 1) {
            while (!taken.insert(lookOf(fmt::format("{} ({})", name, number))).second) {
                ++number;
            }
            name = fmt::format("{} ({})", name, number);
        }
    }
    return names;
}

} // namespace soundcheck
