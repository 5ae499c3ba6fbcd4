#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_sheet.h"
#include "model/files/sheets/workbook.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

#include <fmt/format.h>
#include <zip.h>

using namespace soundcheck;

namespace {

const std::string fixtures = SOUNDCHECK_SOURCE_DIR "/tests/fixtures/sheets/";

std::string text(std::string_view words)
{
    return fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", words);
}

/// A header, and a knob whose one value is `cell`.
std::string rowsWith(std::string_view knob, std::string_view cell)
{
    return fmt::format("<row>{}{}</row><row>{}{}</row>", text("knob"), text("A"), text(knob), cell);
}

} // namespace

class WorkbookTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Its worksheets are "Tab 1" and so on. Style 1 is per cent, 2 a time and 3 a date.
    std::string workbookOf(const std::vector<std::string>& worksheets) const
    {
        std::map<std::string, std::string> parts{
            {"xl/styles.xml",
             R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\-mmm"/>)"
             R"(<numFmt numFmtId="165" formatCode="\+0%;\-0%"/></numFmts>)"
             R"(<cellXfs><xf/><xf numFmtId="9"/><xf numFmtId="20"/><xf numFmtId="164"/>)"
             R"(<xf numFmtId="165"/></cellXfs></styleSheet>)"},
            {"xl/strings.xml", "<sst><si><r><t>1,</t></r><r><t>200</t></r><rPh><t>9</t></rPh></si>"
                               "</sst>"}};
        std::string links = R"(<Relationship Type="a/styles" Target="/xl/styles.xml"/>)"
                            R"(<Relationship Type="a/sharedStrings" Target="strings.xml"/>)";
        std::string tabs;
        for (std::size_t tab = 1; tab <= worksheets.size(); ++tab) {
            links +=
                fmt::format(R"(<Relationship Id="{0}" Type="a/worksheet" Target="{0}.xml"/>)", tab);
            tabs += fmt::format(R"(<sheet name="Tab {0}" id="{0}"/>)", tab);
            parts[fmt::format("xl/{}.xml", tab)] =
                "<worksheet>" + worksheets[tab - 1] + "</worksheet>";
        }
        parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
        parts["xl/workbook.xml"] =
            "<workbook>" + tabs + R"(<calcPr fullCalcOnLoad="1"/></workbook>)";

        const std::string path = m_folder.filePath("book.xlsx").toStdString();
        zip_t* zip = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, xml] : parts) {
            zip_file_add(zip, name.c_str(), zip_source_buffer(zip, xml.data(), xml.size(), 0), 0);
        }
        zip_close(zip);
        return path;
    }

