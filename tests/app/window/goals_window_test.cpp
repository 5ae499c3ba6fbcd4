#include "model/files/presets/goals_file.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "views/experiments/range_list.h"
#include "views/goals/goal_dialog.h"
#include "views/report/report_preview.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

void useGoals(WindowRig& rig, const std::vector<Goal>& goals)
{
    rig.session.document.edit("Goals", [&](Setup& setup) {
        setup.goals = goals;
        setup.scenario.seeds = {40};
    });
    rig.settle();
}

void click(WindowRig& rig, const QString& button)
{
    QTest::mouseClick(rig.find<QAbstractButton>(button), Qt::LeftButton);
}

std::string verdictOn(WindowRig& rig, int goal)
{
    return rig.find<QWidget>(QString("goal%1").arg(goal))->accessibleDescription().toStdString();
}

std::string firstFindingIn(WindowRig& rig, const QString& window)
{
    auto* preview = rig.find<QWidget>(window)->findChild<QScrollArea*>("reportPreview");
    return static_cast<ReportPreview*>(preview)->report().findings.at(0);
}

} // namespace

class GoalsWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void editingAGoalKeepsItsWildcardsAndRelativeValues()
    {
        const KnobValues set{
            {"levels.dps.*", 5.0}, {"party.interval", std::string("+10%")}, {"boot.time", 60.0}};
        const GoalDialog dialog(covenRush().model("siege"), {.runs = {.set = set}, .min = 1});
        QVERIFY(dialog.goal().runs.set == set);
    }

    void aTypedGoalFollowsTheKnobsAndUndoes()
    {
        WindowRig rig;
        QVERIFY(rig.find<QWidget>("goalStrip")->isHidden());
        rig.trigger("goals");
        bool refusedWithoutBounds = false;
        answerNextDialog([&](QWidget* dialog) {
            auto* least = dialog->findChild<QLineEdit*>("goalMin");
            QTest::keyClick(least, Qt::Key_Return);
            refusedWithoutBounds = dialog->isVisible();
            QTest::keyClicks(least, "51");
            QTest::keyClick(least, Qt::Key_Return);
        });
        click(rig, "addGoal");
        rig.settle();
        QVERIFY(refusedWithoutBounds);
        QVERIFY(rig.find<QWidget>("goalStrip")->isVisible());
        QVERIFY_CONTAINS(verdictOn(rig, 0), "met. Mean run length");
        QVERIFY_CONTAINS(firstFindingIn(rig, "goalsWindow"), "meets its goal");

        rig.typeValue(growth, "0.8");
        QVERIFY(rig.session.goals.isStale());
        rig.settle();
        QVERIFY_CONTAINS(verdictOn(rig, 0), "missed.");
        QVERIFY_CONTAINS(firstFindingIn(rig, "goalsWindow"), "1 missed");

        click(rig, "removeGoal");
        QVERIFY(rig.find<QWidget>("goalStrip")->isHidden());
        rig.session.document.undoStack().undo();
        rig.settle();
        QCOMPARE(rig.find<QLabel>("goalTally")->text(), "0 of 1 met");

        const double mean = rig.comparison().outcomes[0][1].summaries[0].mean;
        rig.session.document.edit("On the edge", [mean](Setup& setup) {
            setup.goals = {{.runs = {.metric = "minutes", .player = "idle"}, .min = mean}};
        });
        rig.settle();
        QCOMPARE(rig.find<QLabel>("goalTally")->text(), "1 of 1 unclear");
    }

    void aGoalsFileOpensAndEachGoalSurvivesItsEditor()
    {
        WindowRig rig;
        const Document& document = rig.session.document;
        const std::vector<Goal> chapter = loadGoals("chapter", document.model());
        saveGoals(chapter, m_home.file("goals.json").toStdString(), document.model());
        rig.window.openFiles({m_home.file("goals.json")});
        QVERIFY(document.setup().goals == chapter);
        for (Goal goal : chapter) {
            const Goal edited = GoalDialog(document.model(), goal).goal();
            goal.runs.metric = goal.runs.metric.empty() ? "minutes" : goal.runs.metric;
            QVERIFY2(edited == goal, goal.name.c_str());
        }
    }

    void aGoalOfAnotherModelDoesNotHideTheRest()
    {
        WindowRig rig;
        useGoals(rig, {{.runs = {"tail"}, .max = 5}, {.min = 1}});
        QVERIFY_CONTAINS(verdictOn(rig, 0), "has no metric \"tail\"");
        QVERIFY_CONTAINS(verdictOn(rig, 1), "met.");
    }

    void aTunedAnswerBecomesAPresetThatMeetsTheGoal()
    {
        WindowRig rig;
        useGoals(rig, {{.min = 60, .max = 70}});
        QVERIFY_CONTAINS(verdictOn(rig, 0), "missed.");
        rig.trigger("tune");
        QWidget* window = rig.find<QWidget>("tuneWindow");
        window->findChild<RangeList*>()->clear();
        window->findChild<RangeList*>()->add("combat.soundsystemHealth");
        QTest::mouseClick(window->findChild<QAbstractButton*>("runExperiment"), Qt::LeftButton);
        QCOMPARE(window->window(), rig.find<QWidget>("goalsWindow")->window());
        rig.settle();
        QVERIFY_CONTAINS(firstFindingIn(rig, "tuneWindow"), "change Soundsystem health 4000 →");

        click(rig, "adoptAnswer1");
        rig.settle();
        QCOMPARE(rig.session.document.selectedPreset().name, "Slower growth tuned");
        QCOMPARE(rig.selectedValue(growth), 0.4);
        QVERIFY_CONTAINS(verdictOn(rig, 0), "met.");
    }
};

SOUNDCHECK_TEST(GoalsWindowTest)
#include "goals_window_test.moc"
