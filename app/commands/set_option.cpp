#include "app/commands/set_option.h"

#include "app/commands/options.h"
#include "app/commands/terminal.h"
#include "app/session/setup_edits.h"
#include "model/api/game.h"
#include "model/base/lists.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::pair<std::string, KnobValue> settingIn(std::string_view text, const Registry& registry)
{
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(fmt::format("{} has no value. Write ID=VALUE.", inQuotes(text)));
    }
    return checkedSetting(registry, text.substr(0, equals), std::string(text.substr(equals + 1)));
}

void warnOfRepeats(const Arguments& arguments, const Registry& registry)
{
    KnobSettings seen;
    for (const std::string& text : arguments.values(option::set)) {
        const auto [id, value] = settingIn(text, registry);
        if (seen.contains(id) && seen[id] != value) {
            warn(fmt::format("--set gives {} more than once. The last, {}, is used.", id,
                             valueText(value)));
        }
        seen[id] = value;
    }
}

void warnOfUnmoved(const std::vector<std::string>& ids)
{
    constexpr std::size_t mostNamed = 4;
    if (!ids.empty()) {
        warn(
            fmt::format("--set does not move {}: a per cent cannot move 0, and a count is rounded.",
                        listInWords(cutShort(ids, mostNamed, "other knob"))));
    }
}

/// For each knob that --set names, its value over each of the bases.
std::map<std::string, std::vector<KnobValue>> valuesOver(const Arguments& arguments,
                                                         const Registry& registry,
                                                         const std::vector<KnobValues>& bases)
{
    const KnobSettings settings = settingsOf(arguments, registry);
    warnOfRepeats(arguments, registry);
    std::map<std::string, std::vector<KnobValue>> values;
    std::vector<std::string> unmoved;
    for (const auto& [id, setting] : settings) {
        const Knob& knob = registry.require(id);
        const std::optional<double> percent = relativeChange(knob, setting);
        std::vector<KnobValue>& each = values[id];
        if (!percent) {
            each = {setting};
            continue;
        }
        for (const KnobValues& base : bases) {
            const KnobValue& from = valueOf(knob, base);
            each.emplace_back(
                within(option::set, [&] { return changedByPercent(knob, from, *percent); }));
            if (*percent != 0 && each.back() == from) {
                addOnce(unmoved, id);
            }
        }
    }
    warnOfUnmoved(unmoved);
    return values;
}

bool isOneValue(const std::vector<KnobValue>& values)
{
    return !values.empty() && std::ranges::count(values, values.front()) == std::ssize(values);
}

} // namespace

KnobSettings settingsOf(const Arguments& arguments, const Registry& registry)
{
    return within(option::set, [&] {
        KnobSettings settings;
        for (const std::string& text : arguments.values(option::set)) {
            const auto [id, value] = settingIn(text, registry);
            settings[id] = value;
        }
        return withoutWildcards(registry, settings);
    });
}

KnobValues overridesOf(const Arguments& arguments, const Registry& registry,
                       const std::vector<KnobValues>& bases)
{
    KnobValues overrides;
    for (const auto& [id, values] : valuesOver(arguments, registry, bases)) {
        if (!isOneValue(values)) {
            throw InputError(fmt::format("--set: {} has no one value here for a per cent to start "
                                         "from. Give the value itself.",
                                         id));
        }
        overrides[id] = values.front();
    }
    return overrides;
}

KnobValues takeOverrides(const Arguments& arguments, const Game& game, std::vector<Preset>& presets)
{
    std::vector<KnobValues> bases(presets.size());
    std::ranges::transform(presets, bases.begin(), &Preset::knobs);
    KnobValues overrides;
    for (const auto& [id, values] : valuesOver(arguments, *game.registry, bases)) {
        if (isOneValue(values)) {
            overrides[id] = values.front();
            continue;
        }
        for (std::size_t index = 0; index < values.size(); ++index) {
            Preset& preset = presets[index];
            preset = copyOf(preset, preset.name, game);
            preset.knobs =
                game.registry->withoutDefaults(overlaid(preset.knobs, {{id, values[index]}}));
        }
    }
    return overrides;
}

} // namespace soundcheck
