#pragma once

class QMenu;

namespace soundcheck {

class JobBoard;
class StatusStrip;

/// Adds the command that empties the store of runs, if the window uses one.
void addStoreAction(QMenu* menu, JobBoard& board, StatusStrip* status);

} // namespace soundcheck
