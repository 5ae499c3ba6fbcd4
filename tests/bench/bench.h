#pragma once

#include <functional>
#include <string>
#include <vector>

namespace soundcheck {

enum class Better { Higher, Lower };

/// One speed target, and how to measure it.
struct Measure {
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
std::vector<Measure> processMeasures();
std::vector<Measure> batchMeasures();
std::vector<Measure> modelMeasures();
std::vector<Measure> tuneMeasures();
std::vector<Measure> botMeasures();
std::vector<Measure> gameMeasures();
std::vector<Measure> ownFileMeasures();
std::vector<Measure> experimentMeasures();
std::vector<Measure> windowMeasures();
std::vector<Measure> ownGameMeasures();
std::vector<Measure> closeUpMeasures();
std::vector<Measure> tenfoldMeasures();

/// The child of the launch measure: opens the real window, and ends once the comparison is drawn.
int launchUntilDrawn(int& argc, char** argv);
constexpr const char* launchFlag = "--launch";

/// The child of the tenfold measures: does one ScalableJob, and prints its time and its memory.
int printCostOfJob(const std::string& name, int scale);
constexpr const char* jobFlag = "--job";

} // namespace soundcheck
