#include "model/files/workspace/migrations.h"

#include "model/files/workspace/workspace_container.h"

#include <fmt/format.h>

#include <array>

namespace soundcheck::archive {

std::string startingText(const ReleasedArena& arena)
{
    constexpr std::array levels{"baby", "young", "adult", "legend"};
    std::string text = fmt::format("arena {} {} {} {} {} {} {} {} {} {} {}", arena.enraged,
                                   arena.layout, arena.distance, arena.areaRadius, arena.timeCap,
                                   arena.movement, arena.pace, arena.invites, arena.endlessHits,
                                   arena.firstMoveOnly, fmt::join(arena.buffs, ","));
    for (const auto* side : {&arena.party, &arena.enemies}) {
        text += "\nside";
        for (const auto& [species, level, count] : *side) {
            if (level < 0 || level >= std::ssize(levels)) {
                refuseDamagedWorkspace("an arena has a level of no known kind");
            }
            text += fmt::format(" {} {} {}", count, levels[level], species);
        }
    }
    return text;
}

} // namespace soundcheck::archive
