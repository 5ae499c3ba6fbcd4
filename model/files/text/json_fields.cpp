#include "model/files/text/json_fields.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {

bool isNote(std::string_view key)
{
    return key.starts_with('_') || key.starts_with('$') || key.starts_with("//");
}

KnobValue knobValueOf(const Knob& knob, const JsonInput& value)
{
    if (value.is_boolean()) {
        return checkedValue(knob, value.get<bool>());
    }
    if (value.is_number()) {
        return checkedValue(knob, value.get<double>());
    }
    return checkedValue(knob, value.is_string() ? value.get<std::string>() : value.dump());
}

void readKnobs(const JsonInput& object, const std::string& prefix, const Registry& registry,
               KnobValues& values)
{
    for (const auto& [key, value] : object.items()) {
        if (isNote(key)) {
            continue;
        }
        if (value.is_object() && registry.find(prefix + key) == nullptr) {
            readKnobs(value, prefix + key + ".", registry, values);
            continue;
        }
        const Knob& knob = registry.require(prefix + key);
        if (!values.emplace(knob.id, knobValueOf(knob, value)).second) {
            throw InputError(fmt::format("{} is given twice. Keep only one.", knob.id));
        }
    }
}

std::string textOf(std::string_view key, const JsonInput& value)
{
    if (value.is_structured()) {
        throw InputError(fmt::format("\"{}\" should be text. Put it in double quotes.", key));
    }
    if (value.is_null()) {
        return {};
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void checkFormat(const JsonInput& value, int known)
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
            fmt::format("\"format\" is {}. Write \"format\": {}.", value.dump(), known));
    }
}

} // namespace soundcheck
