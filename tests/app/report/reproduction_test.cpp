#include "model/files/disk/file_io.h"
#include "model/files/presets/preset_file.h"
#include "model/files/text/text_encoding.h"
#include "model/report/comparison_report.h"
#include "model/report/comparison_sheets.h"
#include "model/report/reproduction.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/awkward_report.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"
#include "views/report/report_writer.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

using namespace soundcheck;

namespace {

const Model& siege()
{
    return covenRush().model("siege");
}

Preset bundled(const std::string& name)
{
    return loadPreset(name, covenRush());
}

/// What a shell prints for the script, with the built program first on its path.
std::string runShell(const QString& script, const QString& folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH",
                       QFileInfo(SOUNDCHECK_PROGRAM).path() + ':' + environment.value("PATH"));
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(folder);
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.start("sh", {"-e", "-c", script});
    shell.waitForFinished(120'000);
    return shell.readAll().toStdString();
}

/// What `soundcheck reproduce` prints for the script, saved as Notepad would.
std::string runWithoutShell(const QString& script, const QString& folder)
{
    putFile((folder + "/lines.txt").toStdString(),
            QString(script).replace("\n", "\r\n").toStdString());
    QProcess program;
    program.setWorkingDirectory(folder);
    program.start(SOUNDCHECK_PROGRAM, {"reproduce", "lines.txt"});
    program.waitForFinished(120'000);
    return program.readAllStandardError().toStdString();
}

/// The runs that the script's report holds, or what went wrong.
std::string runsFrom(QString script, decltype(&runWithoutShell) run)
{
    const QTemporaryDir folder;
    script.replace("reproduced.html", "runs.csv");
    const std::string output = run(script, folder.path());
    const QString runs = folder.filePath("runs.csv");
    return QFile::exists(runs) ? decodeText(readFile(runs.toStdString(), 1'000'000)).text : output;
}

} // namespace

class ReproductionTest : public QObject {
    Q_OBJECT

    void checkReproduces(const std::vector<Preset>& presets, const Scenario& scenario)
    {
        const Comparison comparison = compare(Lab(), {&siege(), presets, scenario});
        const auto script = QString::fromStdString(forAnySystem(reproductionScript(comparison)));
        const std::string runs = renderCsv(comparisonSheets(comparison).back());
        QCOMPARE(runsFrom(script, runWithoutShell), runs);
#ifdef Q_OS_UNIX
        QCOMPARE(runsFrom(script, runShell), runs);
#endif
    }

private slots:
    void namesBundledPresets()
    {
        const Comparison comparison = compare(
            Lab(),
            {&siege(), {bundled("v129"), bundled("v211")}, {.players = {"good"}, .seeds = {3}}});
        QCOMPARE(reproductionScript(comparison),
                 std::string("soundcheck report v129 v211 --model siege --players good --seeds 3 "
                             "--out reproduced.html"));
    }

    void reproducesPresetsThatWereNeverSaved()
    {
        Preset edited = bundled("attrition");
        edited.knobs.erase("sim.marchOn"); // Back to the default, under a bundled name.
        edited.knobs["sim.stallChance"] = 0.1 + 0.2;
        std::vector<Preset> presets{bundled("current"), edited};
        for (const std::string& name : awkwardNames()) {
            if (presets.size() < 8 && name.find('\n') == std::string::npos) {
                presets.push_back({.name = name,
                                   .knobs = {{"world.enabled", true}, {"world.rarity", "rare"}},
                                   .extends = "v80"});
            }
        }
        checkReproduces(
            presets,
            {.players = {"idle", "fair"}, .seeds = {4}, .overrides = {{"sim.maxWaves", 8.0}}});
    }

    void reproducesOneSeedWithABranch()
    {
        checkReproduces({bundled("v129")},
                        {.seeds = {.only = 77}, .branch = {{600, "player.growth", 20.0}}});
    }

    void reproducesSamplingThatStoppedEarly()
    {
        checkReproduces({bundled("current"), bundled("attrition")},
                        {.seeds = {5000}, .precision = 20});
    }

    void theCommandPastesBackFromAPdf()
    {
        SKIP_ON_WINDOWS("pdftotext");
        Preset copy = bundled("v129");
        copy.name = "Fewer stalls (try 2) -> 'maybe'";
        copy.knobs["sim.stallChance"] = 0.25;
        const Comparison comparison = compare(
            Lab(),
            {&siege(), {bundled("current"), copy}, {.players = {"idle", "good"}, .seeds = {4}}});
        const QTemporaryDir folder;
        const Report report = comparisonReport(siege(), comparison, {});
        writeReport({"T", {}, {report.sections.back()}}, folder.filePath("a.pdf").toStdString());
        const std::string pasted =
            runShell("pdftotext -layout a.pdf - | sed -n 's/^ *//; /^cat /,/reproduced.html/p'",
                     folder.path());
        for (const auto run : {runShell, runWithoutShell}) {
            QCOMPARE(runsFrom(QString::fromStdString(pasted), run),
                     renderCsv(comparisonSheets(comparison).back()));
        }
    }

    void onlyAReportsLinesAreRun()
    {
        const auto refusal = [](const char* script) {
            return errorOf([&] { readReproduction(script); });
        };
        QVERIFY_CONTAINS(refusal("soundcheck run\nrm -r saves"), "line 2");
        QVERIFY_CONTAINS(refusal("cat > reproduced-/../a.json <<'END'\n{}\nEND"), "line 1");
        QVERIFY_CONTAINS(refusal("cat > reproduced-1.json <<'END'\n{"), "cut short");
        QVERIFY_CONTAINS(refusal("soundcheck run \\"), "cut short");
    }

    void aReportStartsNoProgramUnasked()
    {
        const QTemporaryDir folder;
        QVERIFY_CONTAINS(runWithoutShell("soundcheck init . -- game", folder.path()),
                         "no report gives the command \"init\"");
        QVERIFY_CONTAINS(runWithoutShell("cat > reproduced-1.json <<'END'\n{}\nEND\n"
                                         "soundcheck run --external reproduced-1.json",
                                         folder.path()),
                         "To agree to that, add --external reproduced-1.json");
        QVERIFY(!QFile::exists(folder.filePath("reproduced-1.json")));
    }

    void aPlainWordIsQuotedForEveryShell()
    {
        QCOMPARE(shellWord("my game/a.json"), "\"my game/a.json\"");
        QCOMPARE(shellWord("50%"), "'50%'");
        QCOMPARE(forAnySystem("soundcheck run \"a b\""), "soundcheck run \"a b\"");
        QVERIFY(forAnySystem("soundcheck run '50%'").starts_with("# On Windows"));
    }

    void theShellReadsAnyWordBack()
    {
        SKIP_ON_WINDOWS("POSIX shell");
        const QTemporaryDir folder;
        for (const std::string& word : awkwardNames()) {
            const QString script = QString::fromStdString("printf %s " + shellWord(word));
            QCOMPARE(runShell(script, folder.path()), word);
        }
    }
};

SOUNDCHECK_TEST(ReproductionTest)
#include "reproduction_test.moc"
