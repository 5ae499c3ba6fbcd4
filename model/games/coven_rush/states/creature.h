#pragma once

#include "model/games/coven_rush/world/march.h"

#include <algorithm>
#include <vector>

namespace soundcheck::states {

/// Which creature this is, for the whole run.
struct Birth {
    int area = 0;
    int wave = 0;   ///< 0 for one that was there at the start.
    int number = 0; ///< Among those of its area and wave; at the start, of its level too.
    Level level = Baby;

    /// Lower is older: starting creatures by area, then grown ones by wave.
    std::int64_t id() const { return tagged(area); }
    /// As id(), with another number for the area, such as its key for draws.
    std::int64_t tagged(std::int64_t place) const
    {
        const std::int64_t rank = wave == 0 ? level : 0;
        return ((((std::int64_t{wave} << areaBits) + place) << levelBits) + rank) * numbers +
               number;
    }
    static int areaOf(std::int64_t id)
    {
        return static_cast<int>((id / numbers >> levelBits) % (1 << areaBits));
    }

private:
    static constexpr int areaBits = 20;
    static constexpr int levelBits = 2;
    static constexpr std::int64_t numbers = 1 << 22;
};

inline std::int64_t legendId(int area)
{
    return Birth{.area = area, .level = Legend}.id();
}

/// What has become of a creature that is no longer wild.
enum class Lot : unsigned char { Happy, Leashed, Enraged, Dazed, Gone };
enum class Doing : unsigned char { Marching, Striking, Stalled };

/// A creature's place in RunState::creatures.
using Handle = int;

struct Creature {
    std::int64_t id = 0;
    Birth birth;
    int species = 0;
    Level level = Baby; ///< Berries raise it above its birth's.
    Lot lot = Lot::Gone;
    Doing doing = Doing::Marching;
    Millionths health = 0;
    Millionths fullHealth = 0;
    Millionths damage = 0; ///< A step.
    Millionths value = 0;  ///< F, from its present health.
    double dps = 0;

    // While it is enraged.
    int target = 0; ///< A soundsystem.
    int leg = 0;    ///< Counts its walks, so that notes about an earlier one can be told apart.
    double pace = 1;
    Walk walk;
    Step setOut = 0;    ///< Put back by each step that a fight holds it.
    Step foughtAt = -1; ///< The last step in which it was in a fight.

    Step walked(Step now) const { return std::max<Step>(0, now - setOut); }
    Point position(Step now) const { return walk.after(walked(now)); }
    double healthShare() const
    {
        return static_cast<double>(health) / static_cast<double>(fullHealth);
    }
};

/// Creatures on her side that fight as one.
struct Band {
    std::vector<Handle> members; ///< Oldest first.
    Millionths value = 0;
};

inline void sortOldestFirst(std::vector<Handle>& handles, const std::vector<Creature>& creatures)
{
    std::ranges::sort(handles, {}, [&](Handle handle) { return creatures[handle].id; });
}

} // namespace soundcheck::states
