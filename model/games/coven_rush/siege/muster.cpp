#include "model/games/coven_rush/siege/muster.h"

#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/population.h"

namespace soundcheck::siege {
namespace {

constexpr int numberBits = 24;
constexpr int troopBits = 3;

/// What all of one species and level have alike.
struct Build {
    Level level = Young;
    double dps = 0;
    Millionths health = 0;
    Millionths blow = 0;
    Millionths value = 0;
};

inline Build buildOf(const Rules& rules, int species, Level level)
{
    const Body body = enemyBody(rules, species, level);
    const Millionths health = toMillionths(body.hp);
    return {level, body.dps, health, toMillionths(body.dps * rules.siege.step),
            toMillionths(fightingValue(fromMillionths(health), body.dps))};
}

struct Recruits {
    Troop troop = Troop::Young;
    int number = 0;
    int count = 1;
    Point position;
    double speed = 0;
    double reach = 0;
};

/// Filled in place, since copying a fresh temporary stalls the processor.
inline void fillPack(Pack& pack, const Context& context, int area, const Build& build,
                     const Recruits& recruits)
{
    pack.id = creatureId(context.forest.area(area), recruits.troop, recruits.number);
    pack.origin = area;
    pack.count = recruits.count;
    pack.level = build.level;
    pack.dps = build.dps;
    pack.reach = recruits.reach;
    pack.health = pack.fullHealth = build.health;
    pack.blow = build.blow;
    pack.value = build.value;
    pack.stallLuck = Draw(context.seed, Purpose::Stall).of(pack.id);
    pack.walk.from = recruits.position;
    pack.walk.stride = recruits.speed * context.rules.siege.step;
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
    const double chance = context.rules.siege.happyChance;
    return chance > 0 &&
           Draw(context.seed, Purpose::Happy).of(context.forest.area(area).key()).chance(chance);
}

bool musterLegend(const Context& context, int area, std::vector<Pack>& packs)
{
    const Rules& rules = context.rules;
    const Area& place = context.forest.area(area);
    if (!place.hasLegend || !rules.siege.areaLegends || legendIsHappy(context, area)) {
        return false;
    }
    fillPack(
        packs.emplace_back(), context, area, buildOf(rules, place.species, Legend),
        {.troop = Troop::Legend,
         .position = place.site,
         .speed = rules.creatures.legendSpeed * rules.combat.marchMult * rules.world.enemySpeed,
         .reach = rules.creatures.legendReach});
    return true;
}

void muster(const Context& context, const State& state, int area, int extraAdults,
            std::vector<Pack>& packs)
{
    const Rules& rules = context.rules;
    const Area& place = context.forest.area(area);
    const std::array builds{buildOf(rules, place.species, Young),
                            buildOf(rules, place.species, Adult)};
    const std::vector<Resident> residents =
        residentsOf(rules, context.forest, context.seed, area, Young);
    const auto add = [&](Level level, const Recruits& recruits) {
        if (recruits.count > 0) {
            fillPack(packs.emplace_back(), context, area, builds[level - Young], recruits);
        }
    };

    for (const Resident& resident : residents) {
        if (isWon(state, area, resident)) {
            continue;
        }
        add(resident.level,
            {.troop = static_cast<Troop>(resident.level),
             .number = resident.number,
             .position = resident.position,
             .speed = marchSpeed(rules, resident.pace),
             .reach = reachOf(rules, allSpecies[place.species].reach, resident.level)});
    }

    std::array<int, 3> grown = grownLeftIn(context, state, area);
    grown[Adult] += extraAdults;
    for (const Level level : {Young, Adult}) {
        add(level, {.troop = level == Young ? Troop::GrownYoung : Troop::GrownAdult,
                    .count = grown[level],
                    .position = place.site,
                    .speed = marchSpeed(rules, 1),
                    .reach = reachOf(rules, Reach::Melee, level)});
    }

    // The skilled bot leaves a legend its kin, so it sleeps until its soundsystem falls.
    if (rules.siege.player.style != PlayerStyle::Bot) {
        musterLegend(context, area, packs);
    }
}

} // namespace soundcheck::siege
