#include "model/base/text.h"
#include "model/files/sheets/pasted_block.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

/// Three units with health and speed. The tower has no speed.
EntryTable unitTable()
{
    std::vector<Knob> knobs;
    for (const std::string row : {"grunt", "archer", "tower"}) {
        for (const std::string column : {"hp", "speed"}) {
            knobs.push_back({.id = (row + ".").append(column),
                             .defaultValue = 10.0,
                             .max = 50,
                             .highLimit = 100,
                             .whole = column == "hp",
                             .unit = column == "hp" ? "" : "m/s",
                             .table = "units",
                             .row = row,
                             .column = column});
        }
    }
    knobs.pop_back();
    return entryTablesOf(std::make_shared<const Registry>(knobs)).at(0);
}

/// What was pasted, or else the refusal. On screen the archer comes first.
std::string pasted(const std::string& text,
                   PasteTarget target = {.rows = {1, 0, 2}, .columns = {0, 1}})
{
    const EntryTable table = unitTable();
    target.table = &table;
    target.measuredTitles = {"win rate (%)"};
    std::vector<std::string> values;
    const std::string refusal = errorOf([&] {
        for (const auto& [id, value] : readPastedBlock(text, target, {{"grunt.hp", 20.0}})) {
            values.push_back(id + "=" + valueText(value));
        }
    });
    return refusal + join(values, " ");
}

} // namespace

class PastedBlockTest : public QObject {
    Q_OBJECT

private slots:
    void bareCellsGoByTheirPlacesOnScreen()
    {
        QCOMPARE(pasted("1\t2\r\n\t36 km/h\r\n"), "archer.hp=1 archer.speed=2 grunt.speed=10");
        QCOMPARE(pasted("+14%\n-10%"), "archer.hp=11 grunt.hp=18");
        QCOMPARE(pasted("1\t2,5", {.rows = {0}, .columns = {0, 1}, .decimalMark = ','}),
                 "grunt.hp=1 grunt.speed=2.5");
    }

    void oneCellFillsTheSelection()
    {
        QCOMPARE(pasted("7\n", {.rows = {0, 2}, .columns = {0, 1}, .isOneCell = false}),
                 "grunt.hp=7 grunt.speed=7 tower.hp=7");
    }

    void namesWinOverPlaces()
    {
        QCOMPARE(pasted("units\twin rate (%)\tSpeed (m/s)\thp\nTower\t55\t\t3\ngrunt\t45\t4\t\n"),
                 "grunt.speed=4 tower.hp=3");
        QCOMPARE(pasted("tower\t5"), "tower.hp=5");
        QCOMPARE(pasted("speed\n5\n6"), "archer.speed=5 grunt.speed=6");
    }

    void aBadPasteNamesItsCell_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("refusal");
        QTest::newRow("a word") << "1\t2\n3\tfast"
                                << "cell B2: grunt.speed: \"fast\" is not a number";
        QTest::newRow("a fraction") << "1\n2.5" << "cell A2: grunt.hp: 2.5 is a fraction";
        QTest::newRow("past a limit") << "+1000%" << "cell A1: archer.hp: 10 +1000% is 110";
        QTest::newRow("too tall") << "1\n2\n3\n4" << "cell A4: it falls outside the table";
        QTest::newRow("too wide") << "1\t2\t3" << "cell C1: it falls outside the table";
        QTest::newRow("ragged") << "1\t2\n3" << "cell B2: this row has 1 cell, and the first has 2";
        QTest::newRow("a hole") << "1\t1\n1\t1\n1\t1" << "cell B3: \"tower\" has no \"speed\"";
        QTest::newRow("a row") << "\thp\ngrnut\t1" << "cell A2: the table has no row \"grnut\"";
        QTest::newRow("a column") << "\thp\tcost\ngrunt\t1\t2"
                                  << "cell C1: the table has no column";
        QTest::newRow("twice") << "grunt\t1\ngrunt\t2" << "cell B2: grunt.hp is given twice";
        QTest::newRow("nothing") << "\t\n" << "There is nothing to paste";
    }

    void aBadPasteNamesItsCell()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, refusal);
        QVERIFY_CONTAINS(pasted(text.toStdString()), refusal.toStdString());
    }

    void aSelectionMustHaveTheShapeOfTheCells()
    {
        QVERIFY_CONTAINS(pasted("1\n2", {.rows = {0, 1, 2}, .columns = {0}, .isOneCell = false}),
                         "The cells fill 2 rows, and the selection 3");
        QVERIFY_CONTAINS(pasted("1\t2", {.rows = {0}, .columns = {PasteTarget::measured, 0}}),
                         "cell A1: it falls on a measured column");
    }
};

SOUNDCHECK_TEST(PastedBlockTest)
#include "pasted_block_test.moc"
