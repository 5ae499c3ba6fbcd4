#include "app/window/viewpoint_keeper.h"

#include "app/session/session.h"
#include "views/run/run_viewer.h"

#include <QTabWidget>

namespace soundcheck {
namespace {

void noteViewpoint(Session& session, const RunViewer& viewer, const QTabWidget& tabs)
{
    Viewpoint viewpoint = session.document.viewpoint();
    viewpoint.tab = tabs.tabText(tabs.currentIndex()).toStdString();
    // Only the presets' own runs can be found again from a seed.
    const Watcher& watcher = session.watcher;
    if (!watcher.isStale() && watcher.caption().isEmpty() && watcher.seats().empty()) {
        viewpoint.seed = watcher.seed();
        viewpoint.player = watcher.player();
        viewpoint.time = viewer.time();
        viewpoint.framing = viewer.framing();
    }
    session.document.setViewpoint(viewpoint);
}

void showTab(QTabWidget& tabs, const std::string& title)
{
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index).toStdString() == title && tabs.isTabVisible(index)) {
            tabs.setCurrentIndex(index);
        }
    }
}

} // namespace

void keepViewpoint(Session& session, RunViewer* viewer, QTabWidget* tabs)
{
    const auto note = [&session, viewer, tabs] { noteViewpoint(session, *viewer, *tabs); };
    QObject::connect(viewer, &RunViewer::timeChanged, tabs, note);
    QObject::connect(&session.watcher, &Watcher::runsChanged, tabs, note);
    QObject::connect(tabs, &QTabWidget::currentChanged, tabs, note);
    QObject::connect(&session.document, &Document::resumed, tabs,
                     [tabs](const Workspace& opened) { showTab(*tabs, opened.viewpoint.tab); });
}

} // namespace soundcheck
