#include "model/games/coven_rush/world/forest_replay.h"

namespace soundcheck {

std::vector<EventKind> ForestReplay::eventKinds() const
{
    std::vector<EventKind> kinds = forestEventKinds();
    std::erase_if(kinds, [this](const EventKind& kind) {
        return std::ranges::count(allEvents(), kind, &Event::kind) == 0;
    });
    return kinds;
}

void ForestReplay::translateEvents() const
{
    const std::vector<ForestEvent> events = withBookkeeping(forestEvents(), origin());
    const EventLog log = logOf(events, origin());
    for (std::size_t index = 0; index < events.size(); ++index) {
        const ForestEvent& event = events[index];
        m_allEvents.push_back(
            {event.time, event.wave, kindOf(event.kind), log.fields(index), event.text});
        if (!event.isMinor) {
            m_majorEvents.push_back(m_allEvents.back());
        }
    }
}

const std::vector<Event>& ForestReplay::events() const
{
    std::call_once(m_translated, [this] { translateEvents(); });
    return m_majorEvents;
}

const std::vector<Event>& ForestReplay::allEvents() const
{
    std::call_once(m_translated, [this] { translateEvents(); });
    return m_allEvents;
}

} // namespace soundcheck
