#include "app/window/status_strip.h"

#include "model/base/text.h"
#include "model/report/failure_section.h"
#include "views/parts/small_parts.h"

#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int patienceMs = 250;
constexpr int remarkMs = 12000;
constexpr int progressSteps = 1000;
constexpr int progressWidth = 160;

} // namespace

StatusStrip::StatusStrip(Session& session, QWidget* parent)
    : QStatusBar(parent),
      m_session(session),
      m_activity(new QLabel(this)),
      m_progress(new QProgressBar(this)),
      m_pause(quietButton(tr("Pause"), this)),
      m_stop(quietButton(tr("Stop"), this))
{
    setSizeGripEnabled(false);
    setFont(smallFont());
    setFixedHeight(24);
    setContentsMargins(6, 0, 8, 0);
    m_activity->setObjectName("activity");
    m_activity->setTextFormat(Qt::PlainText);
    m_activity->setFont(smallFont());
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(progressWidth);
    m_progress->setAccessibleName(tr("Progress"));
    m_pause->setObjectName("pauseButton");
    m_stop->setObjectName("stopButton");
    addPermanentWidget(m_activity);
    addPermanentWidget(m_progress);
    addPermanentWidget(m_pause);
    addPermanentWidget(m_stop);

    m_patience.setSingleShot(true);
    m_patience.setInterval(patienceMs);
    connect(&m_patience, &QTimer::timeout, this, &StatusStrip::refresh);
    connect(m_pause, &QToolButton::clicked, this,
            [this] { m_session.board.setAllPaused(!isAllPaused()); });
    connect(m_stop, &QToolButton::clicked, &session.board, &JobBoard::stopAll);
    connect(&session.board, &JobBoard::changed, this, &StatusStrip::refresh);
    connect(&session.results, &Results::comparisonChanged, this, &StatusStrip::refresh);
    connect(&session.store, &WorkspaceStore::done, this, &StatusStrip::remark);
    connect(&session.store, &WorkspaceStore::autosaveFailed, this,
            [this](const QString& message) { remark(tr("Autosave failed: %1").arg(message)); });
    refresh();
}

void StatusStrip::remark(const QString& text)
{
    showMessage(text, remarkMs);
}

bool StatusStrip::isAllPaused() const
{
    return std::ranges::all_of(m_session.board.running(), &Job::isPaused);
}

QString StatusStrip::restingText() const
{
    const ComparisonPtr& comparison = m_session.results.comparison();
    if (!comparison) {
        return {};
    }
    const std::int64_t runs =
        comparison->seedCount() * std::ssize(comparison->presets) * std::ssize(comparison->players);
    const QString done = tr("%1 done").arg(QString::fromStdString(counted(runs, "run")));
    const std::int64_t failed = failuresOf(*comparison).count;
    return failed == 0 ? done : tr("%1, of which %L2 failed").arg(done).arg(failed);
}

void StatusStrip::refresh()
{
    const std::vector<Job*>& running = m_session.board.running();
    if (!std::exchange(m_busy, !running.empty()) && m_busy) {
        m_patience.start();
    }
    const bool showWork = m_busy && !m_patience.isActive();
    m_progress->setVisible(showWork);
    m_pause->setVisible(showWork);
    m_stop->setVisible(showWork);
    if (!showWork) {
        m_activity->setText(restingText());
        return;
    }
    const auto active = std::ranges::find_if_not(running, &Job::isPaused);
    const Job& job = active == running.end() ? *running.front() : **active;
    const QString progress = job.progressText();
    const auto [done, total] = job.progress();
    m_activity->setText(progress.isEmpty() ? job.label() : tr("%1: %2").arg(job.label(), progress));
    m_pause->setText(isAllPaused() ? tr("Resume") : tr("Pause"));
    m_pause->setAccessibleName(m_pause->text());
    m_progress->setRange(0, progressSteps);
    m_progress->setValue(total > 0 ? static_cast<int>(progressSteps * done / total) : 0);
}

} // namespace soundcheck
