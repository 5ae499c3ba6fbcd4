#include "model/lab/running/batch.h"

#include <algorithm>

namespace soundcheck {

std::vector<double> Batch::column(int metric) const
{
    std::vector<double> result(size());
    for (int run = 0; run < size(); ++run) {
        result[run] = value(run, metric);
    }
    return result;
}

RunResult Batch::result(int run) const
{
    const auto row = values.begin() + std::int64_t{run} * metricCount;
    return {.capped = capped[run] != 0,
            .metrics = {row, row + metricCount},
            .detail = run < std::ssize(details) ? details[run] : RunDetail(),
            .ending = endings.empty() ? RunEnding::Unstated : endings[run]};
}

int Batch::cappedCount() const
{
    return size() - static_cast<int>(std::ranges::count(capped, 0));
}

} // namespace soundcheck
