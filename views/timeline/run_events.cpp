#include "views/timeline/run_events.h"

#include "model/base/text.h"

namespace soundcheck {

std::vector<RunEvent> eventsOf(const std::vector<ShownRun>& runs)
{
    std::vector<RunEvent> events;
    for (int run = 0; run < std::ssize(runs); ++run) {
        const auto earlier = std::ssize(events);
        for (const Event& event : runs[run].replay->events()) {
            events.push_back({run, &event});
        }
        std::ranges::inplace_merge(events, events.begin() + earlier, {}, &RunEvent::time);
    }
    return events;
}

QString eventLine(const std::string& runName, const Event& event)
{
    return QString::fromStdString(clockTime(event.time, 1) + ", " + runName + ": " + event.text);
}

QColor kindColour(EventRole role, const Theme& theme)
{
    switch (role) {
    case EventRole::Loss:
    case EventRole::End:
        return theme.enemy;
    case EventRole::Threat:
    case EventRole::Turning:

        return theme.warning;
    case EventRole::Gain:
        return theme.friendly;
    case EventRole::Branch:
        return theme.accent;
    case EventRole::Round:
    case EventRole::Plain:
        break;
    }
    return theme.mutedText;
}

} // namespace soundcheck
