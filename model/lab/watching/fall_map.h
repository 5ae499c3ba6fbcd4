#pragma once

#include "model/lab/running/batch.h"

namespace soundcheck {

/// The falls, over all seeds, within one hexagon of ground.
struct FallCell {
    Point centre; ///< Measured from home.
    int count = 0;
    double medianMinute = 0;

    bool operator==(const FallCell&) const = default;
};

/// Where and how early things fall. Each seed has its own map, so places are measured from
/// home, which is the centre of a cell.
struct FallMap {
    double cellWidth = 0; ///< Metres between neighbouring centres. Rows run east to west.
    int runs = 0;         ///< Those whose falls the batch kept.
    std::vector<FallCell> cells;

    bool operator==(const FallMap&) const = default;
};

FallMap fallMapOf(const Batch& batch, double cellWidth);

} // namespace soundcheck
