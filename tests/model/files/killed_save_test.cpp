#include "model/base/random.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_file.h"
#include "model/files/workspace/workspace_paths.h"
#include "tests/model/files/sample_workspace.h"
#include "tests/support/checks.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace soundcheck;

// This program starts itself again to do the saving, and kills that process.
namespace {

constexpr const char* saverFlag = "--saver";
constexpr char saveBegins = '<';
constexpr char saveEnds = '>';
constexpr int seeds = 50;         ///< With two presets and two players, 200 runs and their series.
constexpr int patience = 300'000; // Milliseconds.

/// The notes hold the number of the save, so no two saves have the same contents.
Workspace numbered(Workspace workspace, int save)
{
    workspace.setup.notes = std::to_string(save);
    return workspace;
}

void announce(char mark)
{
    std::putchar(mark);
    std::fflush(stdout);
}

/// The system signals when a file would pass this size, and the signal is answered with SIGKILL.
void dieAtByte(rlim_t bytes)
{
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    const rlimit size{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &size);
}

/// Stops only when killed, or when nobody is left to read its marks.
int saveOverAndOver(const std::string& path, const QString& fatalByte)
{
    const Workspace opened = loadWorkspace(path, testGames());
    if (!fatalByte.isEmpty()) {
        dieAtByte(fatalByte.toULongLong());
    }
    for (int save = std::stoi(opened.setup.notes) + 1; std::ferror(stdout) == 0; ++save) {
        const Workspace next = numbered(opened, save);
        announce(saveBegins);
        saveWorkspace(next, path);
        announce(saveEnds);
    }
    return 1;
}

/// Whether a file can be written there before it has a name, as QSaveFile does where it can.
bool hasUnnamedFiles([[maybe_unused]] const QString& folder)
{
#ifdef O_TMPFILE
    const int file = open(QFile::encodeName(folder).constData(), O_TMPFILE | O_WRONLY, 0600);
    return file >= 0 && close(file) == 0;
#else
    return false;
#endif
}

} // namespace

class KilledSaveTest : public QObject {
    Q_OBJECT

    const Workspace m_sample = sampleWorkspace(seeds);
    const QTemporaryDir m_folder;
    const QString m_path = m_folder.filePath("day.soundcheck");
    int m_lastSave = 0; ///< The one that the file holds.
    double m_saveMicroseconds = 0;

    void start(QProcess& saver, const QString& fatalByte = {}) const
    {
        saver.start(QCoreApplication::applicationFilePath(), {saverFlag, m_path, fatalByte});
    }

    QStringList strayFiles() const
    {
        QStringList names = QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden);
        names.removeOne(QFileInfo(m_path).fileName());
        return names;
    }

    /// Sets `save` to the one that it holds. Every field is compared, through the archive.
    void checkHoldsSave(const QString& path, int earliest, int latest, int& save) const
    {
        Workspace opened;
        const std::string refusal =
            errorOf([&] { opened = loadWorkspace(path.toStdString(), testGames()); });
        QVERIFY2(refusal.empty(), refusal.c_str());
        save = std::stoi(opened.setup.notes);
        QCOMPARE_GE(save, earliest);
        QCOMPARE_LE(save, latest);
        StoredWorkspace saved = storedForm(numbered(m_sample, save));
        makePathsRelative(saved, path.toStdString());
        makePathsAbsolute(saved, path.toStdString());
        QVERIFY(archiveText(storedForm(opened)) == archiveText(saved));
    }

    /// The file holds the last save that ended, or the one that was cut short.
    void checkAfterKill(const QByteArray& marks)
    {
        const int ended = m_lastSave + static_cast<int>(marks.count(saveEnds));
        const int begun = m_lastSave + static_cast<int>(marks.count(saveBegins));
        checkHoldsSave(m_path, ended, begun, m_lastSave);
        for (const QString& name : strayFiles()) {
            // The new file is given a name only once it is whole, an instant before it is renamed.
            if (int save = 0; hasUnnamedFiles(m_folder.path())) {
                checkHoldsSave(m_folder.filePath(name), begun, begun, save);
            }
            qInfo("A kill left %s.", qPrintable(name));
            QVERIFY(QFile::remove(m_folder.filePath(name)));
        }
    }

private slots:
    void init()
    {
        m_lastSave = 0;
        QElapsedTimer timer;
        timer.start();
        saveWorkspace(numbered(m_sample, m_lastSave), m_path.toStdString());
        m_saveMicroseconds = static_cast<double>(timer.nsecsElapsed()) / 1000;
    }

    void aHundredKillsDuringSavesLoseNothing()
    {
        constexpr int wantedKills = 100;
        constexpr double savesSpanned = 2;
        int killsDuringSaves = 0;
        for (int attempt = 0; killsDuringSaves < wantedKills; ++attempt) {
            QVERIFY2(attempt < 3 * wantedKills, "Most kills fell between saves.");
            QProcess saver;
            start(saver);
            QVERIFY2(saver.waitForReadyRead(patience), saver.readAllStandardError().constData());
            const double saves = Draw(attempt, LabPurpose::Experiment).between(0, savesSpanned);
            QThread::usleep(static_cast<unsigned long>(saves * m_saveMicroseconds));
            saver.kill();
            QVERIFY(saver.waitForFinished(patience));
            QCOMPARE(saver.exitCode(), SIGKILL);

            const QByteArray marks = saver.readAllStandardOutput();
            killsDuringSaves += marks.endsWith(saveBegins) ? 1 : 0;
            checkAfterKill(marks);
            if (QTest::currentTestFailed()) {
                return;
            }
        }
        QVERIFY2(m_lastSave > 0, "Every kill came before the first save had replaced the file.");
    }

    /// Most of a save is packing, so few kills that are timed find the file half written.
    void aKillPartWayThroughTheWritingLosesNothing_data()
    {
        QTest::addColumn<double>("shareWritten");
        for (const double share : {0.0, 0.001, 0.25, 0.5, 0.75, 0.99}) {
            QTest::addRow("%g%% written", 100 * share) << share;
        }
    }

    void aKillPartWayThroughTheWritingLosesNothing()
    {
        QFETCH(double, shareWritten);
        const auto size = static_cast<double>(QFileInfo(m_path).size());
        QProcess saver;
        start(saver, QString::number(qRound64(shareWritten * size)));
        QVERIFY(saver.waitForFinished(patience));
        QCOMPARE(saver.exitCode(), SIGKILL);
        const QByteArray marks = saver.readAllStandardOutput();
        QCOMPARE(marks, QByteArray(1, saveBegins));
        checkAfterKill(marks);
        QCOMPARE(m_lastSave, 0);
    }
};

static const ListedEntry saverEntry(saverFlag, [](const QStringList& arguments) {
    return saveOverAndOver(arguments.value(1).toStdString(), arguments.value(2));
});

SOUNDCHECK_TEST(KilledSaveTest)
#include "killed_save_test.moc"
