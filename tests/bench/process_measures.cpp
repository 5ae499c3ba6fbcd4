#include "app/window/launch.h"
#include "tests/app/test_program.h"
#include "tests/bench/bench.h"
#include "views/charts/chart_view.h"
#include "views/run/run_viewer.h"
#include "views/verdict/verdict_banner.h"

#include <QApplication>
#include <QLabel>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>

#include <sys/resource.h>

namespace soundcheck {
namespace {

void runToEnd(const QString& program, const QStringList& arguments)
{
    const QTemporaryDir home;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_CONFIG_HOME", home.path());
    environment.insert("XDG_DATA_HOME", home.path());
    environment.insert("XDG_CACHE_HOME", home.path());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != 0) {
        throw std::runtime_error(program.toStdString() +
                                 " failed: " + process.readAllStandardError().toStdString());
    }
}

double peakMegabytes()
{
    runToEnd(SOUNDCHECK_PROGRAM, {"run", "--seeds", "100000", "--format", "json"});
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

double launchMilliseconds()
{
    return medianOf(5, [] {
        return millisecondsFor([] { runToEnd(QApplication::applicationFilePath(), {launchFlag}); });
    });
}

void exitOnceDrawn()
{
    for (QWidget* window : QApplication::topLevelWidgets()) {
        const auto* detail = window->findChild<QLabel*>("verdictDetail");
        if (detail != nullptr && detail->text().contains("200 paired seeds ·") &&
            !window->findChild<RunViewer*>()->runs().empty() &&
            !window->findChild<ChartView*>("seedChart")->chart().series.empty()) {
            window->repaint();
            std::_Exit(0);
        }
    }
    QTimer::singleShot(2, exitOnceDrawn);
}

} // namespace

int launchUntilDrawn(int& argc, char** argv)
{
    qAddPreRoutine([] {
        QMetaObject::invokeMethod(QCoreApplication::instance(), exitOnceDrawn,
                                  Qt::QueuedConnection);
    });
    return launchWindow(argc, argv, testProgram(), {});
}

std::vector<Benchmark> processMeasures()
{
    return {
        {"memory", "Peak memory for 100,000 runs, printed as JSON", "MB", Better::Lower, 200,
         peakMegabytes},
        {"launch", "Launch to the opening comparison on screen", "ms", Better::Lower, 1000,
         launchMilliseconds},
    };
}

} // namespace soundcheck
