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

int Batch::cappedCount() const
{
    return size() - static_cast<int>(std::ranges::count(capped, 0));
}

} // namespace soundcheck
