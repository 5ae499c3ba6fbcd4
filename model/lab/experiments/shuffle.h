#pragma once

#include "model/base/random.h"

#include <numeric>
#include <utility>
#include <vector>

namespace soundcheck {

/// The numbers below `count` in an order that depends on the draw alone.
inline std::vector<int> shuffledIndices(int count, const Draw& draw)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int last = count - 1; last > 0; --last) {
        std::swap(order[last], order[draw.of(last).below(last + 1)]);
    }
    return order;
}

} // namespace soundcheck
