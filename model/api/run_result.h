#pragma once

#include "model/base/geometry.h"

#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace soundcheck {

class EventLog;

/// Stands in memory for something that never happened. Files write a flag or null instead.
constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// Values at start, start + step, and so on, along the axis that its SeriesInfo names.
struct Series {
    double start = 0;
    double step = 1;
    std::vector<float> values;

    double xAt(std::size_t index) const { return start + step * static_cast<double>(index); }
};

/// Where, measured from home, and when something was lost.
struct Fall {
    Point position;
    double minute = 0;
};

/// What a batch keeps for its first seeds only.
struct RunDetail {
    std::vector<Series> series; ///< In the order of ModelDescription::series.
    std::vector<Fall> falls;
    /// Null unless they were asked for. No file holds them, since a run can be played again.
    std::shared_ptr<const EventLog> events;
};

/// How a run ended, unless it reached the cap.
enum class RunEnding : unsigned char { Unstated, Lost, Won, Draw };

/// The number that stands for a category's text among a run's metrics, on any machine.
double categoryCode(std::string_view text);

struct RunResult {
    bool capped = false;         ///< It was cut off by the cap.
    std::vector<double> metrics; ///< In the order of ModelDescription::metrics.
    RunDetail detail;
    RunEnding ending = RunEnding::Unstated;
    std::vector<std::string> categories; ///< The text of each code among its metrics.
};

} // namespace soundcheck
