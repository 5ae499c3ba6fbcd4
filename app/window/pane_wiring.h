#pragma once

#include "app/session/session.h"

namespace soundcheck {

class ChartedRuns;
class JobTab;
class Pane;
class PaneDeck;
class QuestionTabs;
class RunFilter;
class RunViewer;
class VersionsPane;

/// Fills the deck with its panes, and ties each to the session.
class PaneWiring : public QObject {
    Q_OBJECT

public:
    static QStringList tabTitles();

    /// The deck, which has those tabs, owns it.
    PaneWiring(Session& session, RunViewer* viewer, PaneDeck* deck);

    PaneDeck* deck() const { return m_deck; }

    /// Asks which repository the rule versions come from, and then shows them.
    void chooseVersionSource();
    void showThisRun();

signals:
    /// One of the runs in the overview was chosen for the maps.
    void runClicked();
    /// A moment is on its way to the maps, which should be in sight.
    void mapsWanted();

private:
    /// What a tab is made from, as bits.
    enum Source { FromSetup = 1, FromResults = 2, FromRuns = 4, FromHistory = 8, FromCharted = 16 };
    /// In the order of tabTitles().
    enum Place { InScorecard, InOverview, InPacing, InCauses, InThisRun, InSkill, InVersions };

    struct Tab {
        QWidget* pane = nullptr;
        int sources = 0;
        std::function<bool(const Game&)> isOffered; ///< With none, it is offered for every game.
    };

    void addTab(QWidget* widget, Place place, const QString& title, const QString& tip, int sources,
                std::function<void()> refresh);
    JobTab* addJobTab(Pane* pane, Place place, const QString& title, const QString& tip,
                      const std::function<void(Job&)>& start);
    /// A job tab that shows what `measure` gives.
    template <typename PaneType, typename Measure, typename Result>
    void addExperiment(PaneType* pane, Place place, const QString& title, const QString& tip,
                       const Measure& measure, void (PaneType::*show)(Result));

    void addOverview();
    void addScorecard();
    void addQuestions();
    void addThisRun();
    void addExperiments();
    void addModels();
    void addVersions(VersionsPane* pane);
    void addTable();
    void addMatrix();
    void addInspector();
    void addEvents();
    void addBookmarks();
    void addHistory();

    void offerTabs();
    void followTab(int page);
    /// Shows a pane the charted runs under the filter, once those have been chosen.
    template <typename PaneType>
    bool showCharted(PaneType* pane);
    void followStaleness(Pane* pane);
    void watchChartedRun(int player, int preset, int run);
    void invalidate(Source source);

    Session& m_session;
    RunViewer* m_viewer;
    PaneDeck* m_deck;
    RunFilter* m_filter;
    ChartedRuns* m_charted;
    QuestionTabs* m_questions = nullptr;
    std::vector<Tab> m_entries;
    QWidget* m_thisRun = nullptr;
    QWidget* m_versions = nullptr;
    JobTab* m_versionsJob = nullptr;
};

} // namespace soundcheck
