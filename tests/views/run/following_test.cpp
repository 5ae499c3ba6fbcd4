#include "model/report/run_charts.h"
#include "tests/support/test_list.h"
#include "tests/views/run/scripted_fight.h"
#include "tests/views/run/scripted_runs.h"
#include "views/map/map_view.h"
#include "views/run/run_viewer.h"
#include "views/timeline/activity_lane.h"
#include "views/timeline/scrubber.h"

#include <QAction>
#include <QLabel>
#include <QMouseEvent>
#include <QSignalSpy>
#include <QTest>
#include <QToolTip>

using namespace soundcheck;

class FollowingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<RunViewer> m_viewer;
    std::vector<std::function<void()>> m_queued;

    MapView* map(int run) const { return m_viewer->findChild<MapView*>(QString("map%1").arg(run)); }
    bool looksAt(int run, Point place, double within = 0.01) const
    {
        return distance(map(run)->camera().centre, place) <= within;
    }
    bool isFollowing() const { return m_viewer->findChild<QAction*>("follow")->isChecked(); }
    QString key() const { return m_viewer->findChild<QWidget*>("mapKey")->accessibleDescription(); }

    void followWitch()
    {
        QTest::keyClick(map(0), Qt::Key_C);
        QTRY_VERIFY(map(0)->camera().extent == fightExtent);
    }

    /// Holds background work back until finishOneSeek().
    void queueSeeks()
    {
        m_viewer->setBackground(
            [this](std::function<void()> work) { m_queued.push_back(std::move(work)); });
    }

    void finishOneSeek()
    {
        QCOMPARE(m_queued.size(), 1);
        std::exchange(m_queued, {}).front()();
        QCoreApplication::processEvents();
    }

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Dark); }

    void init()
    {
        m_queued.clear();
        m_viewer = std::make_unique<RunViewer>();
        m_viewer->setRuns({fightRun({120, 120}), fightRun({-150, 40})});
        m_viewer->resize(950, 420);
        m_viewer->show();
        QVERIFY(QTest::qWaitForWindowActive(m_viewer.get()));
    }

    void cleanup() { m_viewer.reset(); }

    void eachMapFollowsItsOwnWitch()
    {
        const int height = map(0)->height();
        QVERIFY(!key().contains("wind-up"));
        followWitch();
        QVERIFY(looksAt(0, {120, 120}) && looksAt(1, {-150, 40}));
        QCOMPARE(m_viewer->speed(), 1);
        QVERIFY(key().contains("wind-up"));
        QCOMPARE(map(0)->height(), height);
        m_viewer->setTime(50);
        QVERIFY(looksAt(0, {170, 120}) && looksAt(1, {-100, 40}));
    }

    void zoomingKeepsFollowingAndPanningLetsGo()
    {
        followWitch();
        QTest::keyClick(map(0), Qt::Key_Minus);
        m_viewer->setTime(30);
        QVERIFY(isFollowing() && looksAt(0, {150, 120}));
        QVERIFY(map(0)->camera().extent.x > fightExtent.x);

        QTest::keyClick(map(1), Qt::Key_Right);
        QVERIFY(!isFollowing() && looksAt(1, {-120, 40}, 30));
        QVERIFY(map(0)->camera() == map(1)->camera());
    }

    void aDoubleClickFollowsACreatureUntilItIsGone()
    {
        followWitch();
        QTest::mouseDClick(map(0), Qt::LeftButton, {},
                           map(0)->projection().toScreen(Point{120, 130}).toPoint());
        QTRY_VERIFY(looksAt(0, {120, 130}) && looksAt(1, {-150, 50}));
        m_viewer->setTime(60);
        m_viewer->setTime(100);
        QVERIFY(looksAt(0, {180, 130}));
    }

    void withNoOneToFollowItSaysSo()
    {
        m_viewer->setRuns(twoRuns());
        const QSignalSpy remarks(m_viewer.get(), &RunViewer::remarked);
        QTest::keyClick(map(0), Qt::Key_C);
        QVERIFY(!isFollowing());
        QCOMPARE(remarks.size(), 1);
    }

    void anArenaStartsFittedToItsStage()
    {
        QTest::keyClick(map(0), Qt::Key_Right);
        ShownRun fight = fightRun({120, 120}, FightMark{{130, 120}, 45});
        fight.run.spec.start = StartingState{};
        m_viewer->setRuns({fight});
        const auto holdsStageAndAMargin = [this] {
            const Point extent = map(0)->camera().extent;
            return extent.x == extent.z && extent.x > 90 && extent.x < 110;
        };
        QTRY_VERIFY(looksAt(0, {130, 120}) && holdsStageAndAMargin());
    }

    void oneFrameIsASixtiethBothWays()
    {
        m_viewer->setTime(10);
        QTest::keyClick(map(0), Qt::Key_Period);
        QCOMPARE(map(0)->frame().time, 601.0 / 60);
        QCOMPARE(m_viewer->findChild<QLabel*>("timeReadout")->text(), "0:10.01");
        QTest::keyClick(map(0), Qt::Key_Comma);
        QTest::keyClick(map(0), Qt::Key_Comma);
        QCOMPARE(map(0)->frame().time, 599.0 / 60);
    }

    void farSeeksGoToTheBackgroundAndOnlyTheLastFollows()
    {
        queueSeeks();
        QTest::keyClick(map(0), Qt::Key_Period);
        QVERIFY(m_queued.empty());
        QCOMPARE(map(0)->frame().time, 1.0 / 60);

        for (const double time : {20, 30, 40}) {
            m_viewer->setTime(time);
        }
        QCOMPARE(map(0)->frame().time, 1.0 / 60);
        finishOneSeek();
        QCOMPARE(map(0)->frame().time, 20);
        finishOneSeek();
        QCOMPARE(map(1)->frame().time, 40);
        QVERIFY(m_queued.empty());
    }

    void aLateSeekNeverShowsAnOldRun()
    {
        queueSeeks();
        m_viewer->setTime(20);
        m_viewer->setRuns({fightRun({0, -100})});
        m_viewer->follow({Subject::Kind::Player});
        finishOneSeek();
        QCOMPARE(map(0)->frame().time, 0);
        finishOneSeek();
        QTRY_VERIFY(looksAt(0, {20, -100}));

        m_viewer->setTime(80);
        m_viewer.reset();
        finishOneSeek();
    }

    void theTimelineHasALaneOfHerActivities()
    {
        auto* scrubber = m_viewer->findChild<Scrubber*>();
        const QImage image = scrubber->grab().toImage();
        const auto at = [&](double seconds) {
            return QPointF(scrubber->xOf(seconds), scrubber->activityLaneOf(1).center().y())
                .toPoint();
        };
        QCOMPARE(image.pixelColor(at(45)), pursuitColour(1));
        QCOMPARE(image.pixelColor(at(100)), pursuitColour(2));
        QMouseEvent hover(QEvent::MouseMove, at(100), scrubber->mapToGlobal(at(100)), Qt::NoButton,
                          {}, {});
        QCoreApplication::sendEvent(scrubber, &hover);
        QVERIFY(QToolTip::text().contains("1:30 to 2:00, skilled: healing"));

        auto* legend = m_viewer->findChild<QWidget*>("activityKey");
        QCOMPARE(legend->accessibleDescription(), "recruiting; healing");
        m_viewer->setRuns(twoRuns());
        QVERIFY(legend->isHidden());
    }

    void aPixelOfTheLaneGoesToWhatTookMostOfIt()
    {
        const Timesheet sheet{"Time", {"A", "B"}, {{0, 3, 0}, {3, 7, 1}, {7, 10, 0}, {10, 20, 1}}};
        QCOMPARE(mainPursuits(sheet, 30, 3), (std::vector{0, 1, -1}));
    }

    void theChartSharesOutHerTime()
    {
        const std::optional<Chart> chart = timeChart({{"skilled", 0, fightRun().replay}});
        QCOMPARE(chart->y.categories, (std::vector<std::string>{"Recruiting", "Healing"}));
        QCOMPARE(chart->series.at(0).points.at(0).x, 75);
        QCOMPARE(chart->series.at(0).points.at(1).x, 25);
        QVERIFY(!timeChart({{"idle", 0, scriptedRun("idle").replay}}));
    }
};

SOUNDCHECK_TEST(FollowingTest)
#include "following_test.moc"
