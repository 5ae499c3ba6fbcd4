#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_sheet.h"
#include "model/report/comparison_sheets.h"
#include "tests/support/awkward_report.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "views/report/report_writer.h"
#include "views/report/xlsx_renderer.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <fmt/format.h>

using namespace soundcheck;

namespace {

QString outputOf(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished();
    return QString::fromUtf8(process.readAllStandardOutput());
}

QString textOf(const QString& path)
{
    return QString::fromStdString(readFile(path.toStdString(), 50'000'000));
}

QStringList pagesOf(const QString& pdf)
{
    return outputOf("pdftotext", {"-layout", pdf, "-"}).split('\f', Qt::SkipEmptyParts);
}

QStringList matchesOf(const QString& pattern, const QString& text)
{
    QStringList found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(text)) {
        found.push_back(match.captured(1));
    }
    return found;
}

/// The text of every element with this name, or nothing if the XML is malformed.
QStringList elementsOf(const QString& xml, QStringView name)
{
    QStringList texts;
    QXmlStreamReader reader(xml);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == name) {
            texts.push_back(reader.readElementText());
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

Table grid(int rows, int columns)
{
    Table table{"Runs"};
    table.rows.resize(rows);
    for (int column = 0; column < columns; ++column) {
        table.columns.push_back(fmt::format("Head{}h", column));
        for (int row = 0; row < rows; ++row) {
            table.rows[row].emplace_back(fmt::format("r{}c{}e", row, column), row);
        }
    }
    return table;
}

} // namespace

class ReportWriterTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString written(const Report& report, const QString& name)
    {
        writeReport(report, m_folder.filePath(name).toStdString());
        return m_folder.filePath(name);
    }

