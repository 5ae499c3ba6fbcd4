#pragma once

#include "model/lab/experiments/sensitivity.h"

#include <cstdint>

// Telling many factors' effects apart, from settings in which all of them move at once.
namespace soundcheck {

/// Each factor's level in each row. Rows come in blocks that share their seeds.
struct LevelDesign {
    static constexpr int rowsInBlock = 8;
    enum Level : std::int8_t { Low, Middle, High };

    std::vector<std::vector<Level>> levels; ///< By factor, then by row.
};

struct Suspects {
    std::vector<int> factors;          ///< Those that seem to matter, the plainest first.
    std::vector<Screening> screenings; ///< Of every factor, as if it were within the noise.
};

/// Takes out one effect after another, while any stands out from what is left. So it can find a few
/// among far more factors than there are rows. `results` has one for each row, or `missing`.
Suspects findSuspects(const LevelDesign& design, std::span<const double> results, int most);

/// Each factor's effect, by least squares. There must be more than two rows to a factor.
std::vector<Screening> fitLevels(const LevelDesign& design, std::span<const double> results);

} // namespace soundcheck
