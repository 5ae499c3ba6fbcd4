#include "app/session/setup_edits.h"
#include "app/window/tables/column_source.h"
#include "app/window/tables/played_column.h"
#include "app/window/tables/table_window.h"
#include "tests/app/window/access_audit.h"
#include "tests/app/window/unit_game.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/tables/entry_table_view.h"
#include "views/tables/named_scatter.h"
#include "views/theme/theme.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

#include <ranges>

using namespace soundcheck;

namespace {

/// Each species wins twice its speed in per cent, but the toad wins nearly always.
class ScriptedSource : public ColumnSource {
public:
    using ColumnSource::ColumnSource;

    std::optional<MeasuredColumn> column(const EntryTable& table,
                                         const Preset& preset) const override
    {
        MeasuredColumn column = m_column;
        column.isStale = !column.values.empty() && preset.knobs != asked.knobs;
        return table.name == "Species" ? std::optional(column) : std::nullopt;
    }

    void measure(const EntryTable& table, const Preset& preset) override
    {
        asked = preset;
        m_table = table;
        m_column.isMeasuring = true;
        emit changed();
    }

    void finish(const std::string& problem = {})
    {
        for (const EntryTable::Entry& entry : m_table.rows) {
            const double speed =
                m_table.registry->numberIn(asked.knobs, "species." + entry.id + ".speed");
            const double rate = entry.id == "toad" ? 95 : 2 * speed;
            m_column.values[entry.id] = {rate, rate - 2, rate + 2};
        }
        m_column.isMeasuring = false;
        m_column.problem = problem;
        emit changed();
    }

    Preset asked;

private:
    EntryTable m_table;
    MeasuredColumn m_column{.title = "win rate", .unit = "%"};
};

struct TableRig : WindowRig {
    using WindowRig::WindowRig;

    /// The columns that play the game are left out unless they are asked for.
    void open(bool withPlayedColumns = false)
    {
        if (!withPlayedColumns) {
            qDeleteAll(window.findChildren<PlayedColumn*>());
        }
        trigger("showTables");
        view = find<EntryTableView>();
        view->window()->activateWindow();
        waitUntil([this] { return QApplication::activeWindow() == view->window(); });
        new QAbstractItemModelTester(view->model(), view);
    }

    void choose(const QString& table) const
    {
        auto* choice = find<QComboBox>("shownTable");
        choice->setCurrentIndex(choice->findText(table, Qt::MatchStartsWith));
    }

    QModelIndex cell(int row, int column) const { return view->model()->index(row, column); }
    QString text(int row, int column) const { return cell(row, column).data().toString(); }
    QString name(int row) const { return view->model()->headerData(row, Qt::Vertical).toString(); }
    std::string message() const { return find<QLabel>("tableMessage")->text().toStdString(); }
    int steps() { return session.document.undoStack().count(); }

    void select(int row, int column, int rows = 1, int columns = 1) const
    {
        view->setFocus();
        view->setCurrentIndex(cell(row, column));
        view->selectionModel()->select(
            {cell(row, column), cell(row + rows - 1, column + columns - 1)},
            QItemSelectionModel::ClearAndSelect);
    }

    static void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
        QCoreApplication::processEvents();
    }

    static void type(const QString& text)
    {
        for (const QChar letter : text) {
            QTest::keyClicks(QApplication::focusWidget(), letter);
        }
        key(Qt::Key_Return);
    }

    static void paste(const QString& text)
    {
        QGuiApplication::clipboard()->setText(text);
        key(Qt::Key_V, Qt::ControlModifier);
    }

    EntryTableView* view = nullptr;
};

constexpr int speedColumn = 1;

} // namespace

class TableWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void theLargeTablesSlidersGiveWayToAButton()
    {
        TableRig rig;
        rig.session.document.edit("", [](Setup& setup) { switchModel(setup, ""); });
        rig.session.board.stopAll();
        for (const char* category : {"Attacks", "Species in a fight", "Species strength"}) {
            const auto buttons = rig.window.findChildren<QAbstractButton*>();
            const auto header = std::ranges::find(buttons, category, &QWidget::accessibleName);
            QVERIFY(header != buttons.end() && !(*header)->isVisible());
        }
        QVERIFY(rig.find<QPushButton>("openTables")->text().startsWith("Tables: Species"));
        rig.find<QPushButton>("openTables")->click();
        QCOMPARE(rig.find<QComboBox>("shownTable")->currentText(), "Species");
        QCOMPARE(rig.find<EntryTableView>()->model()->rowCount(), 32);

        rig.find<TableWindow>()->showKnob("charges.elk.turn");
        auto* view = rig.find<EntryTableView>();
        QCOMPARE(view->cells().knobAt(view->currentIndex())->id, "charges.elk.turn");
    }

    void typingChangesEverySelectedCellAsOneStep()
    {
        TableRig rig;
        rig.open();
        rig.select(0, speedColumn);
        TableRig::key(Qt::Key_Space, Qt::ControlModifier);
        TableRig::type("+10%");
        QCOMPARE(rig.selectedValue("species.badger.speed"), 13.2);
        QCOMPARE(rig.selectedValue("species.heron.speed"), 15.4);
        QCOMPARE(rig.steps(), 1);
        QCOMPARE(rig.session.document.undoStack().undoText(), "32 cells of Species");
        QCOMPARE(rig.find<QPushButton>("openTables")->text(), "Tables · 32 changed");
        QVERIFY(rig.cell(0, speedColumn).data(Qt::BackgroundRole).isValid());
        QVERIFY(!rig.cell(0, 0).data(Qt::BackgroundRole).isValid());

        rig.select(0, speedColumn, 2);
        TableRig::type("-=3");
        QCOMPARE(rig.text(0, speedColumn) + ' ' + rig.text(1, speedColumn), "10.2 12.4");
        TableRig::key(Qt::Key_Delete);
        QCOMPARE(rig.text(0, speedColumn) + ' ' + rig.text(1, speedColumn), "12 14");
        TableRig::key(Qt::Key_Return); // An editor that is left as it opened changes nothing.
        TableRig::key(Qt::Key_Return);
        QCOMPARE(rig.steps(), 3);
        for (int step = 0; step < 3; ++step) {
            TableRig::key(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(rig.text(31, speedColumn), "14");
    }

    void theToolsSetAddAndScale()
    {
        TableRig rig;
        rig.open();
        rig.select(0, speedColumn, 2);
        QStringList results;
        for (int operation = 0; operation < 3; ++operation) {
            rig.find<QComboBox>("cellOperation")->setCurrentIndex(operation);
            rig.find<QLineEdit>("cellAmount")->setText("10");
            rig.find<QPushButton>("applyToCells")->click();
            results << rig.text(1, speedColumn);
        }
        QCOMPARE(results.join(' '), "10 20 22");
    }

    void oneCellPastItsLimitChangesNone()
    {
        TableRig rig;
        rig.open();
        rig.select(0, speedColumn, 3);
        TableRig::type("-=8");
        QVERIFY_CONTAINS(rig.message(), "Nothing was changed. species.snail.speed: 6 - 8 is -2");
        QCOMPARE(rig.steps(), 0);
    }

    void sortingAndFilteringKeepEditsOnTheirRows()
    {
        TableRig rig;
        rig.open();
        rig.select(0, speedColumn);
        TableRig::key(Qt::Key_Down, Qt::AltModifier);
        QCOMPARE(rig.name(0), "Hare");
        QCOMPARE(rig.name(rig.view->currentIndex().row()), "Badger");
        auto* filter = rig.find<QLineEdit>("tableFilter");
        filter->setText("speed >= 19, acc < 155");
        QCOMPARE(rig.view->model()->rowCount(), 3);
        rig.select(0, speedColumn);
        TableRig::type("5");
        QCOMPARE(rig.selectedValue("species.hare.speed"), 5.0);
        QCOMPARE(rig.name(0), "Hare");

        filter->setText("weight > 3");
        QVERIFY_CONTAINS(rig.message(), "No column begins with \"weight\"");
        filter->setText("HARE, bat");
        QCOMPARE(rig.name(0) + rig.name(1) + rig.name(2), "BatHare");
        rig.find<QCheckBox>("changedRowsOnly")->click();
        QCOMPARE(rig.name(0) + rig.name(1), "Hare");
    }

    void cellsGoToASpreadsheetAndBack()
    {
        TableRig rig;
        rig.open();
        rig.select(0, speedColumn, 2, 2);
        TableRig::key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "12\t40\n14\t25\n");
        rig.select(2, speedColumn);
        TableRig::key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(rig.selectedValue("species.fox.accel"), 25.0);
        QCOMPARE(rig.steps(), 1);

        TableRig::paste("1\t2\n3\tfast\n");
        QVERIFY_CONTAINS(rig.message(), "Nothing was pasted. Cell B2: species.fox.accel");
        QCOMPARE(rig.steps(), 1);

        rig.choose("Buffs");
        rig.view->copyTable();
        QString copied = QGuiApplication::clipboard()->text();
        rig.view->cells().sort(EntryTableModel::byName, Qt::DescendingOrder);
        TableRig::paste(copied.replace("(badger)\t2.2", "(badger)\t3"));
        QCOMPARE(rig.selectedValue("buffs.badger.letterSize"), 3.0);
        QVERIFY_CONTAINS(rig.message(), "Changed 1 cell.");
    }

    void aMeasuredColumnFillsAndGoesStale()
    {
        TableRig rig;
        auto* source = new ScriptedSource(&rig.window);
        rig.open();
        QCOMPARE(rig.text(0, 0), "–");
        TableRig::key(Qt::Key_F5);
        QCOMPARE(source->asked.id, rig.session.document.selectedPreset().id);
        QVERIFY(!rig.find<QPushButton>("measureColumns")->isEnabled());
        source->finish();
        QCOMPARE(rig.text(0, 0), "24 (22 to 26)");
        QVERIFY(!rig.cell(0, 0).flags().testFlag(Qt::ItemIsEditable));
        const auto colour = [&] { return rig.cell(0, 0).data(Qt::ForegroundRole).value<QColor>(); };
        QCOMPARE(colour(), Theme::current().text);

        rig.select(0, 1 + speedColumn);
        TableRig::type("10");
        QCOMPARE(colour(), Theme::current().mutedText);
        rig.find<QPushButton>("measureColumns")->click();
        source->finish();
        QCOMPARE(rig.text(0, 0), "20 (18 to 22)");
        QCOMPARE(colour(), Theme::current().text);
        source->finish("The game crashed.");
        QCOMPARE(rig.message(), "win rate was not measured. The game crashed.");

        rig.choose("Attacks");
        QVERIFY(!rig.find<QPushButton>("measureColumns")->isVisible());
    }

    void winRatesAndKnockoutsArePlayedBesideTheSpecies()
    {
        TableRig rig;
        rig.session.document.edit(
            "", [](Setup& setup) { setup.scenario.overrides["sim.maxMinutes"] = 3.0; });
        rig.open(true);
        TableRig::key(Qt::Key_F5);
        rig.settle();
        const auto rows = std::views::iota(0, 32);
        const int bat = *std::ranges::find(rows, "Bat", [&](int row) { return rig.name(row); });
        const auto heading = [&](int column) {
            return rig.view->model()->headerData(column, Qt::Horizontal).toString();
        };
        const int rate = heading(0).startsWith("Win rate") ? 0 : 1;
        QVERIFY(rig.text(bat, rate).section(' ', 0, 0).toDouble() > 75);
        QVERIFY(heading(1 - rate).startsWith("Novice"));
        QVERIFY(std::ranges::any_of(
            rows, [&](int row) { return rig.text(row, 1 - rate).contains(" to "); }));

        rig.select(1, 2 + speedColumn);
        TableRig::type("10");
        QCOMPARE(rig.cell(1, rate).data(Qt::ForegroundRole).value<QColor>(),
                 Theme::current().mutedText);
        rig.choose("Buffs");
        QVERIFY(!rig.find<QPushButton>("measureColumns")->isVisible());
    }

    void theScatterNamesTheOutlier()
    {
        TableRig rig;
        auto* source = new ScriptedSource(&rig.window);
        rig.open();
        TableRig::key(Qt::Key_F5);
        source->finish();
        auto* scatter = rig.find<NamedScatter>();
        QCOMPARE(scatter->chart().y.title() + " by " + scatter->chart().x.name,
                 "win rate (%) by speed");
        QCOMPARE(rig.find<QLabel>("scatterOutliers")->text(), "Far from the rest: Toad.");
        QCOMPARE(scatter->labels().front().text, "Toad");
        const QPointF toad = pixelOf(scatter->chart(), scatter->chartLayout(), {1, 0});
        QTest::mouseClick(scatter, Qt::LeftButton, {}, toad.toPoint());
        QTRY_COMPARE(rig.name(rig.view->currentIndex().row()), "Toad");

        AccessAudit audit;
        audit.inspect(rig.view->window());
        QVERIFY2(audit.faults().isEmpty(), qPrintable(audit.faults().join('\n')));
    }

    void tenThousandCellsChangeAtOnce()
    {
        const UnitGame units(500, 20);
        TableRig rig({1280, 720}, units.game());
        rig.trigger("showTables");
        auto* view = rig.find<EntryTableView>();
        view->selectAll();
        view->editSelection({CellEdit::Kind::Add, "1"});
        rig.settle();
        QCOMPARE(rig.session.document.selectedPreset().knobs.size(), 10'000U);
        QCOMPARE(rig.steps(), 1);
        QVERIFY(rig.window.findChildren<QSlider*>().size() < 10);
    }

    void aTableInAGamesFilesIsEditedLikeAnyOther()
    {
        const UnitGame units(12, 3);
        TableRig rig({1280, 720}, units.game());
        rig.open();
        QCOMPARE(rig.name(11), "unit11");
        rig.select(1, 1, 2);
        TableRig::type("+10%");
        QCOMPARE(rig.selectedValue("units.unit1.stat1"), 111.0); // A count is rounded.
        QCOMPARE(rig.selectedValue("units.unit2.stat1"), 221.0);
        rig.view->cells().sort(EntryTableModel::byName, Qt::DescendingOrder);
        QCOMPARE(rig.name(0), "unit11");

        rig.session.document.replace(openingWorkspace(testProgram().games().first()));
        QCOMPARE(rig.name(0), "Badger");
    }
};

SOUNDCHECK_TEST(TableWindowTest)
#include "table_window_test.moc"
