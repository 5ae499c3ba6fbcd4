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

QString kindName(EventKind kind)
{
    switch (kind) {
    case EventKind::Wave:
        return "Wave";
    case EventKind::Fall:
        return "Fall";
    case EventKind::March:
        return "March";
    case EventKind::Merge:
        return "Merge";
    case EventKind::Player:
        return "Player";
    case EventKind::Legend:
        return "Legend";
    case EventKind::NoReturn:
        return "No return";
    case EventKind::Branch:
        return "Branch";
    case EventKind::End:
        return "End";
    }
    return {};
}

QColor kindColour(EventKind kind, const Theme& theme)
{
    switch (kind) {
    case EventKind::Fall:
    case EventKind::End:
        return theme.enemy;
    case EventKind::Merge:
    case EventKind::NoReturn:
    case EventKind::Legend:
        return theme.warning;
    case EventKind::Player:
        return theme.friendly;
    case EventKind::Branch:
        return theme.accent;
    case EventKind::Wave:
    case EventKind::March:
        break;
    }
    return theme.mutedText;
}

} // namespace soundcheck
