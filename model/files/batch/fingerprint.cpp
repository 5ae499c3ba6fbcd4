#include "model/files/batch/fingerprint.h"

#include "model/base/text.h"
#include "model/files/text/json_place.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {

std::optional<std::string> changeBetween(const Fingerprint& one, const Fingerprint& other)
{
    constexpr std::size_t mostChangesNamed = 5;
    Fingerprint differing;
    std::ranges::set_symmetric_difference(one, other, std::back_inserter(differing));
    std::vector<std::string> names;
    for (const auto& [name, digest] : differing) {
        if (names.empty() || names.back() != name) {
            names.push_back(name);
        }
    }
    if (const std::size_t count = names.size(); count > mostChangesNamed) {
        names.resize(mostChangesNamed);
        names.push_back(fmt::format("{} more", count - mostChangesNamed));
    }
    return names.empty() ? std::nullopt : std::optional(listInWords(names));
}

Fingerprint savedFingerprint(const std::string& saved)
{
    const JsonDocument document = readJsonDocument(saved, JsonDocument::Author::Program);
    Fingerprint fingerprint;
    for (const JsonPlace& entry : JsonPlace(document)["fingerprint"].items()) {
        const auto [name, digest] = entry.pair("a name and a digest");
        fingerprint.emplace_back(name.text(), digest.text());
    }
    return fingerprint;
}

} // namespace soundcheck
