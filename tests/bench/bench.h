#pragma once

#include "model/api/description.h"

#include <functional>
#include <string>
#include <vector>

namespace soundcheck {

/// One speed target, and how to measure it.
struct Benchmark {
    std::string name; ///< As typed after `packaging/dev bench`.
    std::string label;
    std::string unit;
    Better better = Better::Lower;
    double target = 0;
    std::function<double()> run;
};

double millisecondsFor(const std::function<void()>& work);
double medianOf(int repeats, const std::function<double()>& measure);

/// These start other processes, which inherit this one's peak memory, so they come first.
std::vector<Benchmark> processMeasures();
std::vector<Benchmark> batchMeasures();
std::vector<Benchmark> gainMeasures();
std::vector<Benchmark> modelMeasures();
std::vector<Benchmark> tuneMeasures();
std::vector<Benchmark> rosterMeasures();
std::vector<Benchmark> botMeasures();
std::vector<Benchmark> gameMeasures();
std::vector<Benchmark> ownFileMeasures();
std::vector<Benchmark> experimentMeasures();
std::vector<Benchmark> questionMeasures();
std::vector<Benchmark> windowMeasures();
std::vector<Benchmark> ripeningMeasures();
std::vector<Benchmark> ownGameMeasures();
std::vector<Benchmark> folderGameMeasures();
std::vector<Benchmark> closeUpMeasures();
std::vector<Benchmark> tableMeasures();
std::vector<Benchmark> tenfoldMeasures();

/// Whether this process is one that valueInChild() started.
bool isChild();
/// Has a new process take one measure, with this QT_SCALE_FACTOR.
double valueInChild(const std::string& name, int scale = 1);

/// The child of the launch measure: opens the real window, and ends once the comparison is drawn.
int launchUntilDrawn(int& argc, char** argv);
constexpr const char* launchFlag = "--launch";

/// The child of the tenfold measures: does one ScalableJob, and prints its time and its memory.
int printCostOfJob(const std::string& name, int scale);
constexpr const char* jobFlag = "--job";

} // namespace soundcheck
