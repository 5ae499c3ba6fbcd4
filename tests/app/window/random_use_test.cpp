#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/app/window/freshness.h"
#include "tests/app/window/random_user.h"
#include "tests/support/checks.h"
#include "tests/support/heap.h"
#include "tests/support/test_list.h"
#include "views/panes/this_run_pane.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QDeadlineTimer>
#include <QDesktopServices>
#include <QDir>
#include <QLineEdit>
#include <QMenu>
#include <QPixmapCache>
#include <QPointer>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTest>
#include <QThreadPool>

using namespace soundcheck;

namespace {

constexpr int gesturesPerRound = 100;
constexpr int leastRounds = 3;
/// Glyphs and sprites are kept once drawn, so the first rounds do grow.
constexpr int leastRoundsToJudgeMemory = 24;
constexpr double mostGrowthMegabytes = 10;

/// A click on such a link must not leave the test.
constexpr std::array linkSchemes{"http", "https", "file"};

quint32 stressSeed()
{
    return qEnvironmentVariable("SOUNDCHECK_STRESS_SEED", "1").toUInt();
}

/// A hidden tab keeps its old runs until it is next shown.
void showEveryTab(const WindowRig& rig)
{
    auto* tabs = rig.find<QTabWidget>("panes");
    rig.trigger("resetLayout");
    for (int tab = tabs->count() - 1; tab >= 0; --tab) {
        tabs->setCurrentIndex(tab);
    }
}

/// Leaves the same window as it was at launch, so that what it still holds was kept by mistake.
void startAfresh(WindowRig& rig)
{
    rig.session.board.stopAll();
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (window != &rig.window) {
            window->close();
        }
    }
    rig.viewer()->setPlaying(false);
    rig.session.board.forgetRuns();
    rig.session.store.startNew();
    rig.trigger("showOverview");
    rig.settle();
    showEveryTab(rig);
    rig.settle();
    QPixmapCache::clear();
    QGuiApplication::clipboard()->clear();
    QThreadPool::globalInstance()->waitForDone();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// These are made when first wanted and then kept. Left to chance, one that is first wanted late in
/// the run would look like a leak.
void makeWhatIsKept(WindowRig& rig)
{
    auto* search = rig.find<QLineEdit>("knobSearch");
    for (const Knob& knob : covenRushKnobs()->knobs()) {
        search->setText(QString::fromStdString(knob.id));
        QCoreApplication::processEvents();
    }
    search->clear();

    // A menu may replace its submenus as it opens.
    const QList<QMenu*> menus = rig.window.findChildren<QMenu*>();
    for (const QPointer<QMenu>& menu : QList<QPointer<QMenu>>(menus.begin(), menus.end())) {
        if (menu != nullptr) {
            menu->popup({});
            QCoreApplication::processEvents();
            menu->close();
        }
    }
    rig.trigger("openArena");
    rig.trigger("helpManual");
    rig.settle();
    startAfresh(rig);
}

double medianOf(QList<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

/// Half a minute in the suite. `packaging/dev stress` gives it longer, and any seed.
class RandomUseTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

public slots:
    void ignoreLink(const QUrl& /*link*/) {}

private slots:
    void initTestCase()
    {
        applyTheme(ThemeChoice::Light);
        QDir::setCurrent(m_home.file({}));
        for (const char* scheme : linkSchemes) {
            QDesktopServices::setUrlHandler(scheme, this, "ignoreLink");
        }
    }

    void cleanupTestCase()
    {
        for (const char* scheme : linkSchemes) {
            QDesktopServices::unsetUrlHandler(scheme);
        }
    }

    void theAuditSeesStaleResultsShownAsFresh()
    {
        WindowRig rig;
        FreshnessAudit audit;
        QCOMPARE(audit.faultIn(rig), "");
        rig.typeValue("population.growth.perWave", "0.3");
        QCOMPARE(audit.faultIn(rig), "");

        rig.banner()->setStale(false);
        rig.viewer()->setStale(false);
        const std::string faults = audit.faultIn(rig).toStdString();
        QVERIFY_CONTAINS(faults, "the verdict is of other runs");
        QVERIFY_CONTAINS(faults, "a map shows another run");
    }

    void mapsStayDimmedWhenTheirRunsAreStopped()
    {
        WindowRig rig;
        rig.typeValue("population.growth.perWave", "0.3");
        rig.trigger("stop");
        QVERIFY(rig.viewer()->isStale());
        QVERIFY(rig.find<ThisRunPane>()->isStale());
        QCOMPARE(FreshnessAudit().faultIn(rig), "");

        rig.trigger("rerun");
        rig.settle();
        QVERIFY(!rig.viewer()->isStale());
        QVERIFY(!rig.find<ThisRunPane>()->isStale());
    }

    void aWindowThatClosesMidWorkIsGoneBeforeAnyoneIsTold()
    {
        JobBoard board;
        auto* owner = new QObject;
        (new Job(board, "Waiting", owner))->start([](const JobLink&) { return 0; }, [](int) {});
        const QSignalSpy told(&board, &JobBoard::changed);

        delete owner;
        QVERIFY(board.running().empty());
        QCOMPARE(told.count(), 0);
        QTRY_COMPARE(told.count(), 1);
    }

    void nothingStaleLooksFreshAndMemoryStaysFlat()
    {
        const QDeadlineTimer end(1000LL *
                                 qEnvironmentVariableIntValue("SOUNDCHECK_STRESS_SECONDS"));
        WindowRig rig;
        makeWhatIsKept(rig);
        RandomUser user(rig, m_home, stressSeed());
        FreshnessAudit audit;
        QList<double> heapAtRest;
        while (heapAtRest.size() < leastRounds || !end.hasExpired()) {
            QString fault;
            user.use(gesturesPerRound, [&] { return (fault = audit.faultIn(rig)).isEmpty(); });
            QVERIFY2(fault.isEmpty(), qPrintable(fault + ", after\n" + user.trail().join('\n')));
            const double heapInUse = heapMegabytes();
            startAfresh(rig);
            QCOMPARE(audit.faultIn(rig), "");
            heapAtRest << heapMegabytes();
            qInfo("heap: %.1f MB in use, %.1f MB at rest", heapInUse, heapAtRest.back());
        }
        qInfo("%d events, %d of them during work; %d fresh verdicts, %d fresh maps, %d replays",
              user.events(), user.eventsWhileBusy(), audit.freshVerdicts, audit.freshMaps,
              audit.runsReplayed);
        QVERIFY(user.eventsWhileBusy() > 0);
        QVERIFY(audit.runsReplayed > 0);

        if (const qsizetype third = heapAtRest.size() / 3; third * 3 >= leastRoundsToJudgeMemory) {
            const double middle = medianOf(heapAtRest.mid(third, third));
            QCOMPARE_LE(medianOf(heapAtRest.last(third)), middle + mostGrowthMegabytes);
        }
    }

    void theWindowClosesWhileBusy()
    {
        constexpr int windows = 6;
        for (int index = 0; index < windows; ++index) {
            WindowRig rig;
            RandomUser(rig, m_home, stressSeed() * windows + index).use(15, [] { return true; });
            rig.session.document.edit("Much work",
                                      [](Setup& setup) { setup.scenario.seeds = {20'000}; });
            QTest::qWait(10 * index);
            QVERIFY(!rig.session.board.running().empty());

            rig.triggerAndAnswer("quit", clicking("Don't save"));
            QVERIFY(!rig.window.isVisible());
            QVERIFY(rig.session.board.running().empty());
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(120'000));
    }
};

SOUNDCHECK_TEST(RandomUseTest)
#include "random_use_test.moc"
