#include "model/games/external/process/programs.h"
#include "model/system/system.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"

#include <QDir>

using namespace soundcheck;
namespace fs = std::filesystem;

class SystemTest : public QObject {
    Q_OBJECT

private slots:
    void timesAreKeptToAMicrosecond()
    {
        const GameFolder folder;
        const auto time = std::chrono::floor<std::chrono::seconds>(os::FileTime::clock::now()) -
                          std::chrono::microseconds(1);
        for (const char* name : {"config", "config/tuning.json"}) {
            os::setModified(folder.path(name), time);
            QVERIFY(os::modifiedAt(folder.path(name)) == time);
        }
        QVERIFY(os::modifiedAt(folder.path("absent")) == os::FileTime::min());
    }

    void aTreeGoesWithItsReadOnlyFilesButNotWhatItsLinksLeadTo()
    {
        const GameFolder folder;
        fs::create_directories(folder.path("copy/deep"));
        folder.write("copy/deep/locked", "");
        fs::permissions(folder.path("copy/deep/locked"), fs::perms::owner_read);
        os::makeLink(folder.path("config"), folder.path("copy/linked"));
        QVERIFY(fs::exists(folder.path("copy/linked/tuning.json")));
        QVERIFY(!os::isLink(folder.path("config")));

        os::removeTree(folder.path("copy"));
        QVERIFY(!fs::exists(folder.path("copy")));
        QVERIFY(fs::exists(folder.path("config/tuning.json")));
    }

    void aFileHasOneClaimant()
    {
        const GameFolder folder;
        QFile first(QString::fromStdString(folder.path("config/tuning.json")));
        QFile second(first.fileName());
        QVERIFY(first.open(QIODevice::ReadWrite) && second.open(QIODevice::ReadWrite));
        QVERIFY(os::claimFile(first.handle()) && !os::claimFile(second.handle()));
        QVERIFY(!second.readAll().isEmpty());
        first.close();
        QVERIFY(os::claimFile(second.handle()));
    }

    void aBatchFileIsGivenNothingThatItWouldRun()
    {
        QCOMPARE(argumentRunByBatchFile("C:/game/Run.BAT", {"12", "a&calc"}), "a&calc");
        QCOMPARE(argumentRunByBatchFile("npm.cmd", {"--seed=12", "a=1;b=2"}), "");
        QCOMPARE(argumentRunByBatchFile("game.exe", {"a&b"}), "");
    }

    void aProgramInTheFolderIsNamedByItsPath()
    {
        const QFileInfo program(QCoreApplication::applicationFilePath());
        const QString word = QDir::toNativeSeparators("./" + program.baseName());
        QCOMPARE(QDir::cleanPath(programFor(word, program.dir())), program.filePath());
        QCOMPARE(programFor(program.baseName(), program.dir()), "");
    }
};

SOUNDCHECK_TEST(SystemTest)
#include "system_test.moc"
