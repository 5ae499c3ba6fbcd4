#include "model/games/coven_rush/world/forest_replay.h"

namespace soundcheck {

std::vector<EventKind> ForestReplay::eventKinds() const
{
    // In the order of ForestEventKind.
    return {{"wave", "Wave", EventRole::Round},
            {"fall", "Fall", EventRole::Loss},
            {"march", "March", EventRole::Plain},
            {"merge", "Merge", EventRole::Threat},
            {"player", "Player", EventRole::Gain},
            {"legend", "Legend", EventRole::Threat},
            {"noReturn", "No return", EventRole::Turning},
            {"branch", "Branch", EventRole::Branch},
            {"end", "End", EventRole::End}};
}

const std::vector<Event>& ForestReplay::events() const
{
    std::call_once(m_translated, [this] {
        const std::vector<EventKind> kinds = eventKinds();
        for (const ForestEvent& event : forestEvents()) {
            KnobValues fields;
            const auto add = [&](const char* name, double value, double absent) {
                if (value != absent) {
                    fields[name] = value;
                }
            };
            add("area", event.area, -1);
            add("fromArea", event.fromArea, -1);
            add("count", event.count, 0);
            add("value", event.value, 0);
            m_neutralEvents.push_back({event.time, event.wave,
                                       kinds.at(static_cast<std::size_t>(event.kind)),
                                       std::move(fields), event.text});
        }
    });
    return m_neutralEvents;
}

std::optional<TraceHeading> ForestReplay::traceHeading(const std::string& unit) const
{
    return unit == "F" ? std::optional(TraceHeading{"Power meter", "Fighting value"})
                       : std::nullopt;
}

} // namespace soundcheck
