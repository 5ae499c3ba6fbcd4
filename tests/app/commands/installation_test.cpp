#include "app/commands/command.h"
#include "app/commands/completion.h"
#include "model/base/version.h"
#include "tests/app/test_program.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace soundcheck;

/// Installs the build into a temporary prefix, and hands each file to the tool that will read it.
class InstallationTest : public QObject {
    Q_OBJECT

    /// What a bash script prints when it is run in the prefix, with its exit code if it fails.
    QString shell(const QString& script, const QStringList& arguments = {}) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", m_prefix.filePath("bin") + ':' + environment.value("PATH"));
        environment.insert("LC_ALL", "C.UTF-8");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_prefix.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start("bash", QStringList{"-o", "pipefail", "-c", script, "bash"} + arguments);
        process.waitForFinished(300'000);
        const QString output = QString::fromUtf8(process.readAll()).trimmed();
        return process.exitCode() == 0 ? output
                                       : QString("exit %1: %2").arg(process.exitCode()).arg(output);
    }

    /// Bash's own words split at '=', as it would hand them over.
    QString completedByBash(const QString& line) const
    {
        const QStringList words = QString(line).replace("=", " = ").split(' ');
        return shell(R"(
            source /usr/share/bash-completion/bash_completion
            source share/bash-completion/completions/soundcheck
            compopt() { :; }
            COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
            _soundcheck
            echo "${COMPREPLY[*]}")",
                     QStringList{line} + words);
    }

    QTemporaryDir m_prefix;

private slots:
    void initTestCase()
    {
#ifndef Q_OS_LINUX
        QSKIP("These files are for a Linux desktop.");
#endif
        const QString build = QFileInfo(SOUNDCHECK_PROGRAM).path() + "/..";
        QCOMPARE(shell(R"(cmake --install "$1" --prefix "$PWD" >/dev/null)", {build}), "");
    }

    void theInstalledProgramNeedsNoOtherFile()
    {
        QCOMPARE(shell("soundcheck --version").toStdString(),
                 "soundcheck " + std::string(programVersion()));
        QVERIFY_CONTAINS(shell("soundcheck run v129 --seeds 3").toStdString(), "v129");
    }

    void theLicenceManualAndRecipesComeWithIt()
    {
        QCOMPARE(shell("cd share && ls doc/soundcheck/{LICENSE,copyright,manual/commands.md,"
                       "manual/example-game/game.json} >/dev/null && "
                       "test -x soundcheck/cluster/with-parallel"),
                 "");
    }

    void theDesktopEntryIsValidAndItsIconIsThere()
    {
        QCOMPARE(shell("desktop-file-validate share/applications/*.desktop"), "");
        QCOMPARE(shell("test -s share/icons/hicolor/scalable/apps/"
                       "$(sed -n 's/^Icon=//p' share/applications/*.desktop).svg"),
                 "");
    }

    void theAppStreamDataIsValid()
    {
        // The project has no home page, which is all that may be remarked on.
        const QString report = shell("appstreamcli validate --no-net --no-color share/metainfo/*");
        QVERIFY2(report.contains("Validation"), qPrintable(report));
        const QStringList faults = report.split('\n').filter(QRegularExpression("^[EW]: "));
        QCOMPARE(faults.filter(QRegularExpression("^(?!.*url-homepage-missing)")), QStringList());
    }

    void aWorkspaceOpensWithSoundcheck()
    {
        QCOMPARE(shell("XDG_DATA_HOME=$PWD/share update-mime-database $PWD/share/mime && "
                       "update-desktop-database share/applications"),
                 "");
        const QString type =
            shell(R"(sed -n 's/^50:\(.*\):\*\.soundcheck$/\1/p' share/mime/globs2)");
        QCOMPARE(shell("tail -n 1 share/applications/mimeinfo.cache"),
                 type + "=org.soundcheck.Soundcheck.desktop;");
        QCOMPARE(shell(R"sh(grep -c "$(head -c 8 "$1")" share/mime/magic)sh",
                       {SOUNDCHECK_SOURCE_DIR "/tests/fixtures/format-1.soundcheck"}),
                 "1");
    }

    void theManualPageHasEveryCommandAndOption()
    {
        const QString render = "zcat share/man/man1/soundcheck.1.gz | groff -k -man -Tutf8 -ww ";
        QCOMPARE(shell(render + "-z"), "");
        const QString page = shell(render + "-P -cbou").simplified();
        for (const CommandInfo& command : testProgram().commands().commands) {
            QVERIFY2(page.contains(QString::fromStdString(command.summary)), command.name.c_str());
            for (const OptionInfo& option : command.options) {
                const auto entry = QString::fromStdString(option.name + ' ' + option.placeholder);
                QVERIFY2(page.contains(entry.trimmed()), qPrintable(entry));
            }
        }
    }

    void completesWordsByTheirPlace_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* line, const char* expected) {
            QTest::newRow(line) << line << expected;
        };
        row("che", "files check check-game");
        row("--v", "no-files --version");
        row("mine.soundcheck ", "files");
        row("compare current v2", "files v211 v241 v259 v290");
        row("compare --seeds 9 attr", "files attrition");
        row("compare --seeds ", "no-files");
        row("run current --see", "no-files --seeds --seed");
        row("run --model s", "no-files siege states");
        row("run --players idle,g", "no-files idle,good");
        row("run --model game --players sk", "no-files skilled");
        row("run --set party.interv", "no-files party.interval=");
        row("run --set world.planet=", "no-files world.planet=standard world.planet=voidstar");
        row("run --set nonsense=", "no-files");
        row("run --set bot.kin", "no-files");
        row("run --model game --set bot.kin", "no-files bot.kind=");
        row("study loss-p", "no-files loss-penalty");
        row("study loss-penalty v5", "files v59");
        row("check chap", "files chapter");
        row("verify v59-id", "no-files v59-idle");
        row("merge ", "files");
    }

    void completesWordsByTheirPlace()
    {
        QFETCH(QString, line);
        QFETCH(QString, expected);
        std::vector<std::string> words;
        for (const QString& word : line.split(' ')) {
            words.push_back(word.toStdString());
        }
        QCOMPARE(
            QString::fromStdString(completionText(completionOf(testProgram().commands(), words)))
                .simplified(),
            expected);
    }

    void bashCompletesThroughTheInstalledScript()
    {
        QCOMPARE(completedByBash("soundcheck swe"), "sweep");
        QCOMPARE(completedByBash("soundcheck run --set world.planet=v"), "voidstar");
        QCOMPARE(completedByBash("soundcheck merge sha"), "share");
    }
};

SOUNDCHECK_TEST(InstallationTest)
#include "installation_test.moc"