private slots:
    void refusesABadPathBeforeAnyWork()
    {
        const auto errorFor = [this](const QString& name) {
            return errorOf([&] { checkReportPath(m_folder.filePath(name).toStdString()); });
        };
        QVERIFY_CONTAINS(errorFor("a.docx"), R"(a.docx: ".docx" is not a report format)");
        QVERIFY_CONTAINS(errorFor("a"), ".html, .pdf, .md, .xlsx or .csv");
        QVERIFY_CONTAINS(errorFor("nowhere/a.pdf"), "no such folder");
        QVERIFY_CONTAINS(errorFor("."), "is a folder");
        QCOMPARE(errorFor("A.PDF"), std::string());
    }

    void aFailureLeavesTheOldFile()
    {
        const QString path = written(awkwardReport(), "kept.csv");
        const QString before = textOf(path);
        QVERIFY_CONTAINS(errorOf([this] { written({"No tables"}, "kept.csv"); }), "kept.csv");
        QCOMPARE(textOf(path), before);
    }

    void theSameReportGivesTheSameBytes()
    {
        const auto bytesOfEach = [this] {
            std::vector<std::string> files;
            for (const ReportFormatInfo& format : reportFormats()) {
                const QString name =
                    QString::fromStdString(fmt::format("same.{}", format.extension));
                files.push_back(readFile(written(awkwardReport(), name).toStdString(), 50'000'000));
            }
            return files;
        };
        const std::vector<std::string> first = bytesOfEach();
        QTest::qSleep(1100); // Any date in a file would now differ.
        QVERIFY(bytesOfEach() == first);
    }

    void htmlIsOneFileInWhichNamesStayText()
    {
        Report report = awkwardReport();
        report.sections.push_back(report.sections.front());
        const QString html = textOf(written(report, "a.html"));
        QVERIFY(html.contains("<h1>&lt;b&gt;bold&lt;/b&gt; &amp;amp;</h1>"));
        QVERIFY(html.contains("<li>witch 🧙 party</li>"));
        QVERIFY(!html.contains(QRegularExpression("<(b|script|link|img|image)\\b")));

        const QStringList drawings = matchesOf("(?s)(<svg .*?</svg>)", html);
        QCOMPARE(drawings.size(), 4); // Each chart for a desk and for a phone.
        for (const QString& svg : drawings) {
            QVERIFY(elementsOf(svg, u"text").contains("=cmd|x"));
        }
        QStringList ids = matchesOf(" id=\"([^\"]*)\"", html);
        QVERIFY(!ids.isEmpty());
        QCOMPARE(ids.removeDuplicates(), 0);
    }

    void pdfIsVectorWithSelectableText()
    {
        SKIP_ON_WINDOWS("pdftotext");
        const QString pdf = written(awkwardReport(), "a.pdf");
        const QString text = pagesOf(pdf).join(' ').simplified();
        for (const char* words : {"=cmd|x lasts longer.", "<b>bold</b> &amp;", "$(exit 3) `x` %1",
                                  "Time (minutes)", "Page 1 of 1"}) {
            QVERIFY2(text.contains(words), qPrintable(text));
        }
        QVERIFY(outputOf("pdfinfo", {pdf}).contains("(A4)"));
        QVERIFY(!textOf(pdf).contains("/Subtype /Image"));
    }

    void pdfRepeatsALongTablesHeader()
    {
        SKIP_ON_WINDOWS("pdftotext");
        const QStringList pages = pagesOf(written({"T", {}, {{"S", {grid(150, 3)}}}}, "long.pdf"));
        QVERIFY(pages.size() >= 3);
        for (const QString& page : pages) {
            QCOMPARE(page.count("Head2h"), 1);
        }
        QCOMPARE(matchesOf(R"((r\d+c2e))", pages.join(' ')).size(), 150);
    }

    void pdfFitsAWideTable()
    {
        SKIP_ON_WINDOWS("pdftotext");
        const QString text =
            pagesOf(written({"T", {}, {{"S", {grid(2, 40)}}}}, "wide.pdf")).join(' ');
        for (int column = 0; column < 40; ++column) {
            QVERIFY2(text.contains(QString("r1c%1e").arg(column)), qPrintable(text));
        }
    }

    void pdfStrandsNoHeadingAndCutsNoShortTable()
    {
        SKIP_ON_WINDOWS("pdftotext");
        Report report{"T"};
        for (int rows = 1; rows <= 40; ++rows) {
            report.sections.push_back({"Heading", {Paragraph{"Lead-in"}, grid(rows % 9 + 1, 1)}});
        }
        const QStringList pages = pagesOf(written(report, "many.pdf"));
        QVERIFY(pages.size() > 5);
        for (const QString& page : pages) {
            QCOMPARE(page.count("Heading"), page.count("r0c0e"));
            QCOMPARE(page.count("Head0h"), page.count("r0c0e"));
        }
    }

    void pdfLosesNothingOfARowTallerThanAPage()
    {
        SKIP_ON_WINDOWS("pdftotext");
        const Table table{"", {"Note"}, {{QString("word\n").repeated(200).toStdString()}}};
        const QStringList pages = pagesOf(written({"T", {}, {{"S", {table}}}}, "tall.pdf"));
        QCOMPARE(pages.join(' ').count("word"), 200);
    }

    void xlsxHoldsRealNumbersAndNoFormula()
    {
        SKIP_ON_WINDOWS("unzip");
        const QString book = written(awkwardReport(), "a.xlsx");
        const QString sheet = outputOf("unzip", {"-p", book, "xl/worksheets/sheet2.xml"});
        for (const std::string& name : awkwardNames()) {
            QVERIFY2(elementsOf(sheet, u"t").contains(QString::fromStdString(name)), name.c_str());
        }
        QCOMPARE(elementsOf(sheet, u"v").value(1), "1.125");
        QVERIFY(!outputOf("unzip", {"-p", book, "xl/worksheets/*.xml"}).contains("<f>"));
    }

    void csvWithAnAccentIsMarkedForExcel()
    {
        const auto bytesOf = [&](const std::string& name) {
            const Table table{"", {"preset"}, {{name}}};
            return readFile(written({.sheets = {table}}, "marked.csv").toStdString(), 100);
        };
        QCOMPARE(bytesOf("Café → 2"), "\uFEFFpreset\nCafé → 2\n");
        QCOMPARE(bytesOf("Cafe"), "preset\nCafe\n");
    }

    void aReportsWorkbookGivesItsPresetsBack()
    {
        const Preset slow{.name = "Slow",
                          .knobs = {{"party.interval", 1200.125}, {"population.growth.on", false}}};
        const Comparison comparison =
            compare({}, {&covenRush().model("states"),
                         {{.name = "Today"}, slow},
                         {.seeds = {2}, .overrides = {{"sim.maxWaves", 2.0}}}});
        const Registry& registry = *comparison.model.registry;
        const std::vector<Preset> presets =
            loadSheet(written({.sheets = comparisonSheets(comparison)}, "own.xlsx").toStdString(),
                      covenRush());
        QCOMPARE(presets.size(), 2U);
        QVERIFY(presets[0].name == "Today" && presets[1].name == "Slow");
        QVERIFY(presets[0].knobs == registry.withoutDefaults(comparison.outcomes[0][0].spec.knobs));
        QVERIFY(presets[1].knobs == overlaid(presets[0].knobs, slow.knobs));
    }

    void xlsxNumbersIgnoreTheLocale()
    {
        SKIP_ON_WINDOWS("unzip");
        const QString locale = m_folder.filePath("de_DE.UTF-8");
        outputOf("localedef", {"-i", "de_DE", "-f", "UTF-8", locale});
        qputenv("LOCPATH", m_folder.path().toUtf8());
        const std::string before = std::setlocale(LC_NUMERIC, nullptr);
        QVERIFY(std::setlocale(LC_NUMERIC, "de_DE.UTF-8"));
        const QString book = written(awkwardReport(), "german.xlsx");
        std::setlocale(LC_NUMERIC, before.c_str());
        qunsetenv("LOCPATH");
        QVERIFY(outputOf("unzip", {"-p", book, "xl/worksheets/sheet2.xml"}).contains("<v>1.125<"));
    }

    void xlsxCarriesRunsOverToMoreSheets()
    {
        SKIP_ON_WINDOWS("unzip");
        const QString book = m_folder.filePath("split.xlsx");
        Table odd = grid(0, 1);
        odd.title = "'a/b: [c]?' and a title that is far too long";
        putFile(book.toStdString(), renderXlsx({.title = "T", .sheets = {odd, grid(5, 1)}}, 2));
        QCOMPARE(matchesOf("<sheet name=\"([^\"]*)\"",
                           outputOf("unzip", {"-p", book, "xl/workbook.xml"})),
                 (QStringList{"Findings", "a b c and a title that is far …", "Runs", "Runs (2)",
                              "Runs (3)"}));
        QCOMPARE(
            matchesOf("<v>([^<]*)</v>", outputOf("unzip", {"-p", book, "xl/worksheets/*.xml"})),
            (QStringList{"0", "1", "2", "3", "4"}));
    }
};

SOUNDCHECK_TEST(ReportWriterTest)
#include "report_writer_test.moc"
