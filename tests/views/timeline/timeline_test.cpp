#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/run/scripted_runs.h"
#include "views/run/run_viewer.h"
#include "views/timeline/playback_clock.h"
#include "views/timeline/scrubber.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>
#include <QToolTip>

using namespace soundcheck;

class TimelineTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QWidget> m_window;
    RunViewer* m_viewer = nullptr;
    PlaybackClock* m_clock = nullptr;
    Scrubber* m_scrubber = nullptr;

    template <typename Widget>
    Widget* find(const char* name) const
    {
        return m_window->findChild<Widget*>(name);
    }

    /// Through the window, as a keyboard's keys come.
    void type(std::string_view keys) const
    {
        for (const char key : keys) {
            QTest::keyClick(m_window->windowHandle(), key);
        }
    }

    template <typename Widget>
    Widget* addFocused()
    {
        auto* widget = new Widget;
        m_window->layout()->addWidget(widget);
        widget->show();
        widget->setFocus();
        return widget;
    }

    QPoint onLane(int run, double seconds) const
    {
        return QPointF(m_scrubber->xOf(seconds), m_scrubber->laneOf(run).center().y()).toPoint();
    }

private slots:
    void init()
    {
        m_window = std::make_unique<QWidget>();
        m_viewer = new RunViewer;
        (new QVBoxLayout(m_window.get()))->addWidget(m_viewer);
        m_viewer->setRuns(twoRuns());
        m_viewer->setPlayers({"idle", "good"}, "good");
        m_clock = m_viewer->findChild<PlaybackClock*>();
        m_scrubber = find<Scrubber>("scrubber");
        m_window->resize(950, 450);
        m_window->show();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        find<QWidget>("map0")->setFocus();
    }

    void cleanup() { m_window.reset(); }

    void keysStepByFramesAndEvents()
    {
        const QSignalSpy remarks(m_viewer, &RunViewer::remarked);
        type("]]]");
        QCOMPARE(find<QLabel>("timeReadout")->text(), "3:20.5");
        QCOMPARE(find<QLabel>("waveReadout")->text(), "wave 2");
        QCOMPARE(remarks.last().first().toString(), "3:20.5, current: East falls");
        type(",,.");
        QCOMPARE(m_viewer->time(), 200);
        type("[");
        QCOMPARE(m_viewer->time(), 120);
        type("}.],");
        QCOMPARE(m_viewer->time(), 599.5);
        type("{,[.");
        QCOMPARE(m_viewer->time(), 0.5);
    }

    void theReadoutSpansRunsInDifferentWaves()
    {
        const ForestEvent end{.time = 600, .kind = ForestEventKind::End};
        m_viewer->setRuns(
            {scriptedRun("a"), scriptedRun("b", {{.time = 60, .area = 1, .wave = 1}, end})});
        m_viewer->setTime(130);
        QCOMPARE(find<QLabel>("waveReadout")->text(), "wave 1–2");
    }

    void playingRunsToTheEndAndStops()
    {
        type(">>>>>>");
        QCOMPARE(find<QToolButton>("speedPicker")->text(), "1,000×");
        QTest::mouseClick(find<QToolButton>("playButton"), Qt::LeftButton);
        QVERIFY(m_clock->isPlaying());
        QTRY_VERIFY(!m_clock->isPlaying());
        QCOMPARE(m_viewer->time(), 600);
        type(" ");
        QVERIFY(m_clock->isPlaying() && m_viewer->time() < 600);
    }

    void slowPlaybackGathersPartsOfFrames()
    {
        m_clock->setSpeed(1);
        for (int tick = 0; tick < 70; ++tick) {
            m_clock->advance(0.016);
        }
        QCOMPARE(m_clock->time(), 1);
    }

    void aShortRunDoesNotLoseTheTime()
    {
        m_viewer->setTime(500);
        m_viewer->setRuns({scriptedRun("short", {{.time = 60, .area = 13}})});
        QCOMPARE(m_viewer->time(), 60);
        m_viewer->setRuns(twoRuns());
        QCOMPARE(m_viewer->time(), 500);
    }

    void theScrubberSnapsToMarksAndDrags()
    {
        QTest::mousePress(m_scrubber, Qt::LeftButton, {}, onLane(0, 200.5) + QPoint(2, 0));
        QCOMPARE(m_viewer->time(), 200.5);
        QTest::mouseMove(m_scrubber, onLane(0, 500));
        QVERIFY_NEAR(m_viewer->time(), 500, 2);
        QTest::mouseRelease(m_scrubber, Qt::LeftButton, {}, onLane(0, 500));
        QTest::keyClick(m_scrubber, Qt::Key_End);
        QTest::keyClick(m_scrubber, Qt::Key_Left);
        QCOMPARE(m_viewer->time(), 590);
    }

    void hoverNamesTheMarkAsPlainText()
    {
        QTest::mouseMove(m_window->windowHandle(),
                         m_scrubber->mapTo(m_window.get(), onLane(1, 300)));
        QTRY_VERIFY(QToolTip::text().contains("&lt;b&gt;slower&lt;/b&gt;: East falls"));
    }

    void onlyThisRunsBookmarksAreMarked()
    {
        const QImage bare = m_scrubber->grab().toImage();
        Bookmark bookmark{{twoRuns(7).front().run}, "good", 333.5, "here"};
        m_viewer->setBookmarks({bookmark});
        QCOMPARE(m_scrubber->grab().toImage(), bare);
        m_viewer->setRuns(twoRuns(7));
        QVERIFY(m_scrubber->grab().toImage() != bare);
        QTest::mouseClick(m_scrubber, Qt::LeftButton, {}, onLane(0, 333.5) + QPoint(1, 0));
        QCOMPARE(m_viewer->time(), 333.5);
    }

    void jumpsToTheFirstDifference()
    {
        const QSignalSpy remarks(m_viewer, &RunViewer::remarked);
        type("d");
        QCOMPARE(m_viewer->time(), 200.5);
        m_viewer->setRuns({scriptedRun("a"), scriptedRun("b")});
        type("{d");
        QCOMPARE(m_viewer->time(), 0);
        QVERIFY(remarks.last().first().toString().contains("the same things happen"));
    }

    void seedsAreSteppedAndTyped()
    {
        std::vector<Seed> asked;
        connect(m_viewer, &RunViewer::seedRequested, this,
                [&](Seed seed) { asked.push_back(seed); });
        m_viewer->setSeed(nthSeed(0), {.count = 10});
        type("np");
        m_viewer->setSeed(5, {.count = 10});
        type("ng4x2");
        QTest::keyClick(m_window->windowHandle(), Qt::Key_Return);
        QCOMPARE(asked, (std::vector<Seed>{nthSeed(1), nthSeed(9), nthSeed(0), 42}));
    }

    void picksAndPlayersAreRequested()
    {
        std::vector<SeedPick> picks;
        std::vector<std::string> players;
        connect(m_viewer, &RunViewer::seedPickRequested, this,
                [&](SeedPick pick) { picks.push_back(pick); });
        connect(m_viewer, &RunViewer::playerRequested, this,
                [&](const std::string& player) { players.push_back(player); });
        type("tbwmy");
        find<QToolButton>("playerPicker")->menu()->actions().last()->trigger();
        QCOMPARE(picks, (std::vector{SeedPick::Typical, SeedPick::Best, SeedPick::Worst,
                                     SeedPick::MostChanged}));
        QCOMPARE(players, (std::vector<std::string>{"idle", "good"}));
    }

    void branchingPausesAtThisFrame()
    {
        const QSignalSpy branches(m_viewer, &RunViewer::branchRequested);
        m_viewer->setTime(100.7);
        m_clock->setPlaying(true);
        find<QToolButton>("branchButton")->click();
        QVERIFY(!m_clock->isPlaying());
        QCOMPARE(branches.at(0).first().toDouble(), 100.5);
        ModelDescription unbranched = siegeModel().describe();
        unbranched.hasBranches = false;
        m_viewer->setModel(unbranched);
        QVERIFY(!find<QToolButton>("branchButton")->isEnabled());
    }

    void otherControlsKeepTheirKeys()
    {
        const auto* field = addFocused<QLineEdit>();
        type("1.5, ]d-f");
        QCOMPARE(field->text(), "1.5, ]d-f");

        const auto* box = addFocused<QCheckBox>();
        type(" ");
        QVERIFY(box->isChecked());

        const auto* slider = addFocused<QSlider>();
        QTest::keyClick(m_window->windowHandle(), Qt::Key_End);
        QTest::keyClick(m_window->windowHandle(), Qt::Key_Left);
        QCOMPARE(slider->value(), slider->maximum() - 1);
        QVERIFY(!m_clock->isPlaying() && m_viewer->time() == 0);
        type(" ");
        QVERIFY(m_clock->isPlaying());
    }

    void everyCommandHasAKeyOfItsOwn()
    {
        QList<QKeySequence> keys;
        for (const QAction* command : m_viewer->menuActions()) {
            if (!command->isSeparator()) {
                QVERIFY2(!command->shortcut().isEmpty() && !keys.contains(command->shortcut()),
                         qPrintable(command->text()));
                keys.append(command->shortcut());
            }
        }
    }
};

SOUNDCHECK_TEST(TimelineTest)
#include "timeline_test.moc"
