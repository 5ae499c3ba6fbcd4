#pragma once

#include "model/games/coven_rush/siege/state.h"

#include <span>

namespace soundcheck::siege {

constexpr std::size_t mostMarchers = 64;
/// Places in State::soundsystems.
using Choices = std::array<int, mostMarchers>;

/// Starts up to mostMarchers packs on their walks from where they stand, each to the nearest
/// soundsystem that stands, or the oldest of those that are equally near. Returns which each chose.
Choices setOutForNearest(const Context& context, State& state, std::span<const int> packs);

} // namespace soundcheck::siege
