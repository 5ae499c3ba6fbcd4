#include "views/knobs/scenario_hold.h"

#include "model/base/text.h"
#include "views/knobs/knob_text.h"

#include <algorithm>

namespace soundcheck {
namespace {

struct PlayerValue {
    std::string player;
    KnobValue value;
};

std::map<std::string, std::vector<PlayerValue>> valuesByKnob(const ModelDescription& model,
                                                             const Scenario& scenario)
{
    std::map<std::string, std::vector<PlayerValue>> values;
    for (const Player& player : model.players) {
        if (std::ranges::find(scenario.players, player.id) == scenario.players.end()) {
            continue;
        }
        for (const auto& [id, value] : player.knobs) {
            values[id].push_back({player.id, value});
        }
    }
    return values;
}

ScenarioHold holdByPlayers(const std::vector<PlayerValue>& values, bool total,
                           const QLocale& locale)
{
    QStringList parts;
    for (const auto& [player, value] : values) {
        parts << QString::fromStdString(player) + " " + shownValue(value, locale);
    }
    const QString lead =
        total ? "Locked by the scenario's players: " : "Some players set their own: ";
    ScenarioHold hold{.reason = lead + parts.join(" · "), .total = total};
    const KnobValue& first = values.front().value;
    if (total && std::ranges::count(values, first, &PlayerValue::value) == std::ssize(values)) {
        hold.value = first;
    }
    return hold;
}

} // namespace

ScenarioHolds holdsOf(const ModelDescription& model, const Scenario& scenario,
                      const QLocale& locale)
{
    ScenarioHolds holds;
    for (const auto& [id, value] : scenario.overrides) {
        holds[id] = {"Locked by the scenario, for all presets.", true, value};
    }
    for (const auto& [id, values] : valuesByKnob(model, scenario)) {
        const bool total = values.size() == scenario.players.size();
        if (total || !holds.contains(id)) {
            holds[id] = holdByPlayers(values, total, locale);
        }
    }
    return holds;
}

QString whyUnread(const Knob& knob, const ModelDescription& model)
{
    if (knob.isReadBy(model.id)) {
        return {};
    }
    return QString::fromStdString("The " + model.name + " does not read this knob.");
}

} // namespace soundcheck
