#include "model/base/text.h"
#include "model/lab/statistics.h"
#include "tests/app/window/window_rig.h"
#include "tests/bench/bench.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QThreadPool>

#include <fmt/format.h>

#include <QProcess>
#include <algorithm>
#include <chrono>

namespace soundcheck {

double millisecondsFor(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

double medianOf(int repeats, const std::function<double()>& measure)
{
    std::vector<double> values(repeats);
    std::ranges::generate(values, measure);
    return quantile(values, 0.5);
}

bool isChild()
{
    return qEnvironmentVariableIsSet("SOUNDCHECK_BENCH_CHILD");
}

double valueInChild(const std::string& name, int scale)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("SOUNDCHECK_BENCH_CHILD", "1");
    environment.insert("QT_SCALE_FACTOR", QString::number(scale));
    QProcess child;
    child.setProcessEnvironment(environment);
    child.start(QApplication::applicationFilePath(), {QString::fromStdString(name)});
    child.waitForFinished(-1);
    return parseNumber(child.readAllStandardOutput().toStdString()).value();
}

namespace {

bool report(const Benchmark& measure)
{
    const double value = measure.run();
    if (isChild()) {
        fmt::print("{}", value);
        return true;
    }
    const bool higher = measure.better == Better::Higher;
    const bool met = higher ? value >= measure.target : value <= measure.target;
    fmt::print("{:<16} {:<58} {:>7} {:<7} {} {:<6} {}\n", measure.name, measure.label,
               value < 10 ? fixedNumber(value, 2) : roundedNumber(value), measure.unit,
               higher ? "≥" : "≤", roundedNumber(measure.target), met ? "met" : "MISSED");
    std::fflush(stdout);
    return met;
}

} // namespace
} // namespace soundcheck

int main(int argc, char** argv)
{
    using namespace soundcheck;
    if (argc > 1 && std::string_view(argv[1]) == launchFlag) {
        return launchUntilDrawn(argc, argv);
    }
    if (argc == 4 && std::string_view(argv[1]) == jobFlag) {
        return printCostOfJob(argv[2], std::stoi(argv[3]));
    }
    const QApplication application(argc, argv);
    const PrivateHome home;
    applyTheme(ThemeChoice::Dark);

    QStringList wanted = QApplication::arguments().mid(1);
    const bool all = wanted.isEmpty();
    bool allMet = true;
    for (const auto& group :
         {processMeasures(), batchMeasures(), gainMeasures(), ripeningMeasures(), modelMeasures(),
          questionMeasures(), experimentMeasures(), tuneMeasures(), botMeasures(),
          ownGameMeasures(), folderGameMeasures(), gameMeasures(), ownFileMeasures(),
          windowMeasures(), closeUpMeasures(), tableMeasures(), rosterMeasures(),
          tenfoldMeasures()}) {
        for (const Benchmark& measure : group) {
            if (wanted.removeAll(QString::fromStdString(measure.name)) > 0 || all) {
                allMet = report(measure) && allMet;
            }
        }
    }
    QThreadPool::globalInstance()->waitForDone();
    if (!wanted.isEmpty()) {
        fmt::print(stderr, "There is no measure {}. With no name, all of them run.\n",
                   wanted.front().toStdString());
        return 2;
    }
    return allMet ? 0 : 1;
}
