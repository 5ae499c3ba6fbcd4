#include "app/window/goals/goals_and_tuning.h"

#include "app/window/goals/goals_window.h"
#include "app/window/goals/tune_window.h"
#include "views/parts/tool_window.h"

#include <QKeyEvent>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace soundcheck {

GoalsAndTuning::GoalsAndTuning(Session& session, QWidget* parent)
    : QDialog(parent, Qt::Window),
      m_pages(new QTabWidget)
{
    setObjectName("goalsAndTuning");
    setWindowTitle(tr("Goals"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_pages);
    m_pages->setAccessibleName(tr("Goals or tuning"));
    m_pages->tabBar()->setAccessibleName(m_pages->accessibleName());
    addPage(new GoalsWindow(session, parent), tr("Check the goals"));
    addPage(new TuneWindow(session, parent), tr("Tune to them"));
    addUndoKeys(*this, session.document.undoStack());
}

void GoalsAndTuning::turnTo(Page page)
{
    m_pages->setCurrentIndex(page);
}

/// Escape is for the page to allow, since it may throw away long work.
void GoalsAndTuning::keyPressEvent(QKeyEvent* event)
{
    event->setAccepted(event->matches(QKeySequence::Close) && close());
}

void GoalsAndTuning::addPage(QDialog* page, const QString& title)
{
    resize(page->size());
    page->setWindowFlags(Qt::Widget);
    m_pages->addTab(page, title);
    connect(page, &QDialog::finished, this, &QWidget::close);
}

} // namespace soundcheck
