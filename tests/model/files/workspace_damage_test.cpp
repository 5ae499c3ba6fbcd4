#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_container.h"
#include "model/files/workspace/workspace_file.h"
#include "tests/model/files/sample_workspace.h"
#include "tests/support/checks.h"
#include "tests/support/test_games.h"
#include "tests/support/test_list.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>

#include <csignal>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <unistd.h>
#endif

using namespace soundcheck;

namespace {

constexpr std::size_t checksumBytes = 32;

/// The file with its checksum made good again.
std::string resealed(std::string file)
{
    file.resize(file.size() - checksumBytes);
    return file +
           QCryptographicHash::hash(QByteArrayView(file), QCryptographicHash::Sha256).toStdString();
}

std::string replaced(std::string text, const std::string& from, const std::string& to)
{
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

class WorkspaceDamageTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    std::string m_path = m_folder.filePath("work.soundcheck").toStdString();
    Workspace m_sample = sampleWorkspace(2);
    std::string m_good; ///< The sample's file without its results, which keeps it small.

    std::string bytes() const { return readFile(m_path, limits::workspaceBytes); }

    /// Why a file of these bytes does not open.
    std::string refusalOf(const std::string& file) const
    {
        QFile target(QString::fromStdString(m_path));
        target.open(QIODevice::WriteOnly);
        target.write(file.data(), std::ssize(file));
        target.close();
        const std::string error = errorOf([&] { loadWorkspace(m_path, testGames()); });
        return bytes() == file ? error : "The file was changed.";
    }

    void checkNothingWasLost(const std::string& error) const
    {
        QVERIFY_CONTAINS(error, m_path + ": cannot be written");
        QVERIFY(bytes() == m_good);
        QCOMPARE(QDir(m_folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

private slots:
    void init()
    {
        saveWorkspace({.setup = m_sample.setup, .history = m_sample.history}, m_path);
        m_good = bytes();
        QCOMPARE(refusalOf(m_good), "");
    }

    void everyTruncationIsRefused()
    {
        QVERIFY_CONTAINS(refusalOf(""), "it is empty");
        for (std::size_t length = 1; length < m_good.size(); ++length) {
            const std::string error = refusalOf(m_good.substr(0, length));
            QVERIFY_CONTAINS(error, m_path + ": the workspace is damaged: it is cut off");
        }
        QVERIFY_CONTAINS(refusalOf(m_good + "\n"), "longer than its header says");
    }

    void everyFlippedBitIsRefused()
    {
        for (std::size_t bit = 0; bit < m_good.size() * 8; ++bit) {
            std::string file = m_good;
            file[bit / 8] = static_cast<char>(file[bit / 8] ^ (1 << bit % 8));
            const std::string error = errorOf([&] { unpackWorkspace(file); });
            QVERIFY_CONTAINS(error, "damaged");
        }
    }

    void otherThingsAreNotWorkspaces()
    {
        QVERIFY_CONTAINS(refusalOf(R"({"knobs": {}})"), "is a preset, not a workspace");
        QVERIFY_CONTAINS(refusalOf("Dear diary"), "not a Soundcheck workspace");
        QVERIFY_CONTAINS(errorOf([&] { loadWorkspace(m_path + ".gone", testGames()); }),
                         "cannot be read");
        QVERIFY_CONTAINS(
            errorOf([&] { loadWorkspace(m_folder.path().toStdString(), testGames()); }), "folder");
    }

    void aNewerFormatOrClassIsRefusedAsNewer()
    {
        std::string file = m_good;
        file[8] = workspaceFormat + 1;
        QVERIFY_CONTAINS(refusalOf(resealed(file)), "newer Soundcheck: it is in format " +
                                                        std::to_string(workspaceFormat + 1));

        // "22 serialization::archive", Boost's version, then the first class's tracking and
        // version.
        QByteArrayList words = QByteArray::fromStdString(unpackWorkspace(m_good)).split(' ');
        words[4] = "99";
        QVERIFY_CONTAINS(refusalOf(packWorkspace(words.join(' ').toStdString())),
                         "newer Soundcheck");
    }

    void theLimitIsCheckedBeforeUnpacking()
    {
        std::string file = m_good;
        file[23] = 0x20; // Adds 512 MiB to the unpacked length.
        QVERIFY_CONTAINS(refusalOf(resealed(file)), "limit of 512 MiB");
        file[23] = 0x01;
        QVERIFY_CONTAINS(refusalOf(resealed(file)), "lengths disagree");

        QVERIFY(QFile::resize(QString::fromStdString(m_path), limits::workspaceBytes + 1));
        QVERIFY_CONTAINS(errorOf([&] { loadWorkspace(m_path, testGames()); }), "limit of 512 MiB");
    }

    void aBrokenArchiveInASoundContainerIsRefused()
    {
        const std::string text = unpackWorkspace(m_good);
        for (std::size_t length = 1; length < text.size() - 2; length += 7) {
            const std::string error = refusalOf(packWorkspace(text.substr(0, length)));
            QVERIFY_CONTAINS(error, "damaged");
        }
        QVERIFY_CONTAINS(
            refusalOf(packWorkspace(replaced(text, " 7 current", " 70000000000 current"))),
            "end early");
    }

    void anyBoostReadsWhatAnyOtherWrote()
    {
        const std::string header = "22 serialization::archive 18 ";
        const std::string text = archiveText(readArchive(unpackWorkspace(m_good)));
        QVERIFY(text.starts_with(header));
        const std::string ofNewer = "22 serialization::archive 25 " + text.substr(header.size());
        QCOMPARE(archiveText(readArchive(ofNewer)), text);
    }

#ifdef Q_OS_UNIX
    void aFullDiskLosesNothing()
    {
        rlimit roomy{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &roomy), 0);
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        // The disk fills at the first byte, and part of the way through.
        for (const rlim_t room : {0, 2000}) {
            const rlimit full{room, roomy.rlim_max};
            QCOMPARE(setrlimit(RLIMIT_FSIZE, &full), 0);
            const std::string error = errorOf([&] { saveWorkspace(m_sample, m_path); });
            setrlimit(RLIMIT_FSIZE, &roomy);
            checkNothingWasLost(error);
        }
        std::signal(SIGXFSZ, handler);
    }

    void aReadOnlyFolderLosesNothing()
    {
        const auto readOnly =
            QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther;
        QVERIFY(QFile::setPermissions(m_folder.path(), readOnly));
        const auto restore = qScopeGuard(
            [&] { QFile::setPermissions(m_folder.path(), readOnly | QFile::WriteOwner); });
        // Root may write anywhere, so root saves as nobody.
        constexpr uid_t nobody = 65534;
        const uid_t user = geteuid();
        if (user == 0 && seteuid(nobody) != 0) {
            QSKIP("Root cannot act as another user here.");
        }
        const std::string error = errorOf([&] { saveWorkspace(m_sample, m_path); });
        QCOMPARE(seteuid(user), 0);
        checkNothingWasLost(error);
    }
#endif
};

SOUNDCHECK_TEST(WorkspaceDamageTest)
#include "workspace_damage_test.moc"