private slots:
    void readsWhatLibreOfficeSaved()
    {
        std::string account;
        const std::vector<Preset> presets =
            loadSheet(fixtures + "from-libreoffice.xlsx", covenRush(),
                      [&](const std::string&, const std::string& line) { account += line + '\n'; });
        QCOMPARE(presets.size(), 3U);
        QVERIFY((presets[0].knobs == KnobValues{{"boot.time", 120.0}}));
        QVERIFY((presets[1].knobs == KnobValues{{"party.interval", 600.0},
                                                {"combat.soundsystemHealth", 8000.0},
                                                {"states.retreatHealth", 0.073},
                                                {"population.growth.on", false},
                                                {"boot.time", 120.0}}));
        QCOMPARE(presets[2].name, "Café");
        QVERIFY((presets[2].knobs ==
                 KnobValues{{"party.interval", 420.0}, {"states.retreatHealth", 0.3}}));
        for (const char* skipped : {"row 1 ", "row 8 ", "worksheet \"Read me\"", "\"Old\""}) {
            QVERIFY_CONTAINS(account, skipped);
        }
    }

    void aFormulaThatWasNeverWorkedOutIsRefused()
    {
        const std::string path = fixtures + "from-openpyxl.xlsx";
        QVERIFY_CONTAINS(errorOf([&] { loadSheet(path, covenRush()); }),
                         "worksheet \"Ideas\": cell C3: party.interval: \"=B3*2\" is a formula");
        QVERIFY((loadSheetColumn(path + ":old", covenRush()).knobs ==
                 KnobValues{{"party.interval", 240.0}}));
    }

    void aWorksheetIsChosenByName()
    {
        const std::string path = workbookOf({rowsWith("boot.time", "<c><v>1.125</v></c>"),
                                             rowsWith("boot.time", R"(<c t="s"><v>0</v></c>)")});
        const auto valueIn = [&](const std::string& choice) {
            return std::get<double>(
                loadSheetColumn(path + choice, covenRush()).knobs.at("boot.time"));
        };
        QVERIFY_CONTAINS(errorOf([&] { valueIn(""); }), "book.xlsx:Tab 1\"");
        QCOMPARE(valueIn(":Tab 1"), 1.125);
        QCOMPARE(valueIn(":tab 1:A"), 1.125);
        QVERIFY_CONTAINS(errorOf([&] { valueIn(":Tab 2"); }), "\"1,200\" could be 1.2 or 1200");
    }

    void aHiddenPresetIsSkippedAndNamed()
    {
        const std::string path = workbookOf({fmt::format(
            R"(<cols><col min="2" max="2" hidden="1"/></cols>)"
            R"(<row>{}{}{}</row><row hidden="1">{}<c><v>1</v></c><c><v>2</v></c></row>)",
            text("knob"), text("Old"), text("New"), text("boot.time"))});
        std::string account;
        const std::vector<Preset> presets =
            loadSheet(path, covenRush(),
                      [&](const std::string&, const std::string& line) { account += line; });
        QCOMPARE(presets.size(), 1);
        QCOMPARE(std::get<double>(presets[0].knobs.at("boot.time")), 2.0);
        QVERIFY_CONTAINS(account, "as hidden");
    }

    void namesTheCell_data()
    {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("message");
        QTest::newRow("per cent") << R"(<c s="1"><v>1.5</v></c>)" << "that is 6000";
        QTest::newRow("a change") << R"(<c s="4"><v>-2</v></c>)" << "4000 -200% is -4000";
        QTest::newRow("a rise") << R"(<c s="4"><v>1e9</v></c>)" << "4000 +100000000000%";
        QTest::newRow("time") << R"(<c s="2"><v>2.5</v></c>)" << "a date or a time";
        QTest::newRow("date") << R"(<c s="3"><v>46024</v></c>)" << "a date or a time";
        QTest::newRow("error") << R"(<c t="e"><f>1/0</f><v>#DIV/0!</v></c>)" << "#DIV/0!";
        QTest::newRow("stand-in") << "<c><f>C1</f><v>0</v></c>" << "is a formula";
    }

    void namesTheCell()
    {
        QFETCH(QString, cell);
        QFETCH(QString, message);
        const std::string path =
            workbookOf({rowsWith("combat.soundsystemHealth", cell.toStdString())});
        const std::string error = errorOf([&] { loadSheet(path, covenRush()); });
        QVERIFY_CONTAINS(error, "cell B2");
        QVERIFY_CONTAINS(error, message.toStdString());
    }

    void whatUnpacksPastTheLimitIsRefusedOrSkipped()
    {
        const std::string huge(WorkbookReader::unpackedBytes, ' ');
        const std::string path = workbookOf({huge, rowsWith("boot.time", "<c><v>9</v></c>")});
        QVERIFY_CONTAINS(errorOf([&] { loadSheet(path + ":Tab 1", covenRush()); }), "64 MiB");
        QVERIFY_CONTAINS(readSheet(readFile(path, huge.size()), *covenRushKnobs()).account.at(0),
                         "too large or damaged: worksheet \"Tab 1\"");

        // Merged cells take no room in the file.
        const std::string merged =
            workbookOf({rowsWith("boot.time", text(std::string(30'000, 'x'))) +
                        R"(<mergeCell ref="B2:XFD9"/>)"});
        QVERIFY_CONTAINS(errorOf([&] { loadSheet(merged, covenRush()); }), "64 MiB");
    }

    void aDamagedWorkbookIsRefused()
    {
        for (const char* rows : {"<row>", R"(<row><c t="s"><v>7</v></c></row>)",
                                 R"(<row><c r="ZZZ1"><v>1</v></c></row>)", R"(<row r="0"/>)"}) {
            QVERIFY_CONTAINS(errorOf([&] { loadSheet(workbookOf({rows}), covenRush()); }),
                             "cannot be read as an .xlsx workbook");
        }
        const std::string whole = readFile(fixtures + "from-libreoffice.xlsx", 100'000);
        QVERIFY_CONTAINS(errorOf([&] { readSheet(whole.substr(0, 3000), *covenRushKnobs()); }),
                         "damaged");
    }
};

SOUNDCHECK_TEST(WorkbookTest)
#include "workbook_test.moc"
