#include "model/games/coven_rush/studies/siege/wave_series.h"

#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {

std::vector<double> valuesAtWave(const Batch& batch, int series, int wave)
{
    std::vector<double> values;
    values.reserve(batch.details.size());
    for (const RunDetail& detail : batch.details) {
        const Series& line = detail.series[series];
        const auto index = std::lround((wave - line.start) / line.step);
        const bool reached = index >= 0 && index < std::ssize(line.values);
        values.push_back(reached ? line.values[index] : missing);
    }
    return values;
}

int lastCommonWave(const Batch& batch, int series)
{
    double lastOfAny = 0;
    for (const RunDetail& detail : batch.details) {
        const Series& line = detail.series[series];
        lastOfAny = std::max(lastOfAny, line.xAt(line.values.size()) - line.step);
    }
    for (int wave = static_cast<int>(lastOfAny); wave > 0; --wave) {
        const Summary summary = summarise(valuesAtWave(batch, series, wave));
        if (summary.count >= summary.absent) {
            return wave;
        }
    }
    return 0;
}

std::vector<std::string> seriesCaveats(const SeedPlan& seeds)
{
    std::vector<std::string> caveats{
        "A wave's mean is over the runs that reached it, which late on are the luckier ones. "
        "Charts and findings stop at the last wave that half the runs have."};
    if (seeds.size() > Batch::runsWithDetail) {
        caveats.push_back("Only the first " + counted(Batch::runsWithDetail, "seed") +
                          " keep their figures by wave.");
    }
    return caveats;
}

} // namespace soundcheck
