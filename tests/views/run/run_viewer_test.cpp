#include "model/api/replay.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "tests/views/run/scripted_runs.h"
#include "views/map/map_view.h"
#include "views/run/run_viewer.h"

#include <QHelpEvent>
#include <QLabel>
#include <QSignalSpy>
#include <QToolButton>
#include <QToolTip>

#include <algorithm>

using namespace soundcheck;

class RunViewerTest : public QObject {
    Q_OBJECT

    std::unique_ptr<RunViewer> m_viewer;

    MapView* map(int run) const { return m_viewer->findChild<MapView*>(QString("map%1").arg(run)); }
    QPoint pixelOf(Point place) const { return map(0)->projection().toScreen(place).toPoint(); }

    void turnWheel(QPoint pixel, int notches) const
    {
        QWheelEvent turn(pixel, map(0)->mapToGlobal(pixel), {}, {0, 120 * notches}, Qt::NoButton,
                         {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(map(0), &turn);
    }

    QString toolTipAt(QPoint pixel) const
    {
        QHelpEvent hover(QEvent::ToolTip, pixel, map(0)->mapToGlobal(pixel));
        QApplication::sendEvent(map(0), &hover);
        return QToolTip::text();
    }

private slots:
    void initTestCase() { applyTheme(ThemeChoice::Dark); }

    void init()
    {
        m_viewer = std::make_unique<RunViewer>();
        m_viewer->setTime(250);
        m_viewer->setRuns(twoRuns());
        m_viewer->resize(950, 400);
        m_viewer->show();
        QVERIFY(QTest::qWaitForWindowActive(m_viewer.get()));
    }

    void cleanup() { m_viewer.reset(); }

    void theMapsShareTheClock()
    {
        QCOMPARE(map(0)->frame().time, 250);
        QCOMPARE(forestOf(map(0)->frame()).areas[13], AreaState::Fallen);
        QCOMPARE(forestOf(map(1)->frame()).areas[13], AreaState::Party);
    }

    void everyModelOpensOnASiegeInView()
    {
        for (const Model* model : covenRush().models) {
            const RunSpec spec = model->specFor({});
            const ShownRun run{{.name = "current", .spec = spec}, model->open(spec), defaultLook()};
            m_viewer->setRuns({run, run});
            m_viewer->setTime(run.replay->thickOfRun());
            const ForestFrame frame = forestOf(map(0)->frame());
            QVERIFY(!frame.sieges.empty() && !frame.marches.empty());
            QTRY_VERIFY(
                std::ranges::all_of(frame.soundsystems, [this](const SoundsystemMark& mark) {
                    return map(0)->rect().contains(pixelOf(mark.position));
                }));
            QCOMPARE(map(0)->grab().toImage().copy(0, 0, 400, 200),
                     map(1)->grab().toImage().copy(0, 0, 400, 200));
        }
    }

    void upToFourMapsFitAtOneSize()
    {
        m_viewer->setRuns(std::vector(5, scriptedRun("a")));
        const QList<MapView*> maps = m_viewer->findChildren<MapView*>();
        QCOMPARE(maps.size(), 4);
        const QRect tools = m_viewer->findChild<QWidget*>("mapTools")->geometry();
        for (const MapView* each : maps) {
            QVERIFY(!tools.intersects({each->mapTo(m_viewer.get(), QPoint()), each->size()}));
            QCOMPARE(each->size(), maps.first()->size());
            QVERIFY(each->parentWidget()->rect().contains(each->geometry()));
        }
        QVERIFY(m_viewer->minimumSizeHint().width() < 800);
    }

    void withNoRunsThereIsAPlaceholder()
    {
        m_viewer->setRuns({});
        QVERIFY(!map(0));
        QVERIFY(m_viewer->findChild<QLabel*>("mapPlaceholder")->isVisible());
        m_viewer->setRuns(twoRuns());
        QCOMPARE(m_viewer->time(), 250);
    }

    void draggingOneMapPansBoth()
    {
        const QSignalSpy selections(m_viewer.get(), &RunViewer::subjectSelected);
        const QPoint home = pixelOf({});
        QTest::mousePress(map(1), Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(map(1), {140, 130});
        QTest::mouseRelease(map(1), Qt::LeftButton, {}, {140, 130});
        QCOMPARE(pixelOf({}), home + QPoint(40, 30));
        QCOMPARE(map(0)->projection(), map(1)->projection());
        QVERIFY(selections.isEmpty());
    }

    void theWheelZoomsAboutThePointerWithinLimits()
    {
        const QPoint pointer(90, 200);
        const Projection before = map(0)->projection();
        turnWheel(pointer, 2);
        QVERIFY(map(0)->projection().scale() > 1.5 * before.scale());
        for (const int notches : {0, 500, -500}) {
            turnWheel(pointer, notches);
            QVERIFY_NEAR(distance(map(0)->projection().toGround(pointer), before.toGround(pointer)),
                         0, 1e-6);
            QVERIFY(!map(0)->grab().isNull());
        }
    }

    void theCameraFollowsUntilItIsMoved()
    {
        const Projection early = map(0)->projection();
        const auto wakingFarAway =
            scriptedRun("far", {{.time = 10, .area = 0}, {.time = 300, .area = 24}});
        QTest::keyClick(map(0), Qt::Key_Right);
        const Projection moved = map(0)->projection();
        QVERIFY(moved != early);
        m_viewer->setRuns({wakingFarAway, wakingFarAway});
        m_viewer->setTime(300);
        QTest::qWait(50);
        QCOMPARE(map(0)->projection(), moved);

        QTest::keyClick(map(0), Qt::Key_F);
        QTRY_VERIFY(map(0)->rect().contains(pixelOf({250, 250})) &&
                    map(0)->rect().contains(pixelOf({-250, -250})));
    }

    void aClickSelectsWhatIsUnderIt()
    {
        const QSignalSpy selections(m_viewer.get(), &RunViewer::subjectSelected);
        const QImage plain = map(0)->grab().toImage();
        const auto clickAt = [&](Point place) {
            QTest::mouseClick(map(0), Qt::LeftButton, {}, pixelOf(place));
            return map(0)->selection();
        };
        QCOMPARE(clickAt({}), (Subject{Subject::Kind::Base, 12}));
        QVERIFY(map(0)->grab().toImage() != plain);
        QCOMPARE(clickAt({-30, -80}), (Subject{Subject::Kind::Thing, 1}));
        QCOMPARE(clickAt({100, 100}), (Subject{Subject::Kind::Area, 18}));
        QCOMPARE(clickAt({100, 100}), std::nullopt);
        QCOMPARE(selections.size(), 4);
    }

    void theKeyboardSelectsToo()
    {
        QTest::keyClick(map(0), Qt::Key_Return);
        QCOMPARE(map(0)->selection(), (Subject{Subject::Kind::Group, 11}));
        QTest::keyClick(map(1), Qt::Key_Return);
        QVERIFY(!map(0)->selection() && map(1)->selection());
        QTest::keyClick(map(1), Qt::Key_Escape);
        QVERIFY(!map(1)->selection());
    }

    void theSelectionLastsUntilTheSeedChanges()
    {
        m_viewer->select(1, Subject{Subject::Kind::Area, 3});
        m_viewer->setRuns(twoRuns());
        QVERIFY(map(1)->selection());
        m_viewer->setRuns(twoRuns(7));
        QVERIFY(!map(1)->selection());
    }

    void aTooltipGivesTheNumbersOfThisMoment()
    {
        const std::string tip = toolTipAt(pixelOf({})).toStdString();
        QVERIFY_CONTAINS(tip, "Soundsystem 12");
        QVERIFY_CONTAINS(tip, ">500<");
    }

    void looksAndStalenessRepaint()
    {
        const QImage before = map(1)->grab().toImage();
        m_viewer->setLooks({defaultLook(), {&covenRush(), {{"look.fog", 1.0}}}});
        QVERIFY(map(1)->grab().toImage() != before);
        m_viewer->setLooks({defaultLook(), defaultLook()});
        QCOMPARE(map(1)->grab().toImage(), before);
        m_viewer->setStale(true);
        QVERIFY(map(1)->grab().toImage() != before);
    }

    void theFallLayerShowsEverySeed()
    {
        Batch batch;
        batch.details = {{.falls = {{{100, 0}, 10}}}, {.falls = {{{100, 0}, 20}}}};
        m_viewer->setFalls({std::make_shared<const Batch>(batch)});
        QTest::keyClick(map(0), Qt::Key_Left);
        QTest::mouseClick(m_viewer->findChild<QToolButton*>("showFallsButton"), Qt::LeftButton);
        QCOMPARE(toolTipAt(pixelOf({100, 0})),
                 "100 m from home: 2 falls over 2 seeds, half of them by minute 15");
        QVERIFY(
            m_viewer->findChild<QWidget*>("mapKey")->accessibleDescription().contains("minute"));
        QVERIFY(map(0)->grab().toImage().pixel(pixelOf({100, 0})) !=
                map(1)->grab().toImage().pixel(pixelOf({100, 0})));
    }
};

SOUNDCHECK_TEST(RunViewerTest)
#include "run_viewer_test.moc"
