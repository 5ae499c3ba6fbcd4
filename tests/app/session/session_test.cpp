#include "app/session/session.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QSignalSpy>

using namespace soundcheck;

namespace {

constexpr const char* interval = "party.interval";

/// The opening comparison, on few seeds, with no window.
struct BareSession : Session {
    BareSession() : Session(testGames(), covenRush())
    {
        withModelByHand(*this);
        document.edit("Few seeds", [](Setup& setup) { setup.scenario.seeds = {4}; });
        results.rerun();
    }

    bool settles()
    {
        return QTest::qWaitFor([this] { return results.isFinal() && board.running().empty(); },
                               60'000);
    }

    double candidateValue(const char* knob) const
    {
        return covenRush().registry->numberIn(document.setup().presets[1].knobs, knob);
    }
};

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void aGestureIsOneUndoStep()
    {
        BareSession session;
        session.document.setKnob(1, interval, 200.0, 7);
        session.document.setKnob(1, interval, 100.0, 7);
        session.document.finishGesture();
        QCOMPARE(session.candidateValue(interval), 100);
        session.document.undoStack().undo();
        QCOMPARE(session.candidateValue(interval), 300);
    }

    void anEditThatCannotRunLeavesNoTrace()
    {
        BareSession session;
        const Setup before = session.document.setup();
        const int steps = session.document.undoStack().count();
        const QSignalSpy refusals(&session.document, &Document::refused);
        QVERIFY(!session.document.edit("No model",
                                       [](Setup& setup) { setup.scenario.model = "none"; }));
        QCOMPARE(refusals.size(), 1);
        QVERIFY(session.document.setup() == before);
        QCOMPARE(session.document.undoStack().count(), steps);
    }

    void onlyThePresetThatChangedIsPlayedAgain()
    {
        BareSession session;
        QVERIFY(session.settles());
        const std::vector<Outcome> before = session.results.comparison()->outcomes[0];
        session.document.setKnob(1, "population.growth.perWave", 2.0);
        QVERIFY(session.results.isStale());
        QVERIFY(session.settles());
        const std::vector<Outcome>& after = session.results.comparison()->outcomes[0];
        QCOMPARE(after[0].batch, before[0].batch);
        QVERIFY(after[1].summaries[0].mean < before[1].summaries[0].mean);
    }

    void aBranchStandsInForThePresetsUntilItIsLeft()
    {
        BareSession session;
        Watcher& watcher = session.watcher;
        QVERIFY(session.settles());
        watcher.branch({{600, interval, 60.0}});
        QVERIFY(session.settles());
        QCOMPARE(watcher.runs().at(1).run.spec.branch.size(), 1);
        QVERIFY(!watcher.caption().isEmpty());

        watcher.backToPresets();
        QVERIFY(session.settles());
        QCOMPARE(watcher.runs().at(1).run.preset, session.document.setup().presets[1].id);
        QVERIFY(watcher.runs().at(1).run.spec.branch.empty() && watcher.caption().isEmpty());
    }
};

SOUNDCHECK_TEST(SessionTest)
#include "session_test.moc"
