#include "app/window/study_window.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"
#include "views/report/report_preview.h"

#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QThread>

#include <csignal>

using namespace soundcheck;

class StudyWindowTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void aLongStudyFillsInAndKeepsWhatIsFinished()
    {
        WindowRig rig;
        rig.session.document.edit("short runs", [](Setup& setup) {
            setup.scenario.overrides = {{"sim.maxMinutes", 0.2}};
        });
        rig.settle();
        rig.trigger("study-bracket");
        auto* window = rig.find<StudyWindow>();
        const auto firstFinding = [preview = window->findChild<ReportPreview*>()] {
            const Report report = preview->report();
            return report.findings.empty() ? std::string() : report.findings.front();
        };
        const auto runWith = [&](int seeds) {
            rig.find<QSpinBox>("studySeeds")->setValue(seeds);
            QTest::mouseClick(rig.find<QPushButton>("runExperiment"), Qt::LeftButton);
        };

        runWith(5000);
        rig.waitUntil([&] { return firstFinding().starts_with("Still filling in"); });
        QVERIFY_CONTAINS(firstFinding(), "of 5,000 seeds");
        QTest::mouseClick(rig.find<QPushButton>("stopExperiment"), Qt::LeftButton);
        rig.waitUntil([&] { return firstFinding().starts_with("Stopped after"); });
        QVERIFY(rig.find<QPushButton>("exportReport")->isEnabled());

        runWith(2);
        rig.settle();
        QVERIFY_CONTAINS(firstFinding(), "the skilled bot");
    }

    void anInterruptedCommandPrintsWhatIsFinished()
    {
        // Nothing shows that the first seed is finished, so a busy machine is given longer.
        std::string printed;
        for (int wait = 500; printed.empty() && wait < 60'000; wait *= 3) {
            QProcess process;
            process.start(SOUNDCHECK_PROGRAM,
                          {"study", "bracket", "--seeds", "100000", "--set", "sim.maxMinutes=0.2"});
            QVERIFY(process.waitForStarted());
            QThread::msleep(wait);
            kill(static_cast<pid_t>(process.processId()), SIGINT);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitStatus(), QProcess::CrashExit);
            printed = process.readAllStandardOutput().toStdString();
        }
        QVERIFY_CONTAINS(printed, "Stopped after");
    }
};

SOUNDCHECK_TEST(StudyWindowTest)
#include "study_window_test.moc"
