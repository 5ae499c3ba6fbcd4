#include "app/window/experiments_menu.h"

#include "app/window/dialogs/prompts.h"
#include "app/window/experiments/explain_window.h"
#include "app/window/experiments/rank_window.h"
#include "app/window/experiments/rescue_window.h"
#include "app/window/experiments/slider_curve.h"
#include "app/window/experiments/sweep_window.h"
#include "app/window/goals/goal_windows.h"
#include "app/window/roster/roster_windows.h"
#include "views/parts/tool_window.h"

#include <QMenu>
#include <QSettings>

namespace soundcheck {
namespace {

constexpr const char* sliderCurveKey = "sliderResponse";

void addSliderCurveAction(QMenu* menu, Session& session, QWidget* window)
{
    auto* curve = new SliderCurve(session, window);
    QAction* action =
        addMenuAction(menu, sliderCurveKey, QObject::tr("&Draw what a slider would do"), {}, [] {});
    action->setToolTip(
        QObject::tr("While nothing else is running, under the knob that has the focus."));
    action->setCheckable(true);
    action->setChecked(QSettings().value(sliderCurveKey, true).toBool());
    curve->setEnabled(action->isChecked());
    QObject::connect(action, &QAction::toggled, curve, [curve](bool enabled) {
        QSettings().setValue(sliderCurveKey, enabled);
        curve->setEnabled(enabled);
    });
}

} // namespace

void fillExperimentsMenu(QMenu* menu, Session& session, QWidget* window)
{
    menu->setToolTipsVisible(true);
    addMenuAction(menu, "sweep", QObject::tr("&Sweep…"), {}, [&session, window] {
        (new SweepWindow(session, window))->show();
    })->setToolTip(QObject::tr("Try a range of values of one knob or several."));
    addMenuAction(menu, "rank", QObject::tr("&Rank the knobs…"), {}, [&session, window] {
        (new RankWindow(session, window))->show();
    })->setToolTip(QObject::tr("Find which knobs matter, for run length and for the skill gap."));
    addMenuAction(menu, "explain", QObject::tr("&Explain a difference…"), {}, [&session, window] {
        auto* explaining = new ExplainWindow(session, window);
        explaining->show();
        explaining->explain(session.document.baseline(), session.document.candidate(), 0);
    })->setToolTip(QObject::tr("Give each changed knob its share of the difference."));
    addMenuAction(menu, "rescue", QObject::tr("Res&cue the watched seed…"), {}, [&session, window] {
        showRescue(session, window);
    })->setToolTip(QObject::tr("Find one change that lifts this seed to the typical run."));
    addSliderCurveAction(menu, session, window);
    addGoalActions(menu, session, window);
    addRosterActions(menu, session, window);
}

void explainStep(Session& session, const Preset& before, const Preset& after, int metric,
                 QWidget* window)
{
    // One window serves every step, unless it is busy.
    auto* explaining = window->findChild<ExplainWindow*>();
    if (explaining == nullptr || explaining->isHidden() || explaining->isRunning()) {
        explaining = new ExplainWindow(session, window);
    }
    bringForward(*explaining);
    explaining->explain(before, after, metric);
}

} // namespace soundcheck
