#include "app/window/roster/even_window.h"
#include "app/window/roster/matchups_window.h"
#include "model/files/presets/goals_file.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"
#include "views/report/report_preview.h"
#include "views/timeline/playback_clock.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

using namespace soundcheck;

namespace {

const Report& reportIn(const QWidget* window)
{
    return window->findChild<ReportPreview*>()->report();
}

bool leadsWith(const QWidget* window, std::string_view words)
{
    return !reportIn(window).findings.empty() &&
           reportIn(window).findings.front().starts_with(words);
}

const Chart& firstChartIn(const QWidget* window)
{
    return std::get<Chart>(reportIn(window).sections.front().blocks.front());
}

} // namespace

class RosterWindowsTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    GameFolder m_folder{"duel"};

    const Game& duel() const
    {
        return testProgram().games().start(m_folder.path("game.json"), Charts::Needed);
    }

private slots:
    void matchupsFollowAnEdit()
    {
        WindowRig rig({1280, 720}, duel());
        rig.trigger("matchups");
        auto* window = rig.find<MatchupsWindow>();
        rig.settle();
        const Chart matrix = firstChartIn(window);
        QCOMPARE(matrix.heatMap->centre, 50);
        QCOMPARE(matrix.y.categories.back(), "dud");

        emit window->chartClicked(matrix, 3, 0);
        QVERIFY_CONTAINS(rig.find<QLabel>("matchupsFight")->text().toStdString(), "dud against ");

        rig.session.document.select(1);
        rig.session.document.setKnob(1, "units.dud.attack", 2.0);
        rig.find<QCheckBox>("matchupsCompare")->setChecked(true);
        rig.waitUntil([&] { return leadsWith(window, "From current to") && !window->isRunning(); });
        QVERIFY_CONTAINS(reportIn(window).findings.front(), "dud rises from");
    }

    void aClickPlaysThatFight()
    {
        WindowRig rig;
        rig.trigger("matchups");
        auto* window = rig.find<MatchupsWindow>();
        rig.waitUntil([&] { return leadsWith(window, "On "); });
        const Chart matrix = firstChartIn(window);
        QCOMPARE(matrix.y.categories.size(), 32);
        emit window->chartClicked(matrix, 0, 31);
        window->close();
        rig.settle();
        const RunSpec& watched = rig.session.watcher.runs().at(0).run.spec;
        QVERIFY_CONTAINS(watched.start.value().text, "adult " + matrix.y.categories.front());
        QVERIFY_CONTAINS(watched.start.value().text, "adult " + matrix.y.categories.back());
        QVERIFY(rig.find<PlaybackClock>()->isPlaying());
        QCOMPARE(rig.viewer()->speed(), 1);
        rig.session.watcher.backToPresets();
        rig.settle();
        QVERIFY(rig.viewer()->speed() > 1);
    }

    void anEvenedRosterBecomesAPresetAndAGoal()
    {
        WindowRig rig({1280, 720}, duel());
        rig.session.document.select(0);
        rig.trigger("evenOut");
        QCOMPARE(rig.find<QComboBox>("evenKnob")->currentText(), "units.{entry}.attack");
        rig.find<EvenWindow>()->run();
        rig.settle();
        rig.find<QPushButton>("adoptEvened")->click();
        QCOMPARE(rig.session.document.selectedPreset().name, "current evened");
        QVERIFY(rig.selectedValue("units.dud.attack") > 0.7);

        rig.find<QPushButton>("addRosterGoal")->click();
        rig.settle();
        QVERIFY_CONTAINS(goalsText(rig.session.document.setup().goals), "every entry");
        QVERIFY_NEAR(rig.session.goals.lines().at(0).verdict.value().estimate.value, 0.5, 0.1);
    }
};

SOUNDCHECK_TEST(RosterWindowsTest)
#include "roster_windows_test.moc"
