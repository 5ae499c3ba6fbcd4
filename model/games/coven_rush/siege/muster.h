#pragma once

#include "model/games/coven_rush/siege/state.h"
#include "model/games/coven_rush/world/population.h"

namespace soundcheck::siege {

/// The kinds of creature that an area can hold. The first three are its residents, by level.
enum class Troop { Baby, Young, Adult, GrownBaby, GrownYoung, GrownAdult, Legend, HappyLegend };

/// A creature's id, which is also its subject in random draws. It depends only on where the
/// creature comes from, so it is the same under every preset.
std::int64_t creatureId(const Area& area, Troop troop, int number = 0);

struct Birth {
    int area = noArea;
    Level level = Young;
};

/// Reads an id back.
Birth birthOf(const Forest& forest, std::int64_t id);

/// Creatures by level that an area has gained over the waves so far.
std::array<int, 3> grownIn(const Context& context, const State& state, int area);

/// She wins an area's residents before those that it has grown. This is the grown fighters that
/// are left,
std::array<int, 3> grownLeftIn(const Context& context, const State& state, int area);
/// and this is whether a resident has gone.
bool isWon(const State& state, int area, const Resident& resident);

bool legendIsHappy(const Context& context, int area);

/// Adds an area's legend, if it has one that would take the besiegers' side. Returns whether it
/// has.
bool musterLegend(const Context& context, int area, std::vector<Pack>& packs);

/// Adds the packs that besiege an area's soundsystem when it wakes, each standing at its start.
void muster(const Context& context, const State& state, int area, int extraAdults,
            std::vector<Pack>& packs);

} // namespace soundcheck::siege
