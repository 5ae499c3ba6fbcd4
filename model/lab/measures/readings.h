#pragma once

#include "model/lab/measures/event_pattern.h"

#include <cmath>

// What a formula's functions read off one run. Each gives `missing` where the run cannot say.
namespace soundcheck {

/// The part of a run that a formula sees: by default, all of it.
struct RunSpan {
    double from = 0; ///< Seconds.
    double to = HUGE_VAL;
    std::optional<int> wave;
    std::size_t firstEvent = 0;
    std::size_t endOfEvents = std::numeric_limits<std::size_t>::max();

    bool isWhole() const { return std::isinf(to); }
};

/// The time of something that never happened, while a formula is worked out.
constexpr double neverCame = HUGE_VAL;

double countOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern);
double totalOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern,
               const std::string& field);
/// These two are in minutes.
double firstTimeOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern);
double lastTimeOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern);
/// The percentage of the span that lies in lulls: gaps between such events that are over three
/// times as long as the run's mean gap.
double lullsOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern);

/// The last sample by then, or missing if the series has ended.
double sampleAt(const Series& series, double x);
/// Those that are not missing. A span too short to have one gets the sample before it.
std::vector<double> samplesIn(const Series& series, SeriesAxis axis, const RunSpan& span);

} // namespace soundcheck
