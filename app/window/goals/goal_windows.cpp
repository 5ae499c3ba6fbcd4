#include "app/window/goals/goal_windows.h"

#include "app/session/live_goals.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/goals/goal_edits.h"
#include "app/window/goals/goals_window.h"
#include "app/window/goals/tune_window.h"
#include "views/goals/goal_strip.h"
#include "views/parts/tool_window.h"

#include <QKeyEvent>
#include <QMenu>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace soundcheck {

namespace {

/// The goals and the search for what meets them, as two pages of one window.
class GoalsAndTuning : public QDialog {
    Q_OBJECT

public:
    enum Page { Goals, Tuning };

    GoalsAndTuning(Session& session, QWidget* parent)
        : QDialog(parent, Qt::Window),
          m_pages(new QTabWidget)
    {
        setObjectName("goalsAndTuning");
        setWindowTitle(tr("Goals"));
        setAttribute(Qt::WA_DeleteOnClose);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 4, 0, 0);
        column->addWidget(m_pages);
        m_pages->setAccessibleName(tr("Goals or tuning"));
        m_pages->tabBar()->setAccessibleName(m_pages->accessibleName());
        addPage(new GoalsWindow(session, parent), tr("Check the goals"));
        addPage(new TuneWindow(session, parent), tr("Tune to them"));
        addUndoKeys(*this, session.document.undoStack());
    }

    void turnTo(Page page) { m_pages->setCurrentIndex(page); }

protected:
    /// Escape is for the page to allow, since it may throw away long work.
    void keyPressEvent(QKeyEvent* event) override { event->ignore(); }

private:
    void addPage(QDialog* page, const QString& title)
    {
        resize(page->size());
        page->setWindowFlags(Qt::Widget);
        m_pages->addTab(page, title);
        connect(page, &QDialog::finished, this, &QWidget::close);
    }

    QTabWidget* m_pages;
};

/// A page finds the main window above its own.
void showPage(Session& session, QWidget* asker, GoalsAndTuning::Page page)
{
    QWidget* top = asker;
    while (top->parentWidget() != nullptr) {
        top = top->parentWidget();
    }
    showOnly<GoalsAndTuning>(session, top)->turnTo(page);
}

} // namespace

void showGoalsWindow(Session& session, QWidget* window)
{
    showPage(session, window, GoalsAndTuning::Goals);
}

void showTuneWindow(Session& session, QWidget* window)
{
    showPage(session, window, GoalsAndTuning::Tuning);
}

void addGoalActions(QMenu* menu, Session& session, QWidget* window)
{
    menu->addSeparator();
    addMenuAction(menu, "goals", QObject::tr("&Goals…"), Qt::CTRL | Qt::Key_G, [&session, window] {
        showGoalsWindow(session, window);
    })->setToolTip(QObject::tr("Say what good balance means, and see whether it holds."));
    addMenuAction(menu, "tune", QObject::tr("&Tune to the goals…"), {}, [&session, window] {
        showTuneWindow(session, window);
    })->setToolTip(QObject::tr("Search for the smallest change that meets the goals."));
}

QWidget* makeGoalStrip(Session& session, QWidget* window)
{
    auto* strip = new GoalStrip(window);
    const LiveGoals* live = &session.goals;
    QObject::connect(live, &LiveGoals::changed, strip,
                     [strip, live] { strip->setLines(live->lines(), live->isStale()); });
    QObject::connect(strip, &GoalStrip::goalChosen, window,
                     [&session, window](int index) { editGoal(session.document, index, window); });
    QObject::connect(strip, &GoalStrip::listRequested, window,
                     [&session, window] { showGoalsWindow(session, window); });
    QObject::connect(strip, &GoalStrip::tuneRequested, window,
                     [&session, window] { showTuneWindow(session, window); });
    return strip;
}

} // namespace soundcheck

#include "goal_windows.moc"
