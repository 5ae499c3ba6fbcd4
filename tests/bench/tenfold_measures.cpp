#include "model/files/presets/preset_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/tenfold_jobs.h"
#include "tests/support/coven_rush.h"

#include <QCoreApplication>
#include <QProcess>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <forward_list>
#include <limits>
#include <malloc.h>
#include <map>
#include <stdexcept>

namespace soundcheck {
namespace {

constexpr int tenfold = 10;
constexpr std::size_t repeats = 3;
constexpr double mostGrowth = 13;

struct Cost {
    double seconds = 0; ///< Of CPU time, for each unit of the job.
    double bytes = 0;
};

/// Afterwards there is one heap, which grows no more than it must and never shrinks, so its size
/// is the most that was ever needed.
void makeHeapKeepItsPeak()
{
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TOP_PAD, 0);
    malloc_trim(0);
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
}

/// While these are held, whatever is allocated has to grow the heap.
std::forward_list<char> fillGapsInHeap()
{
    std::forward_list<char> filling;
    for (const std::size_t size = mallinfo2().arena; mallinfo2().arena == size;) {
        filling.emplace_front();
    }
    return filling;
}

Cost costInChild(const std::string& job, int scale)
{
    QProcess child;
    child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    child.start(QCoreApplication::applicationFilePath(),
                {jobFlag, QString::fromStdString(job), QString::number(scale)});
    if (!child.waitForFinished(-1) || child.exitStatus() != QProcess::NormalExit ||
        child.exitCode() != 0) {
        throw std::runtime_error(fmt::format("the job {} failed at scale {}", job, scale));
    }
    const QByteArrayList figures = child.readAllStandardOutput().split(' ');
    return {figures.value(0).toDouble(), figures.value(1).toDouble()};
}

/// Other work on the machine only ever adds to CPU time, so the least is the truest.
Cost leastCost(const std::string& job, int scale)
{
    std::array<Cost, repeats> costs;
    std::ranges::generate(costs, [&] { return costInChild(job, scale); });
    return std::ranges::min(costs, {}, &Cost::seconds);
}

/// A job's two measures share its processes.
Cost growthOf(const std::string& job)
{
    static std::map<std::string, Cost> known;
    if (!known.contains(job)) {
        const Cost usual = leastCost(job, 1);
        const Cost large = leastCost(job, tenfold);
        known[job] = {large.seconds / usual.seconds, large.bytes / usual.bytes};
    }
    return known[job];
}

} // namespace

int printCostOfJob(const std::string& name, int scale)
{
    const std::vector<ScalableJob> jobs = scalableJobs();
    const auto job = std::ranges::find(jobs, name, &ScalableJob::name);
    if (job == jobs.end()) {
        return 2;
    }
    makeHeapKeepItsPeak();
    // What any job needs is left out, since it would hide the growth of a small one.
    covenRush().models;
    covenRush().presets;
    const std::forward_list<char> filling = fillGapsInHeap();
    const std::size_t bytesBefore = mallinfo2().arena;
    const std::clock_t start = std::clock();
    const double units = job->run(scale);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    fmt::print("{} {}", seconds / units, mallinfo2().arena - bytesBefore);
    return 0;
}

std::vector<Benchmark> tenfoldMeasures()
{
    std::vector<Benchmark> measures;
    for (const ScalableJob& job : scalableJobs()) {
        measures.push_back({job.name + "-cpu", "CPU time at ten times the " + job.label, "×",
                            Better::Lower, mostGrowth,
                            [name = job.name] { return growthOf(name).seconds; }});
        measures.push_back({job.name + "-ram", "Peak heap at ten times the " + job.label, "×",
                            Better::Lower, mostGrowth,
                            [name = job.name] { return growthOf(name).bytes; }});
    }
    return measures;
}

} // namespace soundcheck
