#pragma once

#include "app/session/session.h"

#include <QFrame>

class QTabWidget;

namespace soundcheck {

class Pane;
class RunViewer;
class VersionsPane;

/// The tabs under the timeline. Only the one that is showing is kept up to date.
class PaneDeck : public QFrame {
    Q_OBJECT

public:
    PaneDeck(Session& session, RunViewer* viewer, QWidget* parent = nullptr);

    QTabWidget* tabs() const { return m_tabs; }
    /// Asks which repository the rule versions come from, and then shows them.
    void chooseVersionSource();
    void showThisRun();

signals:
    /// One of the runs in the overview was chosen for the maps.
    void runClicked();

private:
    /// What a tab is made from, as bits.
    enum Source { FromSetup = 1, FromResults = 2, FromRuns = 4, FromHistory = 8 };

    struct Tab {
        int sources = 0;
        std::function<void()> refresh;
        std::function<bool(const Game&)> isOffered; ///< With none, it is offered for every game.
        bool outdated = true;
        bool asked =
            false; ///< Whether she has asked for its slow work, on the rules as they stand.
    };

    void addTab(QWidget* widget, const QString& title, const QString& tip, int sources,
                std::function<void()> refresh);
    /// A tab whose result is worked out in the background, after the comparison and only when seen.
    template <typename PaneType, typename Measure, typename Result>
    void addExperiment(PaneType* pane, const QString& title, const QString& tip,
                       const Measure& measure, void (PaneType::*show)(Result));
    /// The same, for a tab that starts its job itself.
    void addJobTab(Pane* pane, const QString& title, const QString& tip,
                   const std::function<void(Job&)>& start);
    void addOverview();
    void addThisRun();
    void addExperiments();
    void addVersions(VersionsPane* pane);
    void addTable();
    void addMatrix();
    void addInspector();
    void addEvents();
    void addBookmarks();
    void addHistory();
    void followStaleness(Pane* pane);
    void invalidate(Source source);
    void refreshCurrent();

    Session& m_session;
    RunViewer* m_viewer;
    QTabWidget* m_tabs;
    std::vector<Tab> m_entries;
    int m_thisRunTab = 0;
    int m_versionsTab = 0;
    bool m_refreshPending = false;
};

} // namespace soundcheck
