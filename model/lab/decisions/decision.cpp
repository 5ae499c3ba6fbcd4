#include "model/lab/decisions/decision.h"

#include "model/knobs/preset.h"

#include <array>
#include <fmt/format.h>

namespace soundcheck {

std::string_view nameOf(Standing standing)
{
    constexpr std::array names{"open", "shortlisted", "rejected", "chosen"};
    return names.at(static_cast<std::size_t>(standing));
}

Decision decisionOn(const Decisions& decisions, const Preset& preset)
{
    const auto found = decisions.find(preset.id);
    return found == decisions.end() ? Decision() : found->second;
}

std::string standingText(const Decision& decision, const Preset& preset)
{
    if (decision.date.empty()) {
        return std::string(nameOf(decision.standing));
    }
    return fmt::format("{} on {}{}", nameOf(decision.standing), decision.date,
                       decision.knobs == preset.knobs ? "" : ", and edited since");
}

} // namespace soundcheck
