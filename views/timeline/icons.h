#pragma once

#include <QIcon>

namespace soundcheck {

enum class TimelineIcon {
    Start,
    PreviousEvent,
    PreviousFrame,
    Play,
    Pause,
    NextFrame,
    NextEvent,
    End,
    Difference,
    Branch,
    Bookmark,
};

/// It is drawn when it is shown, so it is sharp at any scale and follows the theme.
QIcon timelineIcon(TimelineIcon icon);

} // namespace soundcheck
