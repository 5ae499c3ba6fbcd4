#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/run/scripted_runs.h"
#include "views/run/event_list.h"
#include "views/run/event_table.h"
#include "views/run/inspector.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTableView>
#include <QTextBrowser>

using namespace soundcheck;

namespace {

void showWide(QWidget& widget)
{
    widget.resize(950, 200);
    widget.show();
    QVERIFY(QTest::qWaitForWindowActive(&widget));
}

} // namespace

class RunDetailsTest : public QObject {
    Q_OBJECT

private slots:
    void withNothingSelectedEachRunHasItsAccount()
    {
        Inspector inspector;
        inspector.setRuns(twoRuns());
        showWide(inspector);
        const std::string text = inspector.findChild<QTextBrowser*>()->toPlainText().toStdString();
        QVERIFY_CONTAINS(text, "<b>slower</b>");
        QVERIFY_CONTAINS(text, "fell first, at 5:00");
        QVERIFY_CONTAINS(text, "making F 86");
    }

    void aTimeInTheAccountLeadsToItsFrame()
    {
        Inspector inspector;
        inspector.setRuns(twoRuns());
        showWide(inspector);
        const QSignalSpy requests(&inspector, &Inspector::timeRequested);
        auto* text = inspector.findChild<QTextBrowser*>();
        QTextCursor cursor = text->document()->find("fell first, at ");
        cursor.setPosition(cursor.position() + 2);
        QTest::mouseClick(text->viewport(), Qt::LeftButton, {}, text->cursorRect(cursor).center());
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests.first().first().toDouble(), 200.5);
    }

    void theSubjectFollowsTheClock()
    {
        Inspector inspector;
        inspector.setRuns(twoRuns());
        showWide(inspector);
        const auto* text = inspector.findChild<QTextBrowser*>();
        inspector.setSubject(1, Subject{Subject::Kind::Group, 11});
        QVERIFY(text->toPlainText().contains("Siege 11"));
        QVERIFY(text->toPlainText().contains("It <i>woke</i> at 1:00."));
        inspector.setTime(100);
        inspector.setTime(444);
        QTRY_VERIFY(text->toPlainText().contains("888"));

        inspector.setRuns({scriptedRun("alone")});
        QVERIFY(text->toPlainText().contains("Lost at 10:00"));
    }

    void eventsAreFilteredByKindRunAndWords()
    {
        EventList list;
        list.setRuns(twoRuns());
        showWide(list);
        QAbstractItemModel* rows = list.findChild<QTableView*>()->model();
        const QAbstractItemModelTester tester(rows);
        QCOMPARE(rows->rowCount(), 16);
        QTest::keyClicks(list.findChild<QComboBox*>("eventKind"), "f");
        QCOMPARE(rows->rowCount(), 6);
        QTest::keyClicks(list.findChild<QLineEdit*>("eventSearch"), "FALLS east");
        QCOMPARE(rows->rowCount(), 2);
        QTest::keyClick(list.findChild<QComboBox*>("eventRun"), Qt::Key_End);
        QCOMPARE(rows->index(0, EventTable::Time).data().toString(), "5:00.0");

        list.setRuns(twoRuns(7));
        QCOMPARE(list.findChild<QLabel*>("eventCount")->text(), "1 of 16 events");
    }

    void anEventSeeksAndTheClockDoesNot()
    {
        EventList list;
        list.setRuns(twoRuns());
        showWide(list);
        auto* view = list.findChild<QTableView*>();
        const QSignalSpy requests(&list, &EventList::timeRequested);
        view->setFocus();
        list.setTime(130);
        QCOMPARE(view->currentIndex().row(), 3);
        QVERIFY(requests.isEmpty());

        QTest::keyClick(view, Qt::Key_Down);
        QCOMPARE(requests.last().first().toDouble(), 200.5);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(2, EventTable::Text)).center());
        QCOMPARE(requests.last().first().toDouble(), 120);
    }
};

SOUNDCHECK_TEST(RunDetailsTest)
#include "run_details_test.moc"
