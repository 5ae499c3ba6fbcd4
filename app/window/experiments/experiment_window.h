#pragma once

#include "app/session/session.h"
#include "views/report/report_dialog.h"

class QProgressBar;
class QVBoxLayout;

namespace soundcheck {

/// A window of its own for one experiment: a form at the side, Run, Pause and Stop with progress
/// and the time left, and the report, which can be exported. Closing it stops the work.
///
/// A subclass fills the form, calls launch() from start(), and shows what comes with showResult().
class ExperimentWindow : public ReportDialog {
    Q_OBJECT

public:
    /// As the Run button does. An InputError from start() is shown under the form.
    void run();
    bool isRunning() const { return m_job.isRunning(); }

protected:
    /// The session must outlive it. `introduction` stands where the report will be.
    ExperimentWindow(Session& session, const QString& title, QString introduction, QWidget* parent);

    virtual void start() = 0;

    /// Adds a control to the form, under a caption if there is one.
    void addField(const QString& caption, QWidget* field);
    /// What Run would do, such as "4,000 runs, about 3 seconds".
    void setPlan(const QString& text);
    /// Why it cannot run as it stands.
    void setProblem(const QString& text);
    /// Whether to say that the report no longer answers to the form or the presets.
    void setOutdated(bool outdated);
    /// It outlasts a crash, with the answers that the window offers to add as presets.
    void showResult(Report report, std::vector<Preset> answers = {});
    /// For a report that will soon be replaced, as while the work goes on.
    void showPassingResult(Report report);
    /// Adds an answer to the document and selects it, or says under the form why it cannot.
    bool adopt(const Preset& preset);

    /// As Job::start(), on the job that Pause and Stop act on.
    template <typename Work, typename Finish>
    void launch(const Work& work, const Finish& finish)
    {
        m_job.start(work, finish);
    }

    void keyPressEvent(QKeyEvent* event) override;

    Session& session() const { return m_session; }

private:
    QWidget* makeSidePanel();
    void stop();
    void showNoResult(const QString& reason);
    void showProgress();

    Session& m_session;
    QString m_title;
    QString m_introduction;
    Job m_job;
    bool m_hasResult = false;
    QVBoxLayout* m_form;
    QLabel* m_plan;
    QLabel* m_outdated;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QPushButton* m_runButton;
    QPushButton* m_pauseButton;
    QPushButton* m_stopButton;
};

} // namespace soundcheck
