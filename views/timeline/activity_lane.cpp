#include "views/timeline/activity_lane.h"

#include "model/base/text.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <map>

namespace soundcheck {

QColor pursuitColour(int pursuit)
{
    // Mid tones, which stand out from both themes' cards.
    constexpr std::array<QRgb, 12> colours{0x8a8f9c, 0xe86fae, 0x4a9fe0, 0x45b07c,
                                           0xe0a430, 0x9273e0, 0xdd5a4c, 0x3cc2c2,
                                           0xa7b83c, 0xa9744a, 0x5564b8, 0xd2a9a0};
    return colours.at(pursuit % colours.size());
}

const Stint* stintAt(const Timesheet& timesheet, double seconds)
{
    const auto found = std::ranges::upper_bound(timesheet.stints, seconds, {}, &Stint::to);
    return found != timesheet.stints.end() && found->from <= seconds ? &*found : nullptr;
}

std::vector<int> mainPursuits(const Timesheet& timesheet, double duration, int slices)
{
    std::vector<int> main(slices, -1);
    std::vector<double> seconds(timesheet.pursuits.size());
    for (int slice = 0; slice < slices; ++slice) {
        const double from = duration * slice / slices;
        const double to = duration * (slice + 1) / slices;
        std::ranges::fill(seconds, 0);
        auto stint = std::ranges::upper_bound(timesheet.stints, from, {}, &Stint::to);
        for (; stint != timesheet.stints.end() && stint->from < to; ++stint) {
            seconds.at(stint->pursuit) += std::min(stint->to, to) - std::max(stint->from, from);
        }
        const auto most = std::ranges::max_element(seconds);
        if (most != seconds.end() && *most > 0) {
            main[slice] = static_cast<int>(most - seconds.begin());
        }
    }
    return main;
}

std::vector<KeyEntry> pursuitKey(const std::vector<Timesheet>& timesheets)
{
    std::map<int, std::string> pursued;
    for (const Timesheet& timesheet : timesheets) {
        for (const Stint& stint : timesheet.stints) {
            pursued.try_emplace(stint.pursuit, timesheet.pursuits.at(stint.pursuit));
        }
    }
    std::vector<KeyEntry> key;
    for (const auto& [pursuit, name] : pursued) {
        const auto paint = [colour = pursuitColour(pursuit)](
                               QPainter& painter, const QRectF& swatch, const Theme& /*theme*/) {
            painter.fillRect(swatch.adjusted(0, 6, 0, -6), colour);
        };
        key.push_back({QString::fromStdString(lowerCase(name)), 10, paint});
    }
    return key;
}

} // namespace soundcheck
