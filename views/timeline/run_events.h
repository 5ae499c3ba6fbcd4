#pragma once

#include "views/theme/theme.h"
#include "views/timeline/shown_run.h"

#include <QString>

namespace soundcheck {

/// An event of one of the runs on show. It is good for as long as that run's replay is kept.
struct RunEvent {
    int run = 0;
    const Event* event = nullptr;

    double time() const { return event->time; }
};

/// The events of all the runs, in order of time.
std::vector<RunEvent> eventsOf(const std::vector<ShownRun>& runs);

/// "12:30.5, current: The wolf area falls"
QString eventLine(const std::string& runName, const Event& event);

QColor kindColour(EventRole role, const Theme& theme);

} // namespace soundcheck
