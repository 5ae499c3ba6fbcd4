#include "model/lab/running/time_left.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr double secondsToLearnPace = 1;

} // namespace

void TimeLeft::note(Progress progress, Clock::time_point now)
{
    if (!m_first || progress.total != m_latest.progress.total ||
        progress.done < m_latest.progress.done) {
        m_first = {progress, now};
    }
    m_latest = {progress, now};
}

std::optional<double> TimeLeft::seconds() const
{
    if (!m_first) {
        return std::nullopt;
    }
    const double elapsed = std::chrono::duration<double>(m_latest.time - m_first->time).count();
    const auto [done, total] = m_latest.progress;
    const std::int64_t seen = done - m_first->progress.done;
    if (elapsed < secondsToLearnPace || seen == 0) {
        return std::nullopt;
    }
    return elapsed * static_cast<double>(total - done) / static_cast<double>(seen);
}

std::string TimeLeft::text() const
{
    const std::optional<double> left = seconds();
    return left ? fmt::format("about {} left", roughDuration(*left)) : std::string();
}

std::string roughDuration(double seconds)
{
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    if (seconds < 10) {
        return counted(std::max(1LL, std::llround(seconds)), "second");
    }
    if (seconds < 1.5 * minute) {
        return counted(5 * std::llround(seconds / 5), "second");
    }
    if (seconds < 1.5 * hour) {
        return counted(std::llround(seconds / minute), "minute");
    }
    if (seconds < 10 * hour) {
        return fmt::format("{} hours", std::round(2 * seconds / hour) / 2);
    }
    return counted(std::llround(seconds / hour), "hour");
}

} // namespace soundcheck
