#include "model/api/replay.h"

#include "model/base/lists.h"
#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {

std::vector<EventKind> Replay::eventKinds() const
{
    std::vector<EventKind> kinds;
    for (const Event& event : events()) {
        addOnce(kinds, event.kind);
    }
    std::ranges::stable_sort(kinds, {}, &EventKind::role);
    return kinds;
}

std::vector<std::string> Replay::account() const
{
    constexpr std::size_t lossesTold = 4;
    std::vector<std::string> losses;
    std::vector<std::string> lines;
    for (const Event& event : events()) {
        if (event.kind.role == EventRole::Loss || event.kind.role == EventRole::End) {
            (event.kind.role == EventRole::End ? lines : losses)
                .push_back(fmt::format("{} (at {}).", event.text, clockTime(event.time)));
        }
    }
    lines.insert(lines.end(), losses.end() - std::min(losses.size(), lossesTold), losses.end());
    return lines;
}

double Replay::thickOfRun() const
{
    constexpr double shareOfRun = 0.6;
    return static_cast<double>(indexAt(duration() * shareOfRun)) * frameTime();
}

} // namespace soundcheck
