#include "model/files/text/json_settings.h"

#include "model/base/error.h"
#include "model/files/text/json_fields.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

KnobValue writtenValue(const JsonPlace& value)
{
    if (value.is(JsonKind::Flag)) {
        return value.flag();
    }
    return value.is(JsonKind::Number) ? KnobValue(value.number()) : KnobValue(value.anyText());
}

void addSettings(const JsonPlace& object, const std::string& prefix, const Registry& registry,
                 KnobSettings& settings)
{
    for (const auto& [key, value] : object.entries()) {
        if (isNote(key)) {
            continue;
        }
        if (value.is(JsonKind::Object) && registry.find(prefix + key) == nullptr) {
            addSettings(value, prefix + key + ".", registry, settings);
            continue;
        }
        const auto [setting, isNew] =
            settings.insert(checkedSetting(registry, prefix + key, writtenValue(value)));
        if (!isNew) {
            throw InputError(fmt::format("{} is given twice. Keep only one.", setting->first));
        }
    }
}

} // namespace

KnobSettings readSettings(const JsonPlace& object, const Registry& registry)
{
    KnobSettings settings;
    addSettings(object, "", registry, settings);
    return settings;
}

} // namespace soundcheck
