#pragma once

#include "app/session/session.h"

#include <QWidget>

class QLabel;

namespace soundcheck {

class RunViewer;

/// The maps and the timeline, tied to the session, with the branching and bookmarking that they ask
/// for.
class RunCard : public QWidget {
    Q_OBJECT

public:
    explicit RunCard(Session& session, QWidget* parent = nullptr);

    RunViewer* viewer() const { return m_viewer; }

signals:
    void remarked(const QString& text);

private:
    QWidget* makeDetourStrip();
    void showRuns();
    void showLooks();
    void showFalls();
    void showState();
    void askForBranch(double time);
    void askForBookmark(double time);

    Session& m_session;
    RunViewer* m_viewer;
    QLabel* m_detourText = nullptr;
    QWidget* m_detour;
};

} // namespace soundcheck
