#pragma once

#include "app/session/session.h"
#include "views/clip/clip.h"

#include <QTimer>

class QMenu;

namespace soundcheck {

class RunViewer;

/// Shares what is on the maps: as a picture, as a clip, or as a command that opens it again.
class MomentCommands : public QObject {
    Q_OBJECT

public:
    /// Adds its items to the menu.
    MomentCommands(Session& session, RunViewer* viewer, QMenu* menu, QWidget* window);

signals:
    void remarked(const QString& text);

private:
    void copyPicture();
    void copyCommand();
    void askForClip();
    void makeClip(const ClipPlan& plan, const QString& path);
    void drawClip();

    Session& m_session;
    RunViewer* m_viewer;
    QWidget* m_window;
    std::unique_ptr<ClipPainter> m_clip; ///< While one is being drawn.
    QString m_clipPath;
    QTimer m_drawing;
    Job m_job;
};

} // namespace soundcheck
