#include "model/files/batch/batch_inputs.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/sample_logs.h"
#include "tests/support/test_list.h"

#include <QTemporaryDir>

#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace soundcheck;

Q_DECLARE_METATYPE(FileKind)

class FileWriterTest : public QObject {
    Q_OBJECT

    std::string pathOf(const QString& name) const { return m_folder->filePath(name).toStdString(); }
    std::string contents(const QString& name) const { return *presentBytes(pathOf(name), 1 << 20); }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder.emplace(); }

    void aFileIsKnownByWhatItHolds_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<FileKind>("kind");
        const auto row = [](const char* name, const QByteArray& bytes, FileKind kind) {
            QTest::newRow(name) << name << bytes << kind;
        };
        row("preset.json", R"({"knobs": {"no.such": 1}})", FileKind::Preset);
        row("broken preset.json", R"({"name": "a" "knobs": {)", FileKind::Preset);
        row("goals.txt", R"({"Goals": []})", FileKind::Goals);
        row("game.json", R"({"command": ["x"]})", FileKind::Manifest);
        row("combat.json", "{}", FileKind::GameFile);
        row("tuning copy.json", R"({"party": {"interval": -5}})", FileKind::GameFile);
        row("overrides.txt", "party.interval=240", FileKind::GameFile);
        row("overlay.json", R"({"tuning": {}})", FileKind::Overlay);
        row("log.json", QByteArray::fromStdString(SampleRun().log()), FileKind::Log);
        row("ideas.csv", "id;Today\nparty.interval;=B1", FileKind::Sheet);
        row("work.bak", "SNDCHECK....", FileKind::Workspace);
        row("states.json", R"({"model": "states", "revision": 1, "knobs": {}})", FileKind::Results);
        row("runs.csv", "preset,player,seed,lost\n", FileKind::Results);
        row("notes.txt", "Growth = fine", FileKind::Unknown);
        row("package.json", R"({"name": "x"})", FileKind::Unknown);
        row("tuning.json", "", FileKind::Unknown);
    }

    void aFileIsKnownByWhatItHolds()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(FileKind, kind);
        putFile(pathOf(name), bytes.toStdString());
        QCOMPARE(kindOfFile(pathOf(name), dataFilesOf(covenRush())), kind);

        const std::string refusal = errorOf([&] {
            writeFile({.path = pathOf(name), .known = dataFilesOf(covenRush())}, "report");
        });
        if (kind == FileKind::Results || kind == FileKind::Unknown) {
            QCOMPARE(contents(name), "report");
        } else {
            QVERIFY_CONTAINS(refusal, kindInWords(kind));
            QCOMPARE(contents(name), bytes.toStdString());
            writeFile({pathOf(name), kind}, "another");
            QCOMPARE(contents(name), "another");
        }
    }

    void whatACommandReadsIsNotReplacedUnderAnyName()
    {
        putFile(pathOf("input"), "mine");
        std::filesystem::create_hard_link(pathOf("input"), pathOf("hard"));
        if (!os::isWindows) {
            std::filesystem::create_symlink("input", pathOf("soft"));
        }
        for (const char* name : {"input", "./input", "hard", os::isWindows ? "INPUT" : "soft"}) {
            {
                CommandInputs inputs;
                inputs.reader()(pathOf("input"), 10);
                QVERIFY_CONTAINS(errorOf([&] { inputs.noteReplacing(pathOf(name)); }), "inputs");
            }
            CommandInputs inputs;
            inputs.noteReplacing(pathOf(name));
            QVERIFY_CONTAINS(errorOf([&] { inputs.reader()(pathOf("input"), 10); }), "inputs");
        }
        QCOMPARE(contents("input"), "mine");
    }

    void anEditReplacesOnlyTheBytesThatItRead()
    {
        putFile(pathOf("file"), "one");
        const Destination edit{pathOf("file"), FileKind::Preset,
                               digestOf(readFile(pathOf("file"), 10))};
        writeFile(edit, "two");
        QVERIFY_THROWS_EXCEPTION(FileChanged, writeFile(edit, "three"));

        FileWriter late({pathOf("file"), FileKind::Preset, digestOf("two")});
        late.write("four");
        putFile(pathOf("file"), "theirs");
        QVERIFY_THROWS_EXCEPTION(FileChanged, late.commit());
        QCOMPARE(contents("file"), "theirs");
    }

#ifdef Q_OS_UNIX
    void aSaveKeepsLinksAndPermissions()
    {
        putFile(pathOf("file"), "a long old text");
        chmod(pathOf("file").c_str(), 0660);
        std::filesystem::create_hard_link(pathOf("file"), pathOf("hard"));
        std::filesystem::create_symlink("file", pathOf("soft"));
        for (const char* text : {"short", "far longer than the old text"}) {
            writeFile({pathOf("soft")}, text);
            QCOMPARE(contents("hard"), text);
        }
        QVERIFY(infoOf(pathOf("soft")).isSymLink() && isSameFile(pathOf("file"), pathOf("hard")));
        QCOMPARE(std::filesystem::status(pathOf("file")).permissions(),
                 std::filesystem::perms{0660});
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files).size(), 3);
    }

    void aSaveKeepsTheOwnerAndGroup()
    {
        putFile(pathOf("file"), "old");
        if (chown(pathOf("file").c_str(), 1234, 5678) != 0) {
            QSKIP("Only root can give a file away.");
        }
        writeFile({pathOf("file")}, "new");
        QCOMPARE(infoOf(pathOf("file")).ownerId(), 1234);
        QCOMPARE(infoOf(pathOf("file")).groupId(), 5678);
    }

    void aPipeIsWrittenTo()
    {
        QCOMPARE(mkfifo(pathOf("pipe").c_str(), 0600), 0);
        QFile reader;
        QVERIFY(reader.open(open(pathOf("pipe").c_str(), O_RDONLY | O_NONBLOCK), QFile::ReadOnly,
                            QFile::AutoCloseHandle));
        writeFile({pathOf("pipe"), FileKind::Preset}, "through");
        QCOMPARE(reader.readAll(), "through");
        QVERIFY(std::filesystem::is_fifo(pathOf("pipe")));
    }
#else
    void aFileThatExcelHoldsOpenIsNamedAndKept()
    {
        putFile(pathOf("runs.csv"), "old");
        FileWriter begun({pathOf("runs.csv")});
        begun.write("new");
        QFile held(QString::fromStdString(pathOf("runs.csv")));
        QVERIFY(held.open(QIODevice::ReadOnly));
        QVERIFY_CONTAINS(errorOf([&] { writeFile({pathOf("runs.csv")}, "new"); }),
                         "Close it there");
        QVERIFY_CONTAINS(errorOf([&] { begun.commit(); }), "Close it there");
        QCOMPARE(contents("runs.csv"), "old");
    }
#endif
};

SOUNDCHECK_TEST(FileWriterTest)
#include "file_writer_test.moc"
