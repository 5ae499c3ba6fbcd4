#include "model/games/coven_rush/siege/muster.h"

#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/population.h"

namespace soundcheck::siege {
namespace {

constexpr int numberBits = 24;
constexpr int troopBits = 3;

struct Recruits {
    Troop troop = Troop::Young;
    int number = 0;
    int count = 1;
    Level level = Young;
    Point position;
    double speed = 0;
    double reach = 0;
};

/// Filled in place, since copying a fresh temporary stalls the processor.
void fillPack(Pack& pack, const Context& context, int area, const Recruits& recruits)
{
    const Area& origin = context.forest.area(area);
    const Body body = enemyBody(context.rules, origin.species, recruits.level);
    const double step = context.rules.siege.step;
    pack.id = creatureId(origin, recruits.troop, recruits.number);
    pack.origin = area;
    pack.count = recruits.count;
    pack.level = recruits.level;
    pack.dps = body.dps;
    pack.reach = recruits.reach;
    pack.health = pack.fullHealth = toMillionths(body.hp);
    pack.blow = toMillionths(body.dps * step);
    pack.value = toMillionths(fightingValue(fromMillionths(pack.health), body.dps));
    pack.walk.from = recruits.position;
    pack.walk.stride = recruits.speed * step;
}

} // namespace

std::int64_t creatureId(const Area& area, Troop troop, int number)
{
    const std::uint64_t group = (area.key() << troopBits) + static_cast<std::uint64_t>(troop);
    return static_cast<std::int64_t>(group << numberBits) + number;
}

Birth birthOf(const Forest& forest, std::int64_t id)
{
    constexpr std::array levelOfTroop{Baby, Young, Adult, Baby, Young, Adult, Legend, Legend};
    const auto group = static_cast<std::uint64_t>(id) >> numberBits;
    const auto area = std::ranges::find(forest.areas(), group >> troopBits, &Area::key);
    if (area == forest.areas().end()) {
        return {};
    }
    return {static_cast<int>(area - forest.areas().begin()),
            levelOfTroop[group % levelOfTroop.size()]};
}

std::array<int, 3> grownIn(const Context& context, const State& state, int area)
{
    const Area& place = context.forest.area(area);
    return grownCounts(state.growthByWave, countScale(context.rules, place.species), context.seed,
                       place);
}

std::array<int, 3> grownLeftIn(const Context& context, const State& state, int area)
{
    std::array<int, 3> grown = grownIn(context, state, area);
    const std::array<int, 3> won = state.recruiter.wonFrom(area);
    for (const Level level : {Young, Adult}) {
        if (won[level] > 0) {
            const int residents = startingCount(context.rules, context.forest.area(area), level);
            grown[level] -= std::max(0, won[level] - residents);
        }
    }
    return grown;
}

bool isWon(const State& state, int area, const Resident& resident)
{
    return resident.number < state.recruiter.wonFrom(area)[resident.level];
}

bool legendIsHappy(const Context& context, int area)
{
    return Draw(context.seed, Purpose::Happy)
        .of(context.forest.area(area).key())
        .chance(context.rules.siege.happyChance);
}

std::optional<Pack> hostileLegendOf(const Context& context, int area)
{
    const Rules& rules = context.rules;
    const Area& place = context.forest.area(area);
    if (!place.hasLegend || !rules.siege.areaLegends || legendIsHappy(context, area)) {
        return std::nullopt;
    }
    Pack legend;
    fillPack(
        legend, context, area,
        {.troop = Troop::Legend,
         .level = Legend,
         .position = place.site,
         .speed = rules.creatures.legendSpeed * rules.combat.marchMult * rules.world.enemySpeed,
         .reach = rules.creatures.legendReach});
    return legend;
}

std::vector<Pack> muster(const Context& context, const State& state, int area, int extraAdults)
{
    const Rules& rules = context.rules;
    const Area& place = context.forest.area(area);
    const std::vector<Resident> residents =
        residentsOf(rules, context.forest, context.seed, area, Young);
    constexpr std::size_t otherPacks = 3; // The grown young, the grown adults and a legend.
    std::vector<Pack> packs;
    packs.reserve(residents.size() + otherPacks);
    const auto add = [&](const Recruits& recruits) {
        if (recruits.count > 0) {
            fillPack(packs.emplace_back(), context, area, recruits);
        }
    };

    for (const Resident& resident : residents) {
        if (isWon(state, area, resident)) {
            continue;
        }
        add({.troop = static_cast<Troop>(resident.level),
             .number = resident.number,
             .level = resident.level,
             .position = resident.position,
             .speed = marchSpeed(rules, resident.pace),
             .reach = reachOf(rules, allSpecies[place.species].reach, resident.level)});
    }

    std::array<int, 3> grown = grownLeftIn(context, state, area);
    grown[Adult] += extraAdults;
    for (const Level level : {Young, Adult}) {
        add({.troop = level == Young ? Troop::GrownYoung : Troop::GrownAdult,
             .count = grown[level],
             .level = level,
             .position = place.site,
             .speed = marchSpeed(rules, 1),
             .reach = reachOf(rules, Reach::Melee, level)});
    }

    // The skilled bot leaves a legend its kin, so it sleeps until its soundsystem falls.
    const auto legend = hostileLegendOf(context, area);
    if (legend && rules.siege.player.style != PlayerStyle::Bot) {
        packs.push_back(*legend);
    }
    return packs;
}

} // namespace soundcheck::siege
