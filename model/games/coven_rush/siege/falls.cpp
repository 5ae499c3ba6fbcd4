#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/siege/bot_habits.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/siege/narration.h"
#include "model/games/coven_rush/siege/systems.h"

#include <boost/container/small_vector.hpp>
#include <utility>

namespace soundcheck::siege {
namespace {

template <typename Item>
using Few = boost::container::small_vector<Item, 16>;

/// The packs that one fall sends to one soundsystem.
struct Reinforcement {
    Column column;
    std::size_t firstPack = 0; ///< Their place among its besiegers.
};

std::size_t nearestOf(const Few<Point>& places, Point position)
{
    std::size_t nearest = 0;
    double least = distanceSquared(places.front(), position);
    for (std::size_t index = 1; index < places.size(); ++index) {
        const double squared = distanceSquared(places[index], position);
        nearest = squared < least ? index : nearest;
        least = std::min(least, squared);
    }
    return nearest;
}

int howManyMarchOn(const Context& context, const Pack& pack, int fallenArea)
{
    const double chance = context.rules.siege.marchOn;
    if (pack.level == Legend) {
        return context.rules.siege.player.style == PlayerStyle::Bot ? pack.count : 0;
    }
    if (chance >= 1) {
        return pack.count;
    }
    const Draw draws =
        Draw(context.seed, Purpose::MarchOn).of(pack.id).of(context.forest.area(fallenArea).key());
    int count = 0;
    for (int member = 0; member < pack.count; ++member) {
        count += draws.of(member).chance(chance) ? 1 : 0;
    }
    return count;
}

/// Against the skilled bot, a fall wakes the area's legend, which bombards from afar ever after.
void angerLegend(const Context& context, Soundsystem& fallen)
{
    if (context.rules.siege.player.style != PlayerStyle::Bot) {
        return;
    }
    if (std::optional<Pack> legend = hostileLegendOf(context, fallen.area)) {
        legend->reach = habits::legendRange;
        fallen.besiegers.push_back(*legend);
    }
}

void marchOn(const Context& context, State& state, Soundsystem& fallen)
{
    // These two are in the order of those standing.
    Few<Point> places;
    Few<int> groupFor(state.standing.size(), -1);
    for (const int index : state.standing) {
        places.push_back(state.soundsystems[index].position);
    }

    Few<Reinforcement> groups;
    for (Pack& pack : fallen.besiegers) {
        pack.count = howManyMarchOn(context, pack, fallen.area);
        if (pack.count == 0) {
            continue;
        }
        const std::size_t nearest = nearestOf(places, pack.positionAt(state.now));
        const int index = state.standing[nearest];
        Soundsystem& target = state.soundsystems[index];
        if (groupFor[nearest] < 0) {
            groupFor[nearest] = static_cast<int>(groups.size());
            groups.push_back(
                {{.target = index, .joins = target.siegeValue}, target.besiegers.size()});
            target.settle(state.now);
            // Most go where the first does. Room for all at each target would be mostly wasted.
            if (groups.size() == 1) {
                target.besiegers.reserve(target.besiegers.size() + fallen.besiegers.size());
            }
        }
        Column& column = groups[groupFor[nearest]].column;
        column.count += pack.count;
        column.value += pack.value * pack.count;
        target.besiegers.push_back(pack);
    }
    for (const auto& [column, firstPack] : groups) {
        Soundsystem& target = state.soundsystems[column.target];
        target.admit(firstPack, state.now, context);
        target.forecast();
        tellMarch(context, state, fallen, column);
    }
    fallen.besiegers = std::vector<Pack>();
    fallen.siegeValue = 0;
}

} // namespace

void resolveFalls(const Context& context, State& state)
{
    const auto hasFallen = [&](int index) {
        return state.soundsystems[index].hasFallenBy(state.now);
    };
    Few<int> fallen;
    std::ranges::copy_if(state.standing, std::back_inserter(fallen), hasFallen);
    if (fallen.empty()) {
        return;
    }
    // All of this step's falls come first, so that nobody sets out for one of them.
    std::erase_if(state.standing, hasFallen);
    for (const int index : fallen) {
        Soundsystem& soundsystem = state.soundsystems[index];
        soundsystem.settle(state.now);
        state.player.value -= std::exchange(soundsystem.garrison, 0);
        state.order.noteFall(context.forest, soundsystem.area);
        if (context.rules.siege.lossPenalty) {
            soundsystem.penalty = state.clock.bringForward(context.rules.waves, state.now);
        }
        tellFall(context, state, soundsystem);
        // After the last fall they stay where they are, to be seen in the last frame.
        if (!state.standing.empty()) {
            angerLegend(context, soundsystem);
            marchOn(context, state, soundsystem);
        }
    }
    state.peakSiege = std::max(state.peakSiege, state.tally().biggestSiege);
}

} // namespace soundcheck::siege
