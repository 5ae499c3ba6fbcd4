#include "app/window/job_tab.h"

#include "views/panes/pane.h"
#include "views/panes/pane_deck.h"

#include <QTabWidget>

namespace soundcheck {

JobTab::JobTab(Session& session, PaneDeck* deck, Pane* pane, const QString& title,
               std::function<void(Job&)> start)
    : QObject(pane),
      m_session(session),
      m_deck(deck),
      m_pane(pane),
      m_title(title),
      m_start(std::move(start)),
      m_job(session.board, title)
{
    connect(pane, &Pane::offerAccepted, this, [this] {
        m_asked = true;
        m_start(m_job);
    });
    connect(&session.results, &Results::outdated, this, [this] {
        giveWay();
        m_asked = false;
        m_pane->setStale(true);
    });
    connect(deck->tabs(), &QTabWidget::currentChanged, this, [this] {
        // Long work that was asked for goes on while other tabs are looked at.
        if (m_deck->tabs()->currentWidget() != m_pane && !isSlow()) {
            giveWay();
        }
    });
    connect(&session.board, &JobBoard::changed, this, [this] {
        if (m_job.isRunning() && isSlow() && m_job.progress().total > 0) {
            m_pane->showMessage(m_job.progressText());
        }
    });
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        m_asked = false;
        m_pane->showMessage(message);
    });
    connect(&m_job, &Job::stopped, this, [this] {
        outdate();
        m_pane->showMessage(tr("Stopped. Open this tab again to run it."));
    });
}

void JobTab::refresh()
{
    const Results& results = m_session.results;
    if (!isSlow()) {
        if (results.isFinal() || !results.standstill().isEmpty()) {
            m_start(m_job);
        }
    } else if (m_job.isRunning()) {
        m_deck->markOutdated(m_pane); // The comparison's own figures may still be filling in.
    } else if (m_asked) {
        m_start(m_job); // Its runs are in the cache, and only the presets' names can be new.
    } else {
        m_pane->showOffer(tr("On the full rules this can take minutes, so it waits until you ask."),
                          tr("Run “%1”").arg(m_title));
    }
}

void JobTab::outdate()
{
    m_deck->markOutdated(m_pane);
    m_asked = false;
}

void JobTab::giveWay()
{
    if (m_job.isRunning()) {
        m_deck->markOutdated(m_pane);
    }
    m_job.cancel();
}

} // namespace soundcheck
