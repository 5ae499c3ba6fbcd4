#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_file.h"
#include "model/files/presets/preset_sheet.h"
#include "model/files/sheets/cells.h"
#include "model/files/text/text_encoding.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/report/knob_reference.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

const Registry& registry()
{
    return *covenRushKnobs();
}

std::vector<SheetColumn> columnsOf(const QByteArray& bytes)
{
    return readSheet(bytes.toStdString(), registry()).columns;
}

/// "Today: boot.time=1 | Slow: boot.time=2".
std::string summaryOf(const std::vector<SheetColumn>& columns)
{
    std::vector<std::string> parts;
    for (const SheetColumn& column : columns) {
        parts.push_back(column.name + ":");
        for (const auto& [id, value] : column.values) {
            parts.back() += " " + id + "=" + valueText(value);
        }
    }
    return join(parts, " | ");
}

QByteArray fixture(const std::string& name)
{
    return QByteArray::fromStdString(
        readFile(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/sheets/" + name + ".csv", 1000));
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
        row("UTF-16", encodeText(tabbed, {TextEncoding::Form::Utf16LE, true}));
        row("decimal commas", "sep=;\nKnob;A;B\nboot.time;1.200,0;\nberries.cost.per;3,625;0,"
                              "5\nsim.lossPenalty;TRUE;FALSE\n");
        row("quoted", "\"knob\",\"A\",\"B\"\n\"boot.time\",\"1 "
                      "200\",\"\"\n\"berries.cost.per\",\"3,625\",\"0,5\"\n\"sim.lossPenalty\","
                      "\"yes\",\"no\"\n");
        row("title and gaps",
            "Balance, week 3; draft,,\n,,\n\nknob,A,B,,\nWaves,,\nboot.time,1200\n,,\n# "
            "old,1,2\nknob,A,B\nberries.cost.per,3.625,.5\rsim.lossPenalty,1,0\n\n");
        row("spaces and case", " KNOB , A ,B\u00A0\n BOOT.TIME , 1200 s, \nBerries.Cost.Per, "
                               "\"3.625\" ,0.5 F\n sim.losspenalty , On, Off");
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

    void readsWhatTheAuthorMeant_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("presets");
        QTest::addColumn<QString>("account");
        const auto row = [](const char* name, const QByteArray& bytes, const char* presets,
                            const char* account = "") {
            QTest::newRow(name) << bytes << presets << account;
        };
        const auto file = [&](const char* name, const char* presets, const char* account = "") {
            row(name, fixture(name), presets, account);
        };
        file("default-cells", "Today: party.interval=300 population.growth.perWave=0.5 | "
                              "Slow: party.interval=420 population.growth.perWave=0.4 | "
                              "Fast: party.interval=200 population.growth.perWave=0.6");
        file("preset-named-max",
             "Today: party.interval=300 | Slow: party.interval=420 | Max: party.interval=600");
        file("unit-column", "Today: party.interval=300 | Slow: party.interval=420");
        file("thousands",
             "Today: combat.soundsystemHealth=4000 | Slow: combat.soundsystemHealth=8000");
        file("presets-in-rows", "Today: party.interval=300 population.growth.perWave=0.5 | "
                                "Slow: party.interval=420 population.growth.perWave=0.4");
        file("type-and-total-rows",
             "Today: boot.time=300 party.interval=300 | Slow: boot.time=200 party.interval=420",
             "Skipped as totals: row 5 (\"Total\"). Skipped as types: row 2 (\"type\").");
        file("memo-with-digit", "value: boot.time=200 party.interval=420",
             "Skipped as description: column C (\"memo\").");
        row("memo by any name", "key,value,Anmerkung\nboot.time,200,1st wave waits this long",
            "value: boot.time=200", "Skipped as words: column C (\"Anmerkung\").");
        row("range", "knob,min,max,A\nboot.time,0,9,5", "A: boot.time=5",
            "Skipped as a range: columns B (\"min\") and C (\"max\").");
        row("title, comment and stray words",
            "Week 3\nknob,A\nWaves\nboot.time,5,try it\n#party.interval,9", "A: boot.time=5",
            "Skipped as a comment: row 5 (\"#party.interval\"). Skipped as a title: row 1 (\"Week "
            "3\"). Skipped for want of values: row 3 (\"Waves\"). Skipped as words: column C.");
        row("types under no heading", ",A,B\nstring,float,float\nboot.time,1,2",
            "A: boot.time=1 | B: boot.time=2", "Skipped as types: row 2 (\"string\").");
        row("one knob in a column", "name,boot.time,who\nA,1,Ana\nB,2,Bo\nTotal,3,",
            "A: boot.time=1 | B: boot.time=2",
            "Skipped as words: column C (\"who\"). Skipped as totals: row 4 (\"Total\").");
        row("units under the knobs", "preset,boot.time,creatureSpeed\n,min,km/h\nA,2,36",
            "A: boot.time=120 creatureSpeed=10");
        row("units in place", "knob,A,B\nboot.time (min),2,250 ms\ncombat.homeHealth,8k,-",
            "A: boot.time=120 combat.homeHealth=8000 | B: boot.time=0.25");
        row("names last", "boot.time,party.interval,preset\n1,2,A",
            "A: boot.time=1 party.interval=2");
        row("names like headings", "knob,Control,Average,Delta\nboot.time,1,2,3",
            "Control: boot.time=1 | Average: boot.time=2 | Delta: boot.time=3");
        row("a share", "knob,A\nstates.retreatHealth,7.3%", "A: states.retreatHealth=0.073");
        row("thousands by evidence", "knob;A;B\nboot.time;0,5;1.500",
            "A: boot.time=0.5 | B: boot.time=1500");
        row("thousands off the slider", "knob,A\nboot.time,\"1,200\"", "A: boot.time=1200");
        row("a preset that changes nothing", "knob,Today,A\nboot.time,,1",
            "Today: | A: boot.time=1");
        row("name twice", "knob,A,a\nboot.time,1,2", "A: boot.time=1 | a (2): boot.time=2",
            "Column C is called \"a (2)\", to tell it apart.");
    }

    void readsWhatTheAuthorMeant()
    {
        QFETCH(QByteArray, bytes);
        const SheetContents contents = readSheet(bytes.toStdString(), registry());
        QTEST(QString::fromStdString(summaryOf(contents.columns)), "presets");
        QTEST(QString::fromStdString(join(contents.account, " ")), "account");
    }

    void manySkippedRowsAreNamedAsRanges()
    {
        const std::string text =
            "knob,A\nboot.time,1\n" + QByteArray("# old,2\n").repeated(500).toStdString() + "\n#";
        QCOMPARE(readSheet(text, registry()).account.at(0),
                 "Skipped as a comment: rows 3 to 502 and 504.");
    }

    void theKnobReferenceReadsAsTheDefaults()
    {
        const std::vector<SheetColumn> columns =
            readSheet(renderCsv(knobReference(registry().knobs())), registry()).columns;
        QCOMPARE(columns.size(), 1U);
        QCOMPARE(columns[0].values.size(), registry().knobs().size());
        QVERIFY(registry().withoutDefaults(columns[0].values).empty());
    }

    void aDefaultCellUndoesWhatIsInherited()
    {
        const std::string id = loadPreset("v129", covenRush()).knobs.begin()->first;
        const Preset preset = presetFrom(
            columnsOf(QByteArray::fromStdString("knob,A\nextends,v129\n" + id + ",default")).at(0),
            covenRush());
        QVERIFY(preset.inherited.contains(id) && !preset.knobs.contains(id));
        QVERIFY(preset.stated == std::vector{id});
    }

    void textComesBackAsTheSameBytes()
    {
        using Form = TextEncoding::Form;
        for (const Form form : {Form::Utf8, Form::Utf16LE, Form::Utf16BE, Form::Utf32LE}) {
            const std::string bytes = encodeText("é\r\n🦇", {form, true});
            const DecodedText decoded = decodeText(bytes);
            QCOMPARE(decoded.text, "é\r\n🦇");
            QVERIFY(decoded.encoding.form == form && decoded.encoding.marked);
            QCOMPARE(encodeText(decoded.text, decoded.encoding), bytes);
        }
        QVERIFY_CONTAINS(errorOf([] { decodeText("caf\xC3"); }), "line 1, column 4");
        QVERIFY_CONTAINS(errorOf([] { decodeText(encodeText("{}", {Form::Utf16LE})); }), "UTF-8");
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
        row("formulas", fixture("formulas"), "cell C2: party.interval: \"=B2*2\" is a formula");
        row("percent", fixture("percent"),
            "cell C2: combat.soundsystemHealth: \"150%\" does not say of what. Write the value "
            "itself: from 4000, that is 6000.");
        row("a plus sign", "knob,A,B\nparty.interval,300,+60", "from 300, that is 360.");
        row("spilt comma", fixture("spilt-comma"), "cell D2: row 2 seems to have 0,4");
        row("spilt thousands", "knob,A,B\nboot.time,1,000,", "cell C2: row 2 seems to have 1,000");
        row("doubtful comma", "knob,A\n\nberries.cost.per,\"3,625\"",
            "cell B3: berries.cost.per: \"3,625\" could be 3.625 or 3625");
        row("doubtful point", "knob,A\ncombat.homeHealth,8.000", "could be 8 or 8000");
        row("wrong unit", "knob,unit,A\nboot.time,waves,2", "cell B2: boot.time is measured in s");
        row("units by another name", "knob,A,Einheit\nboot.time,2,minutes\nparty.interval,9,s",
            "column C seems to hold units");
        row("unit of a preset", "knob,A\nunit,min\nboot.time,2", "cell B2: a unit belongs to");
        row("unit in a name", "knob,A (min)\nboot.time,2", "cell B1: \"min\" may be a unit");
        row("placeholders", "knob,A,B\nboot.time,same,1\nparty.interval,same,2", "cell B2");
        row("base for extends", "knob,A\nbase,v129\nboot.time,2", "Did you mean extends?");
        row("slip in a label", "knob,A\nboot.time,2\nShap,square", "cell A3: There is no knob");
        row("in rows", "preset,boot.time,party.interval\nA,1,2\nB,-4,2", "cell B3: boot.time: -4");
        row("no heading", "knob;A\nboot.time;1;4", "cell C2: \"4\" stands under no preset's name");
        row("no evidence", "knob;A\ncombat.homeHealth;8,000", "cell B2");
        row("bare comma", "knob,A\npopulation.growth.perWave,0,4",
            "cell C2: row 2 seems to have 0,4");
        row("slip", "knob,A\nparty.intervl,3\nboot.time,2",
            "cell A2: There is no knob \"party.intervl\". Did you mean party.interval?");
        row("slip, no header", "party.intervl,3\nboot.time,2", "cell A1: There is no knob");
        row("no knob", "knob,A\nboot.time,2\n,3", "cell A3: the row has values but no knob");
        row("word", "knob,A\nboot.time,#REF!", "cell B2: boot.time: \"#REF!\" is not a number");
        row("limit", "knob,A\nboot.time,-4", "cell B2: boot.time: -4 is past its limit");
        row("knob twice", "knob,A\nboot.time,1\nBoot.time,2", "cell A3: boot.time is in row 2 too");
        row("open quote", "knob,A\nboot.time,\"1", "line 2, column 11: this quote is never closed");
        row("latin", "knob,Caf\xE9\nboot.time,1",
            "legacy code page such as Windows-1252. Save the sheet as .xlsx or \"CSV UTF-8\"");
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
        const std::vector<Preset> all = loadSheet(sheet, covenRush());
        QCOMPARE(all.size(), 2U);
        QVERIFY(all[0].knobs.empty());
        QCOMPARE(all[1].knobs.size(), 5U);
        QVERIFY(all[1].file.empty()); // Saving the preset must not overwrite the sheet.
        QVERIFY(loadPreset(sheet + ":SLOW, sparse", covenRush()) == all[1]);
        QVERIFY_CONTAINS(errorOf([&] { loadPreset(sheet, covenRush()); }),
                         "Name one as FILE:COLUMN");
        QVERIFY_CONTAINS(errorOf([&] { loadPreset(sheet + ":Tody", covenRush()); }),
                         "Did you mean Today?");

        game.write("mine.txt", "extends\tv129\nboot.time\t5\n");
        const Preset mine = loadPreset(game.path("mine.txt"), covenRush());
        QVERIFY(mine.name == "mine");
        QVERIFY(mine.knobs ==
                overlaid(loadPreset("v129", covenRush()).knobs, {{"boot.time", 5.0}}));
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
            const std::vector<SheetColumn> columns =
                readPastedCells(text, registry(), {}, mark).columns;
            QCOMPARE(columns.at(0).name, presets[0].name);
            QVERIFY(presetFrom(columns.at(0), covenRush()).knobs == presets[0].knobs);
            QVERIFY(presetFrom(columns.at(1), covenRush()).knobs ==
                    registry().withoutDefaults(presets[1].knobs));
        }
    }

    void bareCellsFillTheRows()
    {
        const std::vector rows{&registry().require("boot.time"),
                               &registry().require("creatureSpeed")};
        const std::vector<SheetColumn> columns =
            readPastedCells("10\t20\n\t0,5\n", registry(), rows, ',').columns;
        QVERIFY((columns.at(0).values == KnobValues{{"boot.time", 10.0}}));
        QVERIFY((columns.at(1).values == KnobValues{{"boot.time", 20.0}, {"creatureSpeed", 0.5}}));
        QVERIFY_CONTAINS(errorOf([&] { readPastedCells("1\n2\n3", registry(), rows, '.'); }),
                         "room for 2");
    }
};

SOUNDCHECK_TEST(PresetSheetTest)
#include "preset_sheet_test.moc"
