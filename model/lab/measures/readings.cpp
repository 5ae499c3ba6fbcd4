#include "model/lab/measures/readings.h"

#include <algorithm>

namespace soundcheck {
namespace {

template <typename Visit>
void forEachMatch(const EventLog& log, const RunSpan& span, const EventPattern& pattern,
                  const Visit& visit)
{
    for (std::size_t event = span.firstEvent; event < std::min(span.endOfEvents, log.size());
         ++event) {
        if (pattern.matches(log, event)) {
            visit(event);
        }
    }
}

} // namespace

double countOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern)
{
    double count = 0;
    forEachMatch(log, span, pattern, [&](std::size_t) { ++count; });
    return count;
}

double totalOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern,
               const std::string& field)
{
    double total = 0;
    forEachMatch(log, span, pattern, [&](std::size_t event) {
        const EventLog::Value value = log.field(event, field);
        total += std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
    });
    return total;
}

double firstTimeOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern)
{
    double minute = neverCame;
    forEachMatch(log, span, pattern,
                 [&](std::size_t event) { minute = std::min(minute, log.time(event) / 60); });
    return minute;
}

double lastTimeOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern)
{
    double minute = missing;
    forEachMatch(log, span, pattern, [&](std::size_t event) { minute = log.time(event) / 60; });
    return minute;
}

double lullsOf(const EventLog& log, const RunSpan& span, const EventPattern& pattern)
{
    constexpr double meanGapsInLull = 3;
    std::vector<double> times{0};
    forEachMatch(log, {}, pattern, [&](std::size_t event) { times.push_back(log.time(event)); });
    times.push_back(log.end);
    // Events of one moment are one thing happening.
    times.erase(std::ranges::unique(times).begin(), times.end());

    const double to = std::min(span.to, log.end);
    const double shortestLull = meanGapsInLull * log.end / static_cast<double>(times.size() - 1);
    double quiet = 0;
    for (std::size_t index = 1; index < times.size(); ++index) {
        if (times[index] - times[index - 1] > shortestLull) {
            quiet +=
                std::max(0.0, std::min(times[index], to) - std::max(times[index - 1], span.from));
        }
    }
    return to > span.from ? 100 * quiet / (to - span.from) : missing;
}

double sampleAt(const Series& series, double x)
{
    constexpr double slack = 1e-6;
    const double place = std::floor((x - series.start) / series.step + slack);
    return place >= 0 && place < static_cast<double>(series.values.size())
               ? series.values[static_cast<std::size_t>(place)]
               : missing;
}

std::vector<double> samplesIn(const Series& series, SeriesAxis axis, const RunSpan& span)
{
    std::vector<double> samples;
    if (span.isWhole()) {
        samples.assign(series.values.begin(), series.values.end());
    } else if (axis == SeriesAxis::Wave) {
        samples.push_back(span.wave ? sampleAt(series, *span.wave) : missing);
    } else {
        const double first = std::ceil((span.from / 60 - series.start) / series.step - 1e-6);
        for (auto index = static_cast<std::size_t>(std::max(0.0, first));
             index < series.values.size() && series.xAt(index) * 60 < span.to - 1e-6; ++index) {
            samples.push_back(series.values[index]);
        }
        if (samples.empty()) {
            samples.push_back(sampleAt(series, span.from / 60));
        }
    }
    std::erase_if(samples, [](double sample) { return std::isnan(sample); });
    return samples;
}

} // namespace soundcheck
