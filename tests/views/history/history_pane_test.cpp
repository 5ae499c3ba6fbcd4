#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "tests/views/knobs/knob_fixtures.h"
#include "views/history/history_model.h"
#include "views/history/history_pane.h"

#include <QAbstractItemModelTester>
#include <QHeaderView>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>

using namespace soundcheck;

namespace {

HistoryEntry entry(std::string change, int revision = 2)
{
    return {.change = std::move(change),
            .preset = {.name = "<i>Mine</i>"},
            .scenario = {.model = "sample"},
            .revision = revision,
            .verdict = "<i>Mine</i> lasts longer",
            .player = "good",
            .headline = 48.24,
            .difference = -5.71};
}

struct HistoryRig {
    explicit HistoryRig(const std::vector<HistoryEntry>& entries)
    {
        pane.setModels({sampleGame()});
        pane.setEntries(entries);
        pane.resize(950, 200);
        showActive(pane);
    }

    QString cell(int row, int column, int role = Qt::DisplayRole) const
    {
        return table->model()->index(row, column).data(role).toString();
    }

    HistoryPane pane;
    QTableView* table = pane.findChild<QTableView*>();
    QAbstractItemModelTester tester{table->model()};
};

} // namespace

class HistoryPaneTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheNewestFirstWithItsResult()
    {
        HistoryEntry failed = entry("first");
        failed.headline.reset();
        failed.difference.reset();
        const HistoryRig rig({failed, entry("second")});
        QCOMPARE(rig.cell(0, HistoryModel::Number), "2");
        QCOMPARE(rig.cell(0, HistoryModel::Change), "second");
        QCOMPARE(rig.cell(0, HistoryModel::Result), "48.2 minutes · good");
        QCOMPARE(rig.cell(0, HistoryModel::FromBaseline), "−5.7");
        QCOMPARE(rig.cell(1, HistoryModel::FromBaseline), "–");
        QVERIFY(rig.cell(0, 0, Qt::ToolTipRole).contains("&lt;i&gt;Mine"));
    }

    void anotherRevisionIsStale()
    {
        const HistoryRig rig({entry("old", 1), entry("new")});
        QCOMPARE(rig.cell(0, HistoryModel::VerdictText), "lasts longer");
        QCOMPARE(rig.cell(1, HistoryModel::VerdictText), "Stale: lasts longer");
        QVERIFY(rig.cell(1, 0, Qt::ToolTipRole).contains("revision 1 of the sample model"));
    }

    void theColumnsFitThePane()
    {
        HistoryEntry named =
            entry("Growth per wave 0.5 → 0.4, and Time between waves 300 s → 240 s");
        named.preset.name = "Slower growth, take 2";
        HistoryRig rig({named});
        const int name = rig.table->fontMetrics().horizontalAdvance("Slower growth, take 2");
        for (const int width : {830, 1500}) {
            rig.pane.resize(width, 200);
            QCoreApplication::processEvents();
            QVERIFY(rig.table->horizontalHeader()->length() <= rig.table->viewport()->width());
            QCOMPARE(rig.table->isColumnHidden(HistoryModel::VerdictText), width == 830);
        }
        QVERIFY(rig.table->columnWidth(HistoryModel::PresetName) > name);
    }

    void commandsNameTheChosenEntryEvenAfterMoreArrive()
    {
        HistoryRig rig({entry("a"), entry("b"), entry("c")});
        const QSignalSpy restored(&rig.pane, &HistoryPane::restoreRequested);
        const QSignalSpy kept(&rig.pane, &HistoryPane::presetRequested);
        auto* restore = rig.pane.findChild<QPushButton*>("restoreEntry");
        QVERIFY(!restore->isEnabled());

        const QPoint oldest = rig.table->visualRect(rig.table->model()->index(2, 1)).center();
        QTest::mouseClick(rig.table->viewport(), Qt::LeftButton, {}, oldest);
        QCOMPARE(restored.count(), 0);
        rig.pane.setEntries({entry("a"), entry("b"), entry("c"), entry("d")});
        QTest::mouseClick(restore, Qt::LeftButton);
        QCOMPARE(restored.at(0).at(0).toInt(), 0);

        QTest::keyClick(rig.table, Qt::Key_Up);
        QTest::keyClick(rig.table, Qt::Key_Return);
        QCOMPARE(restored.at(1).at(0).toInt(), 1);
        QTest::mouseClick(rig.pane.findChild<QPushButton*>("presetFromEntry"), Qt::LeftButton);
        QCOMPARE(kept.at(0).at(0).toInt(), 1);

        rig.pane.setEntries({});
        QCOMPARE(rig.table->model()->rowCount(), 0);
        QVERIFY(!restore->isEnabled());
    }
};

SOUNDCHECK_TEST(HistoryPaneTest)
#include "history_pane_test.moc"
