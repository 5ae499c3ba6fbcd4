#include "model/files/text/json_fields.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>

namespace soundcheck {

std::vector<std::string> unknownKeys(const JsonPlace& object, const std::vector<std::string>& known)
{
    std::vector<std::string> warnings;
    for (const auto& [key, value] : object.entries()) {
        const auto isSame = std::bind_front(equalIgnoringCase, trimmed(key));
        if (!isNote(key) && std::ranges::none_of(known, isSame)) {
            warnings.push_back(fmt::format("Soundcheck does not know the key {}, and ignores it.{}",
                                           inQuotes(value.path()), didYouMean(key, known)));
        }
    }
    return warnings;
}

std::string textOf(std::string_view key, const JsonPlace& value)
{
    if (value.is(JsonKind::List) || value.is(JsonKind::Object)) {
        throw InputError(fmt::format("\"{}\" should be text. Put it in double quotes.", key));
    }
    return value ? value.anyText() : "";
}

void checkFormat(const JsonPlace& value, int known)
{
    const std::optional<double> format = parseNumber(textOf("format", value));
    if (format > known) {
        throw InputError(
            fmt::format("\"format\" is {}, and this Soundcheck reads format {}. Open it "
                        "with a newer Soundcheck.",
                        *format, known));
    }
    if (format != known) {
        throw InputError(
            fmt::format("\"format\" is {}. Write \"format\": {}.", value.anyText(), known));
    }
}

} // namespace soundcheck
