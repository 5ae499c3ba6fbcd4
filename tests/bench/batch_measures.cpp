#include "tests/bench/bench.h"

#include <QTemporaryDir>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

namespace soundcheck {
namespace {

constexpr int million = 1'000'000;
constexpr int fewerRuns = 250'000;

/// Of one process alone, which QProcess cannot tell.
double peakBytes(int runs, const std::vector<std::string>& more = {})
{
    const QTemporaryDir folder;
    std::vector<std::string> words{SOUNDCHECK_PROGRAM,
                                   "run",
                                   "--seeds=" + std::to_string(runs),
                                   "--resume=" + folder.filePath("runs").toStdString(),
                                   "--format=json",
                                   "--out=/dev/null"};
    words.insert(words.end(), more.begin(), more.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    int status = 0;
    rusage usage{};
    if (posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error("the batch of " + std::to_string(runs) + " runs failed");
    }
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

double peakOfMillion()
{
    static const double bytes = peakBytes(million);
    return bytes;
}

double peakWithMeasures()
{
    return peakBytes(million,
                     {R"(--measure=early=count("kind:fall wave:1..4"))",
                      R"(--measure=most=peak("siegeF"))", "--measure=perWave=minutes/waves"});
}

} // namespace

std::vector<Benchmark> batchMeasures()
{
    return {
        {"million", "Peak memory for a million runs, with a resume file", "MB", Better::Lower, 300,
         [] { return peakOfMillion() / 1e6; }},
        {"million-measured", "The same with three measures, of events and series too", "MB",
         Better::Lower, 300, [] { return peakWithMeasures() / 1e6; }},
        {"run-bytes", "Memory for each further run, from 250,000 to a million", "bytes",
         Better::Lower, 200,
         [] { return (peakOfMillion() - peakBytes(fewerRuns)) / (million - fewerRuns); }},
    };
}

} // namespace soundcheck
