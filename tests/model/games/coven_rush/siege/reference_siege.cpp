#include "tests/model/games/coven_rush/siege/reference_siege.h"

#include "model/games/coven_rush/rules/purpose.h"
#include "model/games/coven_rush/siege/muster.h"
#include "model/games/coven_rush/world/population.h"

#include <algorithm>
#include <map>

namespace soundcheck {
namespace {

using siege::creatureId;
using siege::Troop;

Millionths valueOf(const ReferenceSiege::Fighter& fighter)
{
    return toMillionths(std::sqrt(fromMillionths(fighter.health) * fighter.dps));
}

} // namespace

ReferenceSiege::ReferenceSiege(const Rules& rules, Seed seed)
    : m_rules(rules),
      m_seed(seed),
      m_step(rules.siege.step),
      m_forest(rules.map, seed),
      m_order(m_forest, rules.waves, seed),
      m_nextWave(toMillionths(rules.waves.bootTime + rules.waves.startDelay) +
                 toMillionths(rules.waves.interval))
{
    speakers.push_back(
        {m_forest.home(), {}, rules.combat.homeRadius, toMillionths(rules.combat.homeHealth)});
}

Millionths ReferenceSiege::time() const
{
    return now * toMillionths(m_step);
}

void ReferenceSiege::step()
{
    if (time() >= m_nextWave) {
        startWave();
    }
    play();
    guard();
    for (Fighter& fighter : fighters) {
        if (!fighter.held) {
            marchOrStrike(fighter);
        }
    }
    ++now;
    fall();
    checkEnding();
}

void ReferenceSiege::checkEnding()
{
    if (allHaveFallen()) {
        ending = Ending::Lost;
    } else if (time() >= m_nextWave && wave == m_rules.simulation.maxWaves) {
        ending = Ending::WaveCap;
        waveTallies.push_back(tally());
    } else if (time() >= toMillionths(m_rules.simulation.maxMinutes * 60)) {
        ending = Ending::TimeCap;
    }
}

void ReferenceSiege::startWave()
{
    if (wave > 0) {
        waveTallies.push_back(tally());
    }
    ++wave;
    m_nextWave += toMillionths(m_rules.waves.interval);
    for (int woken = 0; woken < m_rules.waves.areasPerWave; ++woken) {
        if (const int area = m_order.wake(m_forest, m_rules.waves); area != noArea) {
            wake(area);
        }
    }
    if (m_rules.siege.director.on && !m_order.upcoming().empty()) {
        direct();
    }
}

void ReferenceSiege::wake(int area)
{
    const Area& place = m_forest.area(area);
    const CreatureRules& creatures = m_rules.creatures;
    const double march = m_rules.combat.marchMult;
    const double world = m_rules.world.enemySpeed;
    speakers.push_back({area, place.spot, m_rules.combat.soundsystemRadius,
                        toMillionths(m_rules.combat.soundsystemHealth)});

    for (const Resident& resident : residentsOf(m_rules, m_forest, m_seed, area, Young)) {
        addFighters(area, creatureId(place, static_cast<Troop>(resident.level), resident.number), 1,
                    resident.level, resident.position,
                    creatures.speed * resident.pace * march * world,
                    reachOf(m_rules, allSpecies[place.species].reach, resident.level));
    }
    std::array<int, 3> grown{0, 0, m_boughtAdults};
    m_boughtAdults = 0;
    for (int past = 1; past <= wave; ++past) {
        const int gained =
            growthAt(m_rules.population.growth, countScale(m_rules, place.species), past);
        for (int number = 0; number < gained; ++number) {
            ++grown[grownLevel(m_rules.population.growth, m_seed, place, past, number)];
        }
    }
    addFighters(area, creatureId(place, Troop::GrownYoung), grown[Young], Young, place.site,
                creatures.speed * march * world, reachOf(m_rules, Reach::Melee, Young));
    addFighters(area, creatureId(place, Troop::GrownAdult), grown[Adult], Adult, place.site,
                creatures.speed * march * world, reachOf(m_rules, Reach::Melee, Adult));

    if (Draw(m_seed, Purpose::Happy).of(place.key()).chance(m_rules.siege.happyChance)) {
        legends.push_back({place.spot, toMillionths(creatures.hp[Legend])});
    } else if (place.hasLegend && m_rules.siege.areaLegends) {
        addFighters(area, creatureId(place, Troop::Legend), 1, Legend, place.site,
                    creatures.legendSpeed * march * world, creatures.legendReach);
    }
}

void ReferenceSiege::addFighters(int area, std::int64_t group, int count, Level level,
                                 Point position, double speed, double reach)
{
    const CreatureRules& creatures = m_rules.creatures;
    const double strength = level == Legend ? 1 : creatures.strength[m_forest.area(area).species];
    fighters.insert(fighters.end(), count,
                    {.group = group,
                     .level = level,
                     .dps = creatures.dps[level] * strength * m_rules.world.enemyDamage,
                     .speed = speed,
                     .reach = reach,
                     .health = toMillionths(creatures.hp[level] * strength * m_rules.world.enemyHp),
                     .position = position,
                     .target = static_cast<int>(speakers.size()) - 1,
                     .walkFrom = position});
}

void ReferenceSiege::direct()
{
    const DirectorRules& director = m_rules.siege.director;
    const double minutes = (fromMillionths(time()) - m_rules.waves.bootTime) / 60;
    double income = director.base +
                    director.perWave * std::pow(director.byWave ? wave : minutes, director.power);
    income *= director.byWave ? 1 : m_rules.waves.interval / 60;
    m_budget += income *
                std::max(0.0, 1 + director.alpha *
                                      (fromMillionths(player) / (director.expected * minutes) - 1));

    const CreatureRules& creatures = m_rules.creatures;
    const double strength = creatures.strength[m_forest.area(m_order.upcoming().front()).species];
    const double price =
        std::sqrt(creatures.hp[Adult] * strength * (creatures.dps[Adult] * strength));
    m_boughtAdults = price > 0 ? static_cast<int>(m_budget / price) : 0;
    m_budget -= m_boughtAdults * price;
}

double ReferenceSiege::secondsPerStop(double width) const
{
    const LogisticsRules& logistics = m_rules.siege.logistics;
    return logistics.stopTime + logistics.sweep * width / m_rules.travel.groundSpeed +
           logistics.sigilTime + m_rules.travel.landingTime();
}

void ReferenceSiege::play()
{
    const LogisticsRules& logistics = m_rules.siege.logistics;
    const double width = m_forest.areaWidth();
    const double flight = m_rules.travel.treetopSpeed;
    double growth = m_rules.siege.player.growth * m_rules.world.reward;
    if (logistics.on) {
        growth *= (logistics.referenceWidth / logistics.referenceSpeed +
                   secondsPerStop(logistics.referenceWidth)) /
                  (width / flight + secondsPerStop(width));
    }
    if (wave >= m_rules.siege.player.fromWave) {
        player += toMillionths(growth / 60 * m_step);
    }
    if (time() < m_busyUntil) {
        return;
    }
    if (m_boundFor) {
        fightAt(*m_boundFor);
        return;
    }
    std::optional<int> best;
    for (int speaker = 0; speaker < std::ssize(speakers) && player > 0; ++speaker) {
        if (isBesieged(speaker) && siegeValue(speaker) < player &&
            (!best || siegeValue(speaker) > siegeValue(*best))) {
            best = speaker;
        }
    }
    if (best && logistics.on) {
        const double metres = distance(m_playerAt, speakers[*best].position);
        m_busyUntil = time() + toMillionths(std::max(metres / flight + secondsPerStop(width),
                                                     metres / m_rules.travel.posseSpeed()));
        m_boundFor = best;
    } else if (best) {
        fightAt(*best);
    }
}

void ReferenceSiege::fightAt(int speaker)
{
    if (isBesieged(speaker) && siegeValue(speaker) < player) {
        const double own = fromMillionths(player);
        const double theirs = fromMillionths(siegeValue(speaker));
        player = toMillionths(std::sqrt(own * own - theirs * theirs));
        std::erase_if(fighters, [&](const Fighter& fighter) { return fighter.target == speaker; });
    }
    m_busyUntil = time() + toMillionths(m_rules.siege.player.fightTime);
    m_playerAt = speakers[speaker].position;
    m_boundFor.reset();
}

void ReferenceSiege::guard()
{
    const double radius = m_rules.siege.guardRadius;
    const double fullHealth = m_rules.creatures.hp[Legend];
    for (Fighter& fighter : fighters) {
        fighter.held = false;
    }
    for (HappyLegend& legend : legends) {
        bool anyNear = false;
        for (Fighter& fighter : fighters) {
            if (distanceSquared(fighter.position, legend.position) <= radius * radius) {
                anyNear = true;
                fighter.held = true;
                fighter.health -= toMillionths(m_rules.creatures.dps[Legend] * m_step);
                legend.health -= toMillionths(fighter.dps * m_step);
            }
        }
        if (!anyNear) {
            legend.health = std::min(
                toMillionths(fullHealth),
                legend.health + toMillionths(fullHealth / m_rules.siege.healTime * m_step));
        }
    }
    std::erase_if(fighters, [](const Fighter& fighter) { return fighter.health <= 0; });
    std::erase_if(legends, [](const HappyLegend& legend) { return legend.health <= 0; });
}

void ReferenceSiege::marchOrStrike(Fighter& fighter)
{
    Speaker& target = speakers[fighter.target];
    const double away = distance(fighter.walkFrom, target.position);
    const double toGo = away - (fighter.reach + target.radius);
    const bool beganInReach = toGo <= 1e-6;
    const double stride = fighter.speed * m_step;
    const double steps = beganInReach ? 0 : std::ceil(toGo / stride - 1e-9);
    if (static_cast<double>(fighter.stepsWalked) < steps) {
        const auto walked = static_cast<double>(++fighter.stepsWalked);
        fighter.position = fighter.walkFrom + (target.position - fighter.walkFrom) * (1 / away) *
                                                  (walked < steps ? stride * walked : toGo);
        return;
    }
    const Draw stall =
        Draw(m_seed, Purpose::Stall).of(fighter.group).of(m_forest.area(target.area).key());
    if (beganInReach || !stall.chance(m_rules.simulation.stallChance)) {
        target.health -= toMillionths(fighter.dps * m_step);
    }
}

void ReferenceSiege::fall()
{
    for (Speaker& speaker : speakers) {
        if (!speaker.fellAt && speaker.health <= 0) {
            speaker.fellAt = now;
            speaker.health = 0;
            m_order.noteFall(m_forest, speaker.area);
            if (m_rules.siege.lossPenalty && m_nextWave > time()) {
                m_nextWave = std::max(time(), m_nextWave - toMillionths(m_rules.waves.lossPenalty));
            }
        }
    }
    for (int speaker = 0; speaker < std::ssize(speakers); ++speaker) {
        if (speakers[speaker].fellAt == now && !allHaveFallen()) {
            marchOnFrom(speaker);
        }
    }
}

void ReferenceSiege::marchOnFrom(int speaker)
{
    std::map<std::int64_t, int> drawsByGroup;
    for (Fighter& fighter : fighters) {
        if (fighter.target != speaker) {
            continue;
        }
        const Draw draw = Draw(m_seed, Purpose::MarchOn)
                              .of(fighter.group)
                              .of(m_forest.area(speakers[speaker].area).key())
                              .of(drawsByGroup[fighter.group]++);
        if (fighter.level == Legend || !draw.chance(m_rules.siege.marchOn)) {
            continue;
        }
        double nearest = std::numeric_limits<double>::infinity();
        for (int other = 0; other < std::ssize(speakers); ++other) {
            const double squared = distanceSquared(speakers[other].position, fighter.position);
            if (!speakers[other].fellAt && squared < nearest) {
                nearest = squared;
                fighter.target = other;
            }
        }
        fighter.walkFrom = fighter.position;
        fighter.stepsWalked = 0;
    }
    std::erase_if(fighters, [&](const Fighter& fighter) { return fighter.target == speaker; });
}

Millionths ReferenceSiege::siegeValue(int speaker) const
{
    Millionths sum = 0;
    for (const Fighter& fighter : fighters) {
        sum += fighter.target == speaker ? valueOf(fighter) : 0;
    }
    return sum;
}

bool ReferenceSiege::allHaveFallen() const
{
    return std::ranges::all_of(speakers,
                               [](const Speaker& speaker) { return speaker.fellAt.has_value(); });
}

bool ReferenceSiege::isBesieged(int speaker) const
{
    return std::ranges::find(fighters, speaker, &Fighter::target) != fighters.end();
}

siege::Tally ReferenceSiege::tally() const
{
    siege::Tally result{.player = player};
    for (int speaker = 0; speaker < std::ssize(speakers); ++speaker) {
        if (!speakers[speaker].fellAt) {
            ++result.standing;
            result.sieges += isBesieged(speaker) ? 1 : 0;
            result.allSieges += siegeValue(speaker);
            result.biggestSiege = std::max(result.biggestSiege, siegeValue(speaker));
        }
    }
    return result;
}

} // namespace soundcheck
