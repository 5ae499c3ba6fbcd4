#include "model/files/preset_file.h"
#include "model/files/sheets/delimited_text.h"
#include "model/files/sheets/preset_sheet.h"
#include "model/files/text_encoding.h"
#include "model/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"

using namespace soundcheck;

namespace {

const Registry& registry()
{
    return *builtinRegistry();
}

std::vector<SheetColumn> columnsOf(const QByteArray& bytes)
{
    return readSheet(bytes.toStdString(), registry());
}

} // namespace

class PresetSheetTest : public QObject {
    Q_OBJECT

private slots:
    void readsAsPeopleSave_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const std::string& bytes) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        };
        const std::string tabbed = "knob\tA\tB\r\nboot.time\t1200\t\r\nberries.cost.per\t3.625\t0."
                                   "5\r\nsim.lossPenalty\ttrue\tfalse\r\n";
        row("clean",
            "knob,A,B\nboot.time,1200,\nberries.cost.per,3.625,0.5\nsim.lossPenalty,true,false");
        row("tabs", tabbed);
        row("mark", "\uFEFF" + tabbed);
        row("UTF-16", encodeText(tabbed, {TextEncoding::Form::Utf16Little, true}));
        row("decimal commas", "sep=;\nKnob;A;B\nboot.time;1.200,0;\nberries.cost.per;3,625;0,"
                              "5\nsim.lossPenalty;TRUE;FALSE\n");
        row("quoted", "\"knob\",\"A\",\"B\"\n\"boot.time\",\"1 "
                      "200\",\"\"\n\"berries.cost.per\",\"3,625\",\"0,5\"\n\"sim.lossPenalty\","
                      "\"yes\",\"no\"\n");
        row("title and gaps",
            "Balance, week 3; draft,,\n,,\n\nknob,A,B,,\nWaves,,\nboot.time,1200\n,,\n# "
            "old,1,2\nknob,A,B\nberries.cost.per,3.625,.5\rsim.lossPenalty,1,0\n\n");
        row("spaces and case", " KNOB , A ,B\u00A0\n BOOT.TIME , 1200 s, \nBerries.Cost.Per, "
                               "\"3.625\" ,50%\n sim.losspenalty , On, Off");
        row("other columns", "No.,A,knob,Status,B\n1,1200,boot.time,checked,\n2,3.625,berries.cost."
                             "per,to do,0.5\n3,true,sim.lossPenalty,yes,false");
        row("labels", ",,A,B,Notes\nFlow,Boot-up time,1200,,\"two\nlines, "
                      "\"\"quoted\"\"\"\n,berries.cost.per,3.625,0.5\n,sim.lossPenalty,true,false");
    }

    void readsAsPeopleSave()
    {
        QFETCH(QByteArray, bytes);
        const std::vector<SheetColumn> columns = columnsOf(bytes);
        QCOMPARE(columns.size(), 2U);
        QVERIFY(columns[0].name == "A" && columns[1].name == "B");
        QVERIFY((columns[0].values == KnobValues{{"boot.time", 1200.0},
                                                 {"berries.cost.per", 3.625},
                                                 {"sim.lossPenalty", true}}));
        QVERIFY((columns[1].values ==
                 KnobValues{{"berries.cost.per", 0.5}, {"sim.lossPenalty", false}}));
    }

    void aLoneDecimalIsReadWhereOnlyItMakesSense()
    {
        for (const char* text :
             {"knob;A\nberries.cost.per;3,625", "knob\tA\nberries.cost.per\t3.625"}) {
            QCOMPARE(registry().numberIn(columnsOf(text)[0].values, "berries.cost.per"), 3.625);
        }
    }

    void namesTheCell_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* bytes, const char* message) {
            QTest::newRow(name) << QByteArray(bytes) << message;
        };
        row("grouping comma", "knob,A\n\ncombat.homeHealth,\"8,000\"",
            "cell B3: combat.homeHealth: \"8,000\" could be 8 or 8000");
        row("grouping point", "knob;A;B\nboot.time;0,5;1.500",
            "cell C2: boot.time: \"1.500\" could be 1.5 or 1500");
        row("no evidence", "knob;A\ncombat.homeHealth;8,000", "cell B2");
        row("bare comma", "knob,A\npopulation.growth.perWave,0,4",
            "cell C2: \"4\" stands under no preset's name");
        row("slip", "knob,A\nparty.intervl,3\nboot.time,2",
            "cell A2: There is no knob \"party.intervl\". Did you mean party.interval?");
        row("slip, no header", "party.intervl,3\nboot.time,2", "cell A1: There is no knob");
        row("no knob", "knob,A\nboot.time,2\n,3", "cell A3: the row has values but no knob");
        row("word", "knob,A\nboot.time,#REF!", "cell B2: boot.time: \"#REF!\" is not a number");
        row("limit", "knob,A\nboot.time,-4", "cell B2: boot.time: -4 is past its limit");
        row("knob twice", "knob,A\nboot.time,1\nBoot.time,2", "cell A3: boot.time is in row 2 too");
        row("name twice", "knob,A,a\nboot.time,1,2", "cell C1: another column is called");
        row("open quote", "knob,A\nboot.time,\"1", "line 2, column 11: this quote is never closed");
        row("latin", "knob,Caf\xE9\nboot.time,1", "not UTF-8");
        row("workbook", "PK\3\4", "workbook");
        row("empty", "", "no row holds a knob");
        row("header alone", "knob,A", "no values");
    }

    void namesTheCell()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        QVERIFY_CONTAINS(errorOf([&] { columnsOf(bytes); }), message.toStdString());
    }

    void namesColumnsAsSpreadsheetsDo()
    {
        QVERIFY(columnName(25) == "Z" && columnName(26) == "AA" && columnName(702) == "AAA");
    }

    void aSheetIsAPreset()
    {
        const GameFolder game;
        const std::string sheet = game.path("presets.csv");
        const std::vector<Preset> all = loadPresets(sheet, registry());
        QCOMPARE(all.size(), 2U);
        QVERIFY(all[0].knobs.empty());
        QCOMPARE(all[1].knobs.size(), 5U);
        QVERIFY(all[1].file.empty()); // Saving the preset must not overwrite the sheet.
        QVERIFY(loadPreset(sheet + ":SLOW, sparse", registry()) == all[1]);
        QVERIFY_CONTAINS(errorOf([&] { loadPreset(sheet, registry()); }),
                         "Name one as FILE:COLUMN");
        QVERIFY_CONTAINS(errorOf([&] { loadPreset(sheet + ":Tody", registry()); }),
                         "Did you mean Today?");

        game.write("mine.txt", "extends\tv129\nboot.time\t5\n");
        const Preset mine = loadPreset(game.path("mine.txt"), registry());
        QVERIFY(mine.name == "mine");
        QVERIFY(mine.knobs == overlaid(loadPreset("v129", registry()).knobs, {{"boot.time", 5.0}}));
    }

    void whatIsCopiedPastesBack()
    {
        const std::vector<Preset> presets{
            {.name = "=1+1", .knobs = {{"berries.cost.per", 1.125}, {"map.shape", "square"}}},
            {.name = "a\t\"b\"",
             .knobs = {{"sim.lossPenalty", true}, {"berries.cost.per", 1.125}}}};
        for (const char mark : {'.', ','}) {
            const std::string text = copiedCells(presets, registry(), {}, mark);
            QVERIFY_CONTAINS(text, "\t'=1+1\t");
            QVERIFY_CONTAINS(text, std::string("1") + mark + "125");
            const std::vector<SheetColumn> columns = readPastedCells(text, registry(), {}, mark);
            QVERIFY(presetFrom(columns.at(0), registry()) == presets[0]);
            QVERIFY(presetFrom(columns.at(1), registry()).knobs ==
                    registry().withoutDefaults(presets[1].knobs));
        }
    }

    void bareCellsFillTheRows()
    {
        const std::vector rows{&registry().require("boot.time"),
                               &registry().require("creatureSpeed")};
        const std::vector<SheetColumn> columns =
            readPastedCells("10\t20\n\t0,5\n", registry(), rows, ',');
        QVERIFY((columns.at(0).values == KnobValues{{"boot.time", 10.0}}));
        QVERIFY((columns.at(1).values == KnobValues{{"boot.time", 20.0}, {"creatureSpeed", 0.5}}));
        QVERIFY_CONTAINS(errorOf([&] { readPastedCells("1\n2\n3", registry(), rows, '.'); }),
                         "room for 2");
    }
};

QTEST_GUILESS_MAIN(PresetSheetTest)
#include "preset_sheet_test.moc"
