#include "model/files/disk/file_io.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/report/report_dialog.h"

#include <QLabel>
#include <QMessageBox>
#include <QProcess>
#include <QToolButton>

using namespace soundcheck;

class LongWorkWindowTest : public QObject {
    Q_OBJECT

    QStringList partsOf(const QString& command) const
    {
        QStringList parts;
        for (const char* shard : {"2/2", "1/2"}) {
            parts << m_home->file(QString("%1.part").arg(parts.size()));
            QProcess::execute(SOUNDCHECK_PROGRAM, QProcess::splitCommand(command)
                                                      << "--shard" << shard << "--out"
                                                      << parts.back());
        }
        return parts;
    }

    std::optional<PrivateHome> m_home;

private slots:
    void init() { m_home.emplace(); }

    void longWorkIsPausedAndResumedFromTheStatusStrip()
    {
        WindowRig rig;
        rig.settle();
        Job job(rig.session.board, "Counting");
        job.start([request = BatchRequest{&rig.session.document.model(), {}, {200'000}}](
                      const JobLink& link) { return link.lab.run({request}); },
                  [](const std::vector<BatchPtr>&) {});
        auto* pause = rig.find<QToolButton>("pauseButton");
        const auto* activity = rig.find<QLabel>("activity");
        rig.waitUntil([&] { return activity->text().endsWith(" left"); });

        QTest::mouseClick(pause, Qt::LeftButton);
        QVERIFY(activity->text().endsWith("runs, paused"));
        QCOMPARE(pause->text(), "Resume");
        QTest::qWait(500); // For the runs that had begun.
        const std::int64_t done = job.progress().done;
        QTest::qWait(300);
        QCOMPARE(job.progress().done, done);

        QTest::mouseClick(pause, Qt::LeftButton);
        rig.waitUntil([&] { return job.progress().done > done; });
        QCOMPARE(pause->text(), "Pause");
    }

    void thePartsOfAComparisonOpenAsTheWorkspace()
    {
        WindowRig rig;
        rig.settle();
        rig.window.openFiles(partsOf("compare v129 v211 --model siege --seeds 7"));
        rig.waitUntil([&] { return rig.comparison().presets.front().name == "v129"; });
        QVERIFY(rig.session.results.isFinal());
        QCOMPARE(rig.comparison().seedCount(), 7);
        QVERIFY(rig.banner()->headline().contains("v211"));
        rig.settle();
    }

    void thePartsOfAnyOtherBatchOpenAsAReport()
    {
        WindowRig rig;
        const QStringList parts = partsOf("study idle-loss v129 --seeds 4 --format json");
        QString problem;
        answerNextDialog([&](QWidget* dialog) {
            problem = qobject_cast<QMessageBox*>(dialog)->text();
            dialog->close();
        });
        rig.window.openFiles({parts.front()});
        rig.waitUntil([&] { return !problem.isEmpty(); });
        QVERIFY_CONTAINS(problem.toStdString(), "Part 1/2 is missing");

        rig.window.openFiles(parts);
        rig.waitUntil([&] { return rig.window.findChild<ReportDialog*>() != nullptr; });
        QCOMPARE(rig.find<ReportDialog>()->windowTitle(), "Idle loss");
    }
};

SOUNDCHECK_TEST(LongWorkWindowTest)
#include "long_work_window_test.moc"
