#include "app/window/report_windows.h"

#include "app/session/setup_edits.h"
#include "app/session/workspace_report.h"
#include "app/window/study_window.h"
#include "model/files/presets/preset_file.h"
#include "model/files/workspace/finished_experiment.h"
#include "model/report/comparison_report.h"
#include "model/studies/study.h"
#include "views/experiments/answer_list.h"
#include "views/knobs/gesture.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/report/plan_panel.h"
#include "views/report/report_dialog.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QTimer>

namespace soundcheck {
namespace {

constexpr int answersWidth = 220;

struct ReportWindow {
    ReportDialog* dialog;
    Job* job; ///< The dialog's child, so closing the dialog cancels it.
};

ReportDialog* makeDialog(QWidget* window)
{
    auto* dialog = new ReportDialog(&JobBoard::inBackground, window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

ReportWindow openReportWindow(Session& session, const QString& title, QWidget* window,
                              std::optional<QSize> size = {})
{
    ReportDialog* dialog = makeDialog(window);
    resizeWithinScreen(*dialog, size.value_or(dialog->size()));
    dialog->setWindowTitle(title);
    dialog->setMessage(QObject::tr("Working it out…"));
    auto* job = new Job(session.board, title, dialog);
    QObject::connect(job, &Job::failed, dialog, &ReportDialog::setMessage);
    QObject::connect(job, &Job::stopped, dialog,
                     [dialog] { dialog->setMessage(QObject::tr("Stopped before it was ready.")); });
    QObject::connect(&session.board, &JobBoard::changed, dialog, [dialog, job] {
        if (const QString progress = job->progressText(); job->isRunning() && !progress.isEmpty()) {
            dialog->setMessage(QObject::tr("Working it out… %1").arg(progress));
        }
    });
    dialog->show();
    return {dialog, job};
}

class RecoveredReport : public ReportDialog {
public:
    RecoveredReport(Document& document, const FinishedExperiment& experiment, QWidget* window)
        : ReportDialog(&JobBoard::inBackground, window)
    {
        setObjectName("recoveredReport");
        setWindowFlags(Qt::Window);
        setAttribute(Qt::WA_DeleteOnClose);
        setReport(experiment.report);
        if (!experiment.answers.empty()) {
            setSidePanel(makeAnswers(document, experiment.answers));
        }
    }

private:
    QWidget* makeAnswers(Document& document, const std::vector<Preset>& presets)
    {
        auto* answers = new AnswerList(this);
        int number = 0;
        for (const Preset& preset : presets) {
            const QString name = QString::fromStdString(preset.name);
            answers->addAnswer(name);
            answers->addButton(tr("Add it as a preset"), QString("adoptAnswer%1").arg(++number),
                               [&document, name, preset] {
                                   document.edit(tr("Add %1").arg(name),
                                                 [&](Setup& setup) { addPreset(setup, preset); });
                               });
        }
        static_cast<QBoxLayout*>(answers->layout())->addStretch();
        QScrollArea* scroller = rowScroller(this);
        scroller->setFixedWidth(answersWidth);
        scroller->setWidget(answers);
        return scroller;
    }
};

/// Keeps a dialog's report that of the document, and its choices in the document.
class PlannedReport : public QObject {
public:
    PlannedReport(Session& session, ReportWindow opened)
        : QObject(opened.dialog),
          m_session(session),
          m_opened(opened),
          m_panel(new PlanPanel)
    {
        constexpr int restMs = 400;
        Document* document = &session.document;
        opened.dialog->setSidePanel(m_panel);
        m_rest.setSingleShot(true);
        m_rest.setInterval(restMs);

        auto* typing = new Gestures(this);
        connect(opened.dialog, &ReportDialog::notesChanged, this,
                [document, typing](const QString& notes) {
                    document->edit(
                        tr("Edit the notes"),
                        [&](Setup& setup) { setup.notes = notes.toStdString(); },
                        typing->join("notes", EditKind::Step));
                });
        connect(m_panel, &PlanPanel::planEdited, this, [document](const ReportPlan& plan) {
            document->edit(tr("Change the report"), [&](Setup& setup) { setup.report = plan; });
        });
        connect(document, &Document::changed, this, &PlannedReport::followEdit);
        connect(document, &Document::replaced, this, [this] { followEdit({}); });
        connect(&session.watcher, &Watcher::runsChanged, this, &PlannedReport::showChoices);
        connect(&m_rest, &QTimer::timeout, this, &PlannedReport::write);
        showChoices();
        write();
    }

private:
    void followEdit(Setup before)
    {
        showChoices();
        // The dialog sets the notes itself.
        before.notes = m_session.document.setup().notes;
        if (before != m_session.document.setup()) {
            m_opened.job->cancel();
            m_opened.dialog->setOutOfDate();
            m_rest.start();
        }
    }

    void showChoices()
    {
        const Setup& setup = m_session.document.setup();
        const Watcher& watcher = m_session.watcher;
        std::optional<FeaturedRun> watched;
        if (!watcher.runs().empty() && watcher.seed()) {
            watched = {m_session.document.candidate().id, watcher.player(), *watcher.seed()};
        }
        m_panel->setPlan(setup.report, setup.presets.size(), watched);
        if (std::ranges::count(sectionsWanted(setup.report, setup.presets.size()), "notes") > 0) {
            m_opened.dialog->setNotes(QString::fromStdString(setup.notes));
        } else {
            m_opened.dialog->hideNotes();
        }
    }

    void write()
    {
        const Results& results = m_session.results;
        m_opened.job->start(
            [setup = m_session.document.setup(),
             ready = results.isFinal() ? results.comparison() : nullptr,
             ripening = m_session.ripener.request()](const JobLink& link) {
                return workspaceReport(link.lab, setup, ready, ripening);
            },
            [dialog = m_opened.dialog](Report report) {
                dialog->setStale(false);
                dialog->setReport(std::move(report));
            });
    }

    Session& m_session;
    ReportWindow m_opened;
    PlanPanel* m_panel;
    QTimer m_rest;
};

} // namespace

void showReport(Report report, QWidget* window)
{
    ReportDialog* dialog = makeDialog(window);
    dialog->setReport(std::move(report));
    dialog->show();
}

void showReport(Session& session, const QString& title, QWidget* window,
                const std::function<Report(const Lab&)>& make)
{
    const ReportWindow opened = openReportWindow(session, title, window);
    opened.job->start([make](const JobLink& link) { return make(link.lab); },
                      [&session, dialog = opened.dialog](Report report) {
                          session.store.keepExperiment(dialog, {report});
                          dialog->setReport(std::move(report));
                      });
}

void showRecovered(Session& session, FinishedExperiment experiment, QWidget* window)
{
    for (Section& section : experiment.report.sections) {
        std::erase_if(section.blocks,
                      [](const Block& block) { return std::holds_alternative<MapPicture>(block); });
    }
    auto* dialog = new RecoveredReport(session.document, experiment, window);
    session.store.keepExperiment(dialog, std::move(experiment));
    dialog->show();
}

void showComparisonReport(Session& session, QWidget* window)
{
    constexpr QSize withPanel(1200, 900);
    new PlannedReport(session, openReportWindow(session, QObject::tr("Report"), window, withPanel));
}

void showStudy(Session& session, const Study& study, bool onOwnPresets, QWidget* window)
{
    StudyRequest request{.game = &session.document.game()};
    if (!onOwnPresets) {
        request.presets = questionFor(session.document.setup()).presets;
        request.overrides = session.document.setup().scenario.overrides;
    }
    if (isLong(*request.game, study)) {
        auto* filling = new StudyWindow(session, study, std::move(request), window);
        filling->show();
        filling->run();
        return;
    }
    showReport(session, QString::fromStdString(study.title), window,
               [&study, request](const Lab& lab) {
                   StudyRequest withLab = request;
                   withLab.lab = lab;
                   return runStudy(study, withLab);
               });
}

} // namespace soundcheck
