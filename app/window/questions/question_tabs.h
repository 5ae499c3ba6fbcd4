#pragma once

#include "app/session/session.h"
#include "model/lab/questions/blame.h"
#include "model/lab/questions/pacing.h"
#include "model/report/document/report.h"
#include "views/questions/run_choice.h"

#include <QTimer>

namespace soundcheck {

class CausesPane;
class PacingPane;
class QuestionPane;
class RunFilter;

using ReportMaker = std::function<Report(const Lab&)>;

/// Keeps Pacing and Causes answered. They share one choice of model, player and seeds, and only the
/// one that is showing plays any runs.
class QuestionTabs : public QObject {
    Q_OBJECT

public:
    QuestionTabs(Session& session, RunFilter* filter, QWidget* parent);

    PacingPane* pacingPane() const { return m_pacingPane; }
    CausesPane* causesPane() const { return m_causesPane; }
    /// Whether the game gives what each is made from, as far as is known.
    bool hasPacing() const;
    bool hasCauses() const;
    /// Asks again whatever is showing and is out of date, once the designer's hand rests.
    void refresh();
    /// Null while neither is showing.
    void setShown(const QWidget* pane);

signals:
    /// A moment was chosen, and its run is on its way to the maps.
    void runOpened();
    void reportReady(const soundcheck::Report& report);
    void reportWanted(const QString& title, const soundcheck::ReportMaker& make);

private:
    /// The designer's, with the usual filled in for whatever she has not chosen.
    RunChoice choice() const;
    Inquiry inquiry() const;
    void connectChooser(RunChooser* chooser);
    void connectPacing();
    void connectCauses();
    void ask();
    void askPacing(const Inquiry& asked);
    void askCauses(const Inquiry& asked);
    void showPacing();
    void showBlame();
    void showProgress();
    void choosePlaytests();
    void showWorstSeeds();
    void watch(const Coverage& coverage, int track, int run, double time, const std::string& what);

    Session& m_session;
    RunFilter* m_filter;
    PacingPane* m_pacingPane;
    CausesPane* m_causesPane;
    QuestionPane* m_shown = nullptr;
    RunChoice m_chosen;
    BlameSubject m_subject;
    std::vector<std::string> m_playtests; ///< Paths.
    /// What each pane shows or is waiting for.
    std::optional<Inquiry> m_pacingAsked;
    std::optional<Inquiry> m_causesAsked;
    std::shared_ptr<const Pacing> m_pacing;
    std::vector<RunResult> m_playtestRuns;
    std::shared_ptr<const Blame> m_blame;
    QTimer m_rest;
    Job m_job;
};

} // namespace soundcheck
