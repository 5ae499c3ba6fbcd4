#include "app/window/experiments/experiment_window.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/typing.h"
#include "model/base/error.h"
#include "model/files/workspace/finished_experiment.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>

namespace soundcheck {
namespace {

constexpr QSize roomySize(1280, 860);
constexpr int sideWidth = 330;
constexpr int progressSteps = 1000;

QLabel* label(const char* name, const char* tone, QWidget* parent)
{
    QLabel* result = plainLabel({}, parent);
    result->setObjectName(name);
    setTone(result, tone);
    return result;
}

} // namespace

ExperimentWindow::ExperimentWindow(Session& session, const QString& title, QString introduction,
                                   QWidget* parent)
    : ReportDialog(&JobBoard::inBackground, parent),
      m_session(session),
      m_title(title),
      m_introduction(std::move(introduction)),
      m_job(session.board, title),
      m_form(new QVBoxLayout),
      m_plan(label("experimentPlan", "muted", this)),
      m_outdated(label("experimentOutdated", "warning", this)),
      m_activity(label("experimentActivity", "muted", this)),
      m_progress(new QProgressBar(this)),
      m_runButton(plainButton(tr("&Run"), "runExperiment", this)),
      m_pauseButton(plainButton(tr("&Pause"), "pauseExperiment", this)),
      m_stopButton(plainButton(tr("&Stop"), "stopExperiment", this))
{
    // Not a dialog, which would always cover the maps that it sends runs to.
    setWindowFlags(Qt::Window);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    resizeWithinScreen(*this, roomySize);
    setSidePanel(makeSidePanel());
    setMessage(m_introduction);
    m_runButton->setFocus();

    connect(m_runButton, &QPushButton::clicked, this, [this] {
        finishTyping();
        run();
    });
    connect(new QShortcut(Qt::Key_F5, this), &QShortcut::activated, m_runButton,
            &QPushButton::click);
    connect(m_pauseButton, &QPushButton::clicked, this,
            [this] { m_job.setPaused(!m_job.isPaused()); });
    connect(m_stopButton, &QPushButton::clicked, this, &ExperimentWindow::stop);
    connect(this, &QDialog::finished, &m_job, &Job::cancel);
    connect(&m_job, &Job::failed, this, &ExperimentWindow::showNoResult);
    connect(&m_job, &Job::stopped, this,
            [this] { showNoResult(tr("Stopped before it was ready.")); });
    // Queued, because a job that is being destroyed with this window leaves the board too.
    connect(&session.board, &JobBoard::changed, this, &ExperimentWindow::showProgress,
            Qt::QueuedConnection);
    showProgress();
}

QWidget* ExperimentWindow::makeSidePanel()
{
    auto* page = new QWidget;
    auto* fields = new QVBoxLayout(page);
    fields->setContentsMargins({});
    fields->addLayout(m_form);
    fields->addStretch(1);
    m_form->setSpacing(4);
    QScrollArea* scroller = rowScroller(this);
    scroller->setWidget(page);

    m_outdated->setText(tr("The report is of earlier settings. Run it again."));
    m_outdated->hide();
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName(tr("Progress"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_runButton, 1);
    buttons->addWidget(m_pauseButton);
    buttons->addWidget(m_stopButton);

    auto* panel = new QFrame(this);
    panel->setProperty("card", true);
    panel->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(panel);
    column->addWidget(scroller, 1);
    column->addWidget(m_outdated);
    column->addWidget(m_plan);
    column->addWidget(m_activity);
    column->addWidget(m_progress);
    column->addLayout(buttons);
    return panel;
}

void ExperimentWindow::addField(const QString& caption, QWidget* field)
{
    if (!caption.isEmpty()) {
        QLabel* heading = plainLabel(caption, this);
        setTone(heading, "muted");
        m_form->addWidget(heading);
        if (field->accessibleName().isEmpty()) {
            field->setAccessibleName(caption);
        }
    }
    m_form->addWidget(field);
    m_form->addSpacing(8);

    // The form comes before the buttons that run it.
    QWidgetList stops;
    for (QWidget* widget : m_form->parentWidget()->findChildren<QWidget*>()) {
        if ((widget->focusPolicy() & Qt::TabFocus) != 0 && widget->window() == this &&
            !widget->focusProxy()) {
            stops << widget;
        }
    }
    chainTabStops(stops << m_runButton << m_pauseButton << m_stopButton);
}

void ExperimentWindow::setPlan(const QString& text)
{
    m_plan->setText(text);
    setTone(m_plan, "muted");
}

void ExperimentWindow::setProblem(const QString& text)
{
    m_plan->setText(text);
    setTone(m_plan, "warning");
}

void ExperimentWindow::setOutdated(bool outdated)
{
    const bool stale = outdated && m_hasResult;
    m_outdated->setVisible(stale && !isRunning());
    setStale(stale);
}

void ExperimentWindow::showResult(Report report, std::vector<Preset> answers)
{
    m_session.store.keepExperiment(this, {report, std::move(answers)});
    showPassingResult(std::move(report));
}

void ExperimentWindow::showPassingResult(Report report)
{
    m_hasResult = true;
    setReport(std::move(report));
    setWindowTitle(m_title);
    setOutdated(false);
}

bool ExperimentWindow::adopt(const Preset& preset)
{
    Document& document = m_session.document;
    const auto refusal =
        connect(&document, &Document::refused, this, &ExperimentWindow::setProblem);
    const bool added = document.edit(tr("Add %1").arg(QString::fromStdString(preset.name)),
                                     [&](Setup& setup) { addPreset(setup, preset); });
    disconnect(refusal);
    if (added) {
        document.select(static_cast<int>(document.setup().presets.size()) - 1);
        setPlan(tr("Added %1 to the main window.")
                    .arg(QString::fromStdString(document.selectedPreset().name)));
    }
    return added;
}

void ExperimentWindow::showNoResult(const QString& reason)
{
    setProblem(reason);
    if (!m_hasResult) {
        setMessage(m_introduction);
    }
}

void ExperimentWindow::run()
{
    try {
        start();
    } catch (const InputError& error) {
        setProblem(QString::fromUtf8(error.what()));
        return;
    }
    if (isRunning()) {
        setOutdated(true);
        if (!m_hasResult) {
            setMessage(tr("Working it out…"));
        }
    }
    showProgress();
}

void ExperimentWindow::keyPressEvent(QKeyEvent* event)
{
    // A stray Escape must not throw away long work, or what it gave. Ctrl+W is no accident.
    if (event->matches(QKeySequence::Close)) {
        reject();
    } else if (!event->matches(QKeySequence::Cancel) || (!isRunning() && !m_hasResult)) {
        ReportDialog::keyPressEvent(event);
    }
}

void ExperimentWindow::stop()
{
    m_job.cancel();
    emit m_job.stopped();
}

void ExperimentWindow::showProgress()
{
    const bool running = isRunning();
    if (!running && (m_pauseButton->hasFocus() || m_stopButton->hasFocus())) {
        m_runButton->setFocus();
    }
    m_pauseButton->setEnabled(running);
    m_stopButton->setEnabled(running);
    m_plan->setVisible(!running);
    m_activity->setVisible(running);
    m_progress->setVisible(running);
    m_pauseButton->setText(m_job.isPaused() ? tr("Res&ume") : tr("&Pause"));
    const auto [done, total] = m_job.progress();
    m_progress->setRange(0, progressSteps);
    m_progress->setValue(total > 0 ? static_cast<int>(progressSteps * done / total) : 0);
    m_activity->setText(m_job.progressText());
}

} // namespace soundcheck
