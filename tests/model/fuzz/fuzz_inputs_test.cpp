#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "tests/model/fuzz/fuzz_targets.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <QDir>

using namespace soundcheck;

/// Replays the fuzzer's seeds, and every input with which it has found a fault. One whose name
/// begins with "refused" must get a message, and any other must be read.
class FuzzInputsTest : public QObject {
    Q_OBJECT

private slots:
    void isReadOrRefused_data()
    {
        QTest::addColumn<int>("target");
        QTest::addColumn<QString>("path");
        for (int target = 0; target < std::ssize(fuzzTargets()); ++target) {
            const QString name = QString::fromUtf8(fuzzTargets()[target].name);
            const QFileInfoList inputs = QDir(SOUNDCHECK_SOURCE_DIR "/tests/fixtures/fuzz/" + name)
                                             .entryInfoList(QDir::Files);
            QVERIFY2(!inputs.isEmpty(), qPrintable(name));
            for (const QFileInfo& input : inputs) {
                QTest::newRow(qPrintable(name + '/' + input.fileName()))
                    << target << input.filePath();
            }
        }
    }

    void isReadOrRefused()
    {
        QFETCH(const int, target);
        QFETCH(const QString, path);
        const std::string bytes = readFile(path.toStdString(), limits::mebibyte);
        const std::string refusal = errorOf([&] { fuzzTargets()[target].read(bytes); });
        QVERIFY2(refusal.empty() != QFileInfo(path).fileName().startsWith("refused"),
                 refusal.c_str());
    }
};

SOUNDCHECK_TEST(FuzzInputsTest)
#include "fuzz_inputs_test.moc"
