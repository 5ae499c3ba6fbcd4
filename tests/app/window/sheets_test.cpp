#include "app/window/sheet_opener.h"
#include "model/files/disk/file_io.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/knobs/value_field.h"

#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>
#include <QProcess>

#include <fmt/format.h>

using namespace soundcheck;

namespace {

const QString fixtures = SOUNDCHECK_SOURCE_DIR "/tests/fixtures/sheets/";

/// Presets called P1, P2 and so on.
std::string sheetOf(int presets)
{
    std::string text = "preset,party.interval\n";
    for (int preset = 1; preset <= presets; ++preset) {
        text += fmt::format("P{},{}\n", preset, 100 + preset);
    }
    return text;
}

void hurry(WindowRig& rig)
{
    rig.session.document.edit("Seeds", [](Setup& setup) { setup.scenario.seeds = {4}; });
}

} // namespace

/// Spreadsheets and names, through the window and the built program.
class SheetsTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

    struct Ending {
        int code = 0;
        std::string out;
        std::string err;
    };

    Ending run(const QString& command) const
    {
        QProcess process;
        process.setWorkingDirectory(m_home.file("."));
        process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command + " --seeds 2"));
        process.waitForFinished(120'000);
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    QString put(const QString& name, const std::string& bytes) const
    {
        putFile(m_home.file(name).toStdString(), bytes);
        return m_home.file(name);
    }

private slots:
    void aCommandNamesWhatItSkippedOnce()
    {
        QFile::copy(fixtures + "type-and-total-rows.csv", m_home.file("a.csv"));
        for (const char* command : {"compare a.csv", "compare a.csv:Slow a.csv:Today"}) {
            const Ending ending = run(command + QString(" --model siege"));
            QCOMPARE(ending.code, 0);
            QCOMPARE(ending.err, "note: a.csv: Skipped as totals: row 5 (\"Total\").\n"
                                 "note: a.csv: Skipped as types: row 2 (\"type\").\n");
        }
    }

    void twoFilesWithOneNameAreToldApart()
    {
        put("one.json", R"({"name": "Slow", "knobs": {"party.interval": 400}})");
        put("two.json", R"({"name": "Slow", "knobs": {"party.interval": 500}})");
        for (const char* format : {"table", "json", "csv"}) {
            QVERIFY_CONTAINS(
                run(QString("compare one.json two.json --model siege --format ") + format).out,
                "Slow (2)");
        }
    }

    void onlyACsvFileIsMarkedForExcel()
    {
        put("cafe.csv", "knob,Café\nparty.interval,400\n");
        const std::string printed = run("run cafe.csv --format csv").out;
        QVERIFY(printed.starts_with("preset,"));
        QCOMPARE(run("run cafe.csv --out runs.csv").code, 0);
        QCOMPARE(readFile(m_home.file("runs.csv").toStdString(), 100'000), "\uFEFF" + printed);
        QCOMPARE(run("run cafe.csv --out runs.csv").code, 0);
    }

    void aReportReplacesNoWorkbookButItsOwn()
    {
        QFile::copy(fixtures + "from-libreoffice.xlsx", m_home.file("ideas.xlsx"));
        QVERIFY_CONTAINS(run("report current --out ideas.xlsx").err, "is a spreadsheet");
        QCOMPARE(run("report ideas.xlsx --model siege --out report.xlsx").code, 0);
        QCOMPARE(run("report ideas.xlsx --model siege --out report.xlsx").code, 0);
        QVERIFY_CONTAINS(run("run runs.csv").err, "table of results");

        WindowRig rig;
        hurry(rig);
        rig.window.openFiles({m_home.file("report.xlsx")});
        rig.settle();
        QCOMPARE(rig.comparison().presets.back().name, "Café");
    }

    void sevenPresetsTakeThePlaceOfTheExample()
    {
        WindowRig rig;
        hurry(rig);
        rig.window.openFiles({put("seven.csv", sheetOf(7) + "Total,728\n")});
        rig.settle();
        QCOMPARE(rig.comparison().presets.size(), 7U);
        QCOMPARE(rig.comparison().presets.front().name, "P1");
        QVERIFY_CONTAINS(rig.find<QMessageBox>("sheetAccount")->text().toStdString(), "row 9");
    }

    void aDesignersPresetsGoOnlyIfTheyAgree()
    {
        WindowRig rig;
        hurry(rig);
        Document& document = rig.session.document;
        document.setKnob(1, "boot.time", 10.0, 0);
        const Setup before = document.setup();
        const QString path = put("nine.csv", sheetOf(9));
        for (const char* button : {"Cancel", "Replace"}) {
            QVERIFY(document.setup() == before);
            answerNextDialog(clicking(button));
            openSheet(path, rig.session, &rig.window);
            rig.settle();
        }
        QCOMPARE(document.setup().presets.size(), 8U);
        QVERIFY_CONTAINS(rig.find<QMessageBox>("sheetAccount")->text().toStdString(), "out \"P9\"");
        document.undoStack().undo();
        QVERIFY(document.setup() == before);
    }

    void theWindowAsksWhichWorksheet()
    {
        WindowRig rig;
        hurry(rig);
        rig.window.openFiles({fixtures + "two-worksheets.xlsx"});
        rig.settle();
        auto* choice = rig.find<QInputDialog>("worksheetChoice");
        choice->setTextValue("Week 2");
        choice->accept();
        rig.settle();
        QCOMPARE(rig.comparison().presets.back().name, "Later");
    }

    void noNameTurnsTheVerdictRound()
    {
        WindowRig rig;
        hurry(rig);
        const QChar override(0x202E);
        rig.session.document.edit("Rename", [&](Setup& setup) {
            setup.presets[1].name = (QString("Slow") + override).toStdString();
        });
        rig.settle();
        QVERIFY_CONTAINS(rig.banner()->headline().toStdString(), "Slow ");
        for (const QLabel* label : rig.window.findChildren<QLabel*>()) {
            QVERIFY(!label->text().contains(override));
        }
    }

    void aSweepsStepMaySpanItsKnob()
    {
        WindowRig rig;
        hurry(rig);
        rig.trigger("sweep");
        auto* step = rig.find<ValueField>("step");
        QString problem;
        connect(step, &ValueField::problemChanged, [&](const QString& text) { problem = text; });
        step->selectAll();
        QTest::keyClicks(step, "-1");
        step->commit();
        QVERIFY_CONTAINS(problem.toStdString(), "from 0 to 100.");
        step->disconnect();
    }
};

SOUNDCHECK_TEST(SheetsTest)
#include "sheets_test.moc"
