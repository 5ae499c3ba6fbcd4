#pragma once

#include <array>
#include <string_view>

namespace soundcheck::states {

/// How a run stands, as it is traced every ten seconds.
struct TracePoint {
    int standing = 0;
    int peak = 0;
    double enraged = 0; ///< F, like the next three.
    double defence = 0;
    double enragedAtHome = 0;
    double ableDefenceAtHome = 0;
    double homeHealthShare = 1;
};

constexpr double traceSeconds = 10;

/// A candidate for the point of no return. It fires at the first trace point where it holds.
struct Signal {
    std::string_view metric; ///< The id of the metric that gives its minute.
    std::string_view name;
    std::string_view condition;
    bool (*holds)(const TracePoint&);
};

constexpr int signalCount = 8;
/// The signal that the timeline marks as the point of no return.
constexpr int quarterSignal = 1;

const std::array<Signal, signalCount>& allSignals();

} // namespace soundcheck::states
