#include "model/games/coven_rush/siege/marchers.h"

#include "model/base/wide.h"

namespace soundcheck::siege {
namespace {

constexpr std::size_t lanes = 4;

/// This is the siege model's innermost loop, so its numbers are arrays for vector instructions.
struct Marchers {
    using Numbers = std::array<double, mostMarchers + lanes>;

    std::array<Pack*, mostMarchers> pack;
    Numbers x;
    Numbers z;
    Numbers away;    ///< From the nearest soundsystem.
    Numbers nearest; ///< A place in State::soundsystems.

    Point at(std::size_t marcher) const { return {x[marcher], z[marcher]}; }
};

SOUNDCHECK_WIDE void findNearest(Marchers& marchers, std::size_t wanted, const State& state)
{
    // Whole vectors leave a loop no odd ones to finish.
    const std::size_t count = (wanted + lanes - 1) / lanes * lanes;
    Marchers::Numbers least;
    const int oldest = state.standing.front();
    const Point first = state.soundsystems[oldest].position;
    for (std::size_t one = 0; one < count; ++one) {
        least[one] = distanceSquared(first, marchers.at(one));
        marchers.nearest[one] = oldest;
    }
    for (const int index : std::span(state.standing).subspan(1)) {
        const Point position = state.soundsystems[index].position;
        const double number = index;
        for (std::size_t one = 0; one < count; ++one) {
            const double squared = distanceSquared(position, marchers.at(one));
            const double before = least[one];
            const double chosen = marchers.nearest[one];
            // The numbers rise, so the greater of these is the right one.
            marchers.nearest[one] = std::max(chosen, squared < before ? number : 0);
            least[one] = std::min(before, squared);
        }
    }
    for (std::size_t one = 0; one < count; ++one) {
        marchers.away[one] = std::sqrt(least[one]);
    }
}

} // namespace

Choices setOutForNearest(const Context& context, State& state, std::span<const int> packs)
{
    const Step now = state.now;
    Pack* const all = state.packs.data();
    const Soundsystem* const soundsystems = state.soundsystems.data();
    Marchers marchers;
    for (std::size_t one = 0; one < packs.size(); ++one) {
        marchers.pack[one] = &all[packs[one]];
        const Point from = marchers.pack[one]->positionAt(now);
        marchers.x[one] = from.x;
        marchers.z[one] = from.z;
    }
    std::fill_n(&marchers.x[packs.size()], lanes, 0);
    std::fill_n(&marchers.z[packs.size()], lanes, 0);
    findNearest(marchers, packs.size(), state);
    Choices choices{};
    // In two passes, so that the processor can work on several packs at once.
    for (std::size_t one = 0; one < packs.size(); ++one) {
        Pack& pack = *marchers.pack[one];
        choices[one] = static_cast<int>(marchers.nearest[one]);
        const Soundsystem& target = soundsystems[choices[one]];
        pack.walk = planWalk(marchers.at(one), target.position, marchers.away[one],
                             pack.reach + target.radius, pack.walk.stride);
    }
    const double chance = context.rules.simulation.stallChance;
    for (std::size_t one = 0; one < packs.size(); ++one) {
        marchers.pack[one]->setOut(now, soundsystems[choices[one]].areaKey, chance);
    }
    return choices;
}

} // namespace soundcheck::siege
