#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/siege/bot_habits.h"
#include "model/games/coven_rush/siege/marchers.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"

#include <boost/container/small_vector.hpp>
#include <utility>

namespace soundcheck::siege {
namespace {

template <typename Item>
using Few = boost::container::small_vector<Item, 16>;

int drawMarchers(const Context& context, const Pack& pack, int fallenArea)
{
    const Draw draws =
        Draw(context.seed, Purpose::MarchOn).of(pack.id).of(context.forest.area(fallenArea).key());
    int count = 0;
    for (int member = 0; member < pack.count; ++member) {
        count += draws.of(member).chance(context.rules.siege.marchOn) ? 1 : 0;
    }
    return count;
}

/// Against the skilled bot, a fall wakes the area's legend, which bombards from afar ever after.
void angerLegend(const Context& context, State& state, Soundsystem& fallen)
{
    if (context.rules.siege.player.style == PlayerStyle::Bot &&
        musterLegend(context, fallen.area, state.packs)) {
        state.packs.back().reach = habits::legendRange;
        fallen.besiegers.push_back(static_cast<int>(state.packs.size()) - 1);
    }
}

/// A legend marches on only against the skilled bot.
void dropStayers(const Context& context, State& state, Soundsystem& fallen)
{
    const SiegeRules& rules = context.rules.siege;
    if (rules.marchOn < 1) {
        for (Pack& pack : state.packsAt(fallen)) {
            pack.count =
                pack.level == Legend ? pack.count : drawMarchers(context, pack, fallen.area);
        }
    }
    const Level highest = rules.player.style == PlayerStyle::Bot ? Legend : Adult;
    std::erase_if(fallen.besiegers, [&](int index) {
        return state.packs[index].level > highest || state.packs[index].count == 0;
    });
}

/// The packs that one fall sends to one soundsystem.
struct Reinforcement {
    int target = 0;
    std::size_t firstPack = 0; ///< Their place among its besiegers.
};

void reinforce(State& state, int index, std::span<const int> packs, Few<Reinforcement>& groups)
{
    Soundsystem& target = state.soundsystems[index];
    if (std::ranges::count(groups, index, &Reinforcement::target) == 0) {
        groups.push_back({index, target.besiegers.size()});
        state.settle(target);
    }
    target.besiegers.insert(target.besiegers.end(), packs.begin(), packs.end());
}

/// Adds each of its besiegers to those of the soundsystem that they set out for.
Few<Reinforcement> sendOn(const Context& context, State& state, const Soundsystem& fallen)
{
    Few<Reinforcement> groups;
    for (std::span<const int> left = fallen.besiegers; !left.empty();) {
        const std::span<const int> packs = left.first(std::min(left.size(), mostMarchers));
        left = left.subspan(packs.size());
        const Choices choices = setOutForNearest(context, state, packs);
        // Most go where the one before did, so they are added a stretch at a time.
        for (std::size_t first = 0, end = 0; first < packs.size(); first = end) {
            while (end < packs.size() && choices[end] == choices[first]) {
                ++end;
            }
            reinforce(state, choices[first], packs.subspan(first, end - first), groups);
        }
    }
    return groups;
}

Column columnOf(const State& state, const Reinforcement& group, Millionths joins)
{
    const Soundsystem& target = state.soundsystems[group.target];
    Column column{.target = group.target, .value = target.siegeValue - joins, .joins = joins};
    for (const Pack& pack : state.packsAt(target) | std::views::drop(group.firstPack)) {
        column.count += pack.count;
    }
    return column;
}

void marchOn(const Context& context, State& state, Soundsystem& fallen)
{
    dropStayers(context, state, fallen);
    for (const Reinforcement& group : sendOn(context, state, fallen)) {
        Soundsystem& target = state.soundsystems[group.target];
        const Millionths joins = target.siegeValue;
        state.forecast(target);
        state.peakSiege = std::max(state.peakSiege, target.siegeValue);
        if (context.events != nullptr) {
            tellMarch(context, state, fallen, columnOf(state, group, joins));
        }
    }
    fallen.besiegers = std::vector<int>();
    fallen.siegeValue = 0;
}

} // namespace

void resolveFalls(const Context& context, State& state)
{
    // All of this step's falls come first, so that nobody sets out for one of them.
    Few<int> fallen;
    std::size_t standing = 0;
    for (const int index : state.standing) {
        if (state.soundsystems[index].hasFallenBy(state.now)) {
            fallen.push_back(index);
        } else {
            state.standing[standing++] = index;
        }
    }
    state.standing.resize(standing);
    for (const int index : fallen) {
        Soundsystem& soundsystem = state.soundsystems[index];
        state.settle(soundsystem);
        state.player.value -= std::exchange(soundsystem.garrison, 0);
        state.order.noteFall(context.forest, soundsystem.area);
        if (context.rules.siege.lossPenalty) {
            soundsystem.penalty = state.clock.bringForward(context.rules.waves, state.now);
        }
        tellFall(context, state, soundsystem);
        // After the last fall they stay where they are, to be seen in the last frame.
        if (!state.standing.empty()) {
            angerLegend(context, state, soundsystem);
            marchOn(context, state, soundsystem);
        }
    }
}

} // namespace soundcheck::siege
