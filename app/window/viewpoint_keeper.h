#pragma once

class QTabWidget;

namespace soundcheck {

class RunViewer;
struct Session;

/// Tells the document which seed, moment and tab are showing, and shows a workspace's tab when it
/// opens. The watcher goes back to the seed and the moment.
void keepViewpoint(Session& session, RunViewer* viewer, QTabWidget* tabs);

} // namespace soundcheck
