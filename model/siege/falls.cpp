#include "model/siege/narration.h"
#include "model/siege/systems.h"

namespace soundcheck::siege {
namespace {

int nearestStanding(const State& state, Point position)
{
    return *std::ranges::min_element(state.standing, {}, [&](int index) {
        return distanceSquared(state.soundsystems[index].position, position);
    });
}

int howManyMarchOn(const Context& context, const Pack& pack, int fallenArea)
{
    const double chance = context.rules.siege.marchOn;
    if (pack.level == Legend) {
        return 0;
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

void marchOn(const Context& context, State& state, Soundsystem& fallen)
{
    std::vector<Column> columns;
    for (Pack& pack : fallen.besiegers) {
        pack.count = howManyMarchOn(context, pack, fallen.area);
        if (pack.count == 0) {
            continue;
        }
        const int index = nearestStanding(state, pack.positionAt(state.now));
        Soundsystem& target = state.soundsystems[index];
        auto column = std::ranges::find(columns, index, &Column::target);
        if (column == columns.end()) {
            target.settle(state.now);
            target.besiegers.reserve(target.besiegers.size() + fallen.besiegers.size());
            column = columns.insert(column, {.target = index, .joins = target.siegeValue});
        }
        column->count += pack.count;
        column->value += pack.value * pack.count;
        target.admit(pack, state.now, context.rules, context.seed, context.forest);
    }
    for (const Column& column : columns) {
        state.soundsystems[column.target].forecast();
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
    std::vector<int> fallen;
    std::ranges::copy_if(state.standing, std::back_inserter(fallen), hasFallen);
    if (fallen.empty()) {
        return;
    }
    // All of this step's falls come first, so that nobody sets out for one of them.
    std::erase_if(state.standing, hasFallen);
    for (const int index : fallen) {
        Soundsystem& soundsystem = state.soundsystems[index];
        soundsystem.settle(state.now);
        state.order.noteFall(context.forest, soundsystem.area);
        if (context.rules.siege.lossPenalty) {
            soundsystem.penalty = state.clock.bringForward(context.rules.waves, state.now);
        }
        tellFall(context, state, soundsystem);
        // After the last fall they stay where they are, to be seen in the last frame.
        if (!state.standing.empty()) {
            marchOn(context, state, soundsystem);
        }
    }
    state.peakSiege = std::max(state.peakSiege, state.tally().biggestSiege);
}

} // namespace soundcheck::siege
