#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace soundcheck;

class SetOptionTest : public QObject {
    Q_OBJECT

    /// Standard output, then standard error.
    std::string printed(const QString& command) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command));
        process.waitForFinished(300'000);
        const QByteArray output = process.readAllStandardOutput();
        return (output + process.readAllStandardError()).toStdString();
    }

    void writePreset(const QString& name, int interval) const
    {
        putFile(m_folder.filePath(name).toStdString(),
                QString(R"({"name": "%1", "knobs": {"party.interval": %2}})")
                    .arg(name.front())
                    .arg(interval)
                    .toStdString());
    }

    QTemporaryDir m_folder;

private slots:
    void aPerCentStartsFromEachPresetsOwnValue()
    {
        writePreset("a1.json", 100);
        writePreset("b1.json", 200);
        writePreset("a2.json", 110);
        writePreset("b2.json", 220);
        const QString options = " --model siege --seeds 5 --format csv";
        const std::string relative =
            printed("compare a1.json b1.json --set party.interval=+10%" + options);
        QCOMPARE(relative, printed("compare a2.json b2.json" + options));
        QVERIFY(relative != printed("compare a1.json b1.json" + options));
    }

    void aWildcardSetsEveryMatch()
    {
        const QString run = "run --model siege --seeds 5 --format json --set ";
        QCOMPARE(
            printed(run + "levels.dps.*=+100%"),
            printed(run +
                    "levels.dps.young=8 --set levels.dps.adult=14 --set levels.dps.legend=24"));
        QVERIFY_CONTAINS(printed(run + "levels.dsp.*=1"),
                         "--set: \"levels.dsp.*\" matches no knob");
    }

    void whatCannotMoveIsSaid()
    {
        QVERIFY_CONTAINS(printed("run --seeds 2 --set population.start.young=+10%"),
                         "--set does not move population.start.young");
        QVERIFY_CONTAINS(printed("verify --set party.interval=+10%"), "has no one value here");
    }
};

SOUNDCHECK_TEST(SetOptionTest)
#include "set_option_test.moc"
