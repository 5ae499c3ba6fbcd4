#include "model/lab/experiments/likely_time.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/running/failures.h"
#include "model/lab/running/time_left.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

namespace soundcheck {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds patience{100};
constexpr int mostTimed = 60;
/// At most one run in so many is played only to be timed.
constexpr int runsForEachTimed = 50;
constexpr double goldenShare = 0.6180339887;

/// The seconds of one run, or nothing if it cannot be played.
std::optional<double> timed(const BatchRequest& request, Seed seed, const std::stop_token& stop)
{
    try {
        const Runner runner = request.model->prepare(specOf(request));
        const Clock::time_point start = Clock::now();
        runner({.seed = seed, .stop = stop});
        return std::chrono::duration<double>(Clock::now() - start).count();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception&) {
        return std::nullopt; // The batch itself will report it.
    }
}

} // namespace

double likelySeconds(const Lab& lab, const std::vector<BatchRequest>& samples, std::int64_t runs)
{
    // A run that is longer than our patience is not played again only to be timed.
    const double known = samples.empty() ? 0 : samples.front().model->describe().secondsPerRun;
    if (std::chrono::duration<double>(known) > patience) {
        return secondsOfRuns(lab, known, runs);
    }
    const Clock::time_point deadline = Clock::now() + patience;
    const auto wanted =
        samples.empty() ? 0 : std::clamp<std::int64_t>(runs / runsForEachTimed, 1, mostTimed);
    double seconds = 0;
    int count = 0;
    for (int index = 0; index < wanted && Clock::now() < deadline; ++index) {
        // From the middle, in strides that spread evenly however soon they end.
        const double share = std::fmod(0.5 + index * goldenShare, 1);
        const BatchRequest& sample =
            samples[static_cast<std::size_t>(share * static_cast<double>(samples.size()))];
        if (const auto taken = timed(sample, sample.seeds.at(index), lab.stop)) {
            seconds += *taken;
            ++count;
        }
    }
    return count == 0 ? 0 : secondsOfRuns(lab, seconds / count, runs);
}

double secondsOfRuns(const Lab& lab, double secondsPerRun, std::int64_t runs)
{
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const int threads = lab.jobs > 0 ? std::min(lab.jobs, cores) : cores;
    return secondsPerRun * std::ceil(static_cast<double>(runs) / threads);
}

std::string workText(std::int64_t runs, double seconds)
{
    return fmt::format("{}, {}", counted(runs, "run"),
                       seconds < 1 ? "under a second" : "about " + roughDuration(seconds));
}

} // namespace soundcheck
