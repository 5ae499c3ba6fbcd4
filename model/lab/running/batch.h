#pragma once

#include "model/api/run_result.h"
#include "model/api/run_spec.h"

#include <algorithm>
#include <memory>
#include <optional>

namespace soundcheck {

/// `count` standard seeds in a row, or one seed alone, or the first `count` of a list.
struct SeedPlan {
    int count = 200;
    std::optional<Seed> only;
    int first = 0; ///< How many standard seeds are passed over, to reach ones not yet seen.
    std::vector<Seed> listed;

    int size() const
    {
        return only ? 1 : listed.empty() ? count : std::min(count, static_cast<int>(listed.size()));
    }
    Seed at(int run) const
    {
        return listed.empty() ? only.value_or(nthSeed(first + run)) : listed[run];
    }
    /// Whether the designer named them, so that there are no more to add.
    bool areNamed() const { return only || !listed.empty(); }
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
    std::vector<std::string> formulas;        ///< Those of its last metrics, if it was played here.

    int size() const { return static_cast<int>(capped.size()); }
    double value(int run, int metric) const
    {
        return values[static_cast<std::size_t>(run) * metricCount + metric];
    }
    /// One metric of every run, `missing` included.
    std::vector<double> column(int metric) const;
    /// One run as its model gave it, with its detail if that was kept.
    RunResult result(int run) const;
    int cappedCount() const;
};

using BatchPtr = std::shared_ptr<const Batch>;

} // namespace soundcheck
