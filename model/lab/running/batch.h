#pragma once

#include "model/api/run_result.h"
#include "model/api/run_spec.h"

#include <memory>
#include <optional>

namespace soundcheck {

/// `count` standard seeds in a row, or one seed alone.
struct SeedPlan {
    int count = 200;
    std::optional<Seed> only;
    int first = 0; ///< How many standard seeds are passed over, to reach ones not yet seen.

    int size() const { return only ? 1 : count; }
    Seed at(int run) const { return only.value_or(nthSeed(first + run)); }
    bool operator==(const SeedPlan&) const = default;
};

/// A run that stopped with an error. Its metrics are `missing`.
struct RunFailure {
    int run = 0;
    std::string message;

    bool operator==(const RunFailure&) const = default;
};

/// One RunSpec over many seeds.
struct Batch {
    static constexpr int runsWithDetail = 1000;

    SeedPlan seeds;
    int metricCount = 0;
    std::vector<double> values;               ///< A row of metrics for each run.
    std::vector<unsigned char> capped;        ///< For each run.
    std::vector<RunDetail> details;           ///< For the first runs, if they were asked for.
    std::vector<RunFailure> failures;         ///< In order of run.
    std::vector<RunEnding> endings;           ///< For each run, or empty if no run says.
    std::map<double, std::string> categories; ///< The text of each categoryCode() among the values.

    int size() const { return static_cast<int>(capped.size()); }
    double value(int run, int metric) const
    {
        return values[static_cast<std::size_t>(run) * metricCount + metric];
    }
    /// One metric of every run, `missing` included.
    std::vector<double> column(int metric) const;
    int cappedCount() const;
};

using BatchPtr = std::shared_ptr<const Batch>;

} // namespace soundcheck
