#include "app/window/goals/goal_windows.h"

#include "app/session/live_goals.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/goals/goal_edits.h"
#include "app/window/goals/goals_and_tuning.h"
#include "views/goals/goal_strip.h"
#include "views/parts/tool_window.h"

#include <QMenu>

namespace soundcheck {

namespace {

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
