#include "model/games/coven_rush/full/bouts/setup.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/full/state/buffs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace soundcheck::arena {
namespace {

constexpr int mostLegends = 8;

constexpr std::array<MovementInfo, 10> movementTable{{
    {"stand", "Stands", "stands still", "She never moves of her own accord."},
    {"circle", "Circles", "circles the crowd",
     "She chases a point that goes round the crowd's centre, 16 m out, or closer to invite."},
    {"walk", "Escapes on foot", "walks away from the first charge or leap",
     "She stands until a charge or leap begins, then walks directly away."},
    {"side", "Escapes sideways", "steps aside from the first charge or leap",
     "She stands until a charge or leap begins, then walks at right angles to it."},
    {"blink", "Blinks away", "blinks away from the first charge or leap",
     "She blinks away as a charge or leap begins, then walks on."},
    {"blinkside", "Blinks aside", "blinks aside at the last moment",
     "She blinks sideways once a charge or leap is under way and within 8 m."},
    {"blinkthrough", "Blinks through", "blinks through her attacker",
     "She blinks at a charge or leap once it is under way and within 5 m."},
    {"greedy", "Greedy bot", "walks up to the nearest",
     "She walks into range of the nearest creature and never backs off."},
    {"kiter", "Kiting bot", "kites",
     "As the greedy bot, but she backs away from a fighter within 9 m and blinks within 5."},
    {"skilled", "Skilled bot", "plays as the skilled fight bot",
     "She picks off stragglers, blinks out of wind-ups, and rises to heal on her last hit."},
}};

template <typename Items, typename Name = std::identity>
std::vector<std::string> namesOf(const Items& items, Name name = {})
{
    std::vector<std::string> names;
    names.reserve(std::size(items));
    for (const auto& item : items) {
        names.emplace_back(std::invoke(name, item));
    }
    return names;
}

std::optional<int> placeAmong(const std::vector<std::string>& names, std::string_view name)
{
    const auto found = std::ranges::find_if(
        names, [&](const std::string& known) { return equalIgnoringCase(known, trimmed(name)); });
    return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
}

int choose(std::string_view what, const std::vector<std::string>& names, std::string_view name)
{
    if (const std::optional<int> place = placeAmong(names, name)) {
        return *place;
    }
    throw InputError(fmt::format("There is no {} {}.{} Choose {}.", what, inQuotes(name),
                                 didYouMean(name, names), listInWords(names, "or")));
}

ArenaGroup parseGroup(std::string_view text)
{
    std::vector<std::string> words = split(text, ' ');
    std::erase(words, "");
    ArenaGroup group;
    if (const std::optional<double> count = words.empty() ? std::nullopt : parseNumber(words[0])) {
        if (*count != std::floor(*count) || *count < 1 || *count > mostOnASide) {
            throw InputError(fmt::format("{}: give a whole count from 1 to the limit of {}.",
                                         inQuotes(text), mostOnASide));
        }
        group.count = static_cast<int>(*count);
        words.erase(words.begin());
    }
    if (words.empty() || words.size() > 2) {
        throw InputError(
            fmt::format("{} is not a group of creatures. Write a count, a level and a "
                        "species, such as \"8 adult boars\", with commas between groups.",
                        inQuotes(text)));
    }
    if (words.size() == 2) {
        group.level = static_cast<Level>(choose("level", namesOf(levelNames), words.front()));
    }
    group.species = allSpecies[speciesIndex(words.back())].name;
    return group;
}

int legendsOf(const std::vector<ArenaGroup>& side)
{
    int count = 0;
    for (const ArenaGroup& group : side) {
        count += group.level == Legend ? group.count : 0;
    }
    return count;
}

void checkSide(std::vector<ArenaGroup>& side, std::string_view whose)
{
    for (ArenaGroup& group : side) {
        group.species = allSpecies[speciesIndex(group.species)].name;
        if (group.count < 1 || group.count > mostOnASide) {
            throw InputError(fmt::format("{} has {} {}. Give a count from 1 to the limit of {}.",
                                         whose, group.count, pluralOf(group.species), mostOnASide));
        }
    }
    if (legendsOf(side) > mostLegends) {
        throw InputError(fmt::format("{} has {}, which is past the limit of {} on a side.", whose,
                                     counted(legendsOf(side), "legend"), mostLegends));
    }
    if (headCount(side) > mostOnASide) {
        throw InputError(fmt::format("{} has {}, which is past the limit of {} on a side.", whose,
                                     counted(headCount(side), "creature"), mostOnASide));
    }
}

void checkRange(std::string_view what, double value, double least, double most)
{
    if (std::isnan(value) || value < least || value > most) {
        throw InputError(fmt::format("{} cannot be {}. Give a number from {} to the limit of {}.",
                                     what, value, least, most));
    }
}

bool anyFights(const std::vector<ArenaGroup>& side)
{
    return std::ranges::any_of(side, [](const ArenaGroup& group) { return group.level != Baby; });
}

bool chargesOrLeaps(const ArenaGroup& group)
{
    const full::Archetype archetype = full::bestiary[speciesIndex(group.species)].archetype;
    return (group.level == Young || group.level == Adult) &&
           (archetype == full::Archetype::Charger || archetype == full::Archetype::Leaper);
}

void checkSomethingCanHappen(const ArenaSetup& setup)
{
    if (setup.enemies.empty()) {
        throw InputError("The enemy side is empty. Give it at least one creature.");
    }
    if (!hasWitch(setup) && !partyFights(setup)) {
        throw InputError(fmt::format("The party {} and the witch is not there. Give the party a "
                                     "young or an adult, or give her a movement.",
                                     setup.party.empty() ? "is empty" : "has only babies"));
    }
    if (!hasWitch(setup) &&
        (setup.invites || setup.endlessHits || setup.firstMoveOnly || !setup.buffs.empty())) {
        throw InputError("Letters, endless hits, buffs and a first move all need the witch. Give "
                         "her a movement, such as stand.");
    }
    if (legendsOf(setup.party) > 0 && !setup.enraged &&
        legendsOf(setup.enemies) < headCount(setup.enemies)) {
        throw InputError("A legend on her side fights only the enraged. Make the enemies enraged, "
                         "or take the legend out.");
    }
    if (setup.enraged && setup.invites) {
        throw InputError(
            "Enraged creatures cannot be invited. Make them wild, or stop her letters.");
    }
    if (setup.enraged && std::ranges::count(setup.enemies, Baby, &ArenaGroup::level) > 0) {
        throw InputError(
            "Babies are never enraged. Make the enemies wild, or take the babies out.");
    }
    if (!setup.invites && !anyFights(setup.enemies)) {
        throw InputError("The enemy side has only babies, which never fight. Give it a young or an "
                         "adult, or have the witch invite them.");
    }
    if (setup.firstMoveOnly && std::ranges::none_of(setup.enemies, chargesOrLeaps)) {
        throw InputError("The fight is to end with the first charge or leap, but no enemy has one. "
                         "Add a charger or a leaper, such as a boar or a lynx.");
    }
}

} // namespace

std::span<const MovementInfo> movements()
{
    return movementTable;
}

Movement movementNamed(std::string_view id)
{
    return static_cast<Movement>(choose("movement", namesOf(movementTable, &MovementInfo::id), id));
}

ArenaLayout layoutNamed(std::string_view name)
{
    return static_cast<ArenaLayout>(choose("layout", namesOf(layoutNames), name));
}

int speciesIndex(std::string_view name)
{
    static const std::vector<std::string> names = namesOf(allSpecies, &Species::name);
    static const std::vector<std::string> plurals = namesOf(names, pluralOf);
    const std::optional<int> plural = placeAmong(plurals, name);
    return plural ? *plural : choose("species", names, name);
}

int buffGiver(std::string_view name)
{
    if (const std::optional<int> giver = placeAmong(namesOf(allSpecies, &Species::name), name)) {
        return *giver;
    }
    std::vector<std::string> buffs;
    buffs.reserve(allSpecies.size());
    for (int species = 0; species < std::ssize(allSpecies); ++species) {
        buffs.emplace_back(full::buffName(species));
    }
    return choose("buff", buffs, name);
}

const ArenaSetup& setupNamed(std::span<const ArenaSetup> setups, std::string_view name)
{
    return setups[choose("set-up", namesOf(setups, &ArenaSetup::name), name)];
}

std::vector<ArenaGroup> parseSide(std::string_view text)
{
    std::vector<ArenaGroup> side;
    for (const std::string& part : split(text, ',')) {
        if (!part.empty()) {
            side.push_back(parseGroup(part));
        }
    }
    return side;
}

ArenaSetup checked(ArenaSetup setup)
{
    checkSide(setup.party, "The party");
    checkSide(setup.enemies, "The enemy side");
    if (hasWitch(setup)) {
        setup.movement = movementTable[static_cast<int>(movementNamed(setup.movement))].id;
    }
    if (setup.buffs.size() > mostBuffs) {
        throw InputError(fmt::format("She has {}, which is past the limit of {}.",
                                     counted(std::ssize(setup.buffs), "buff"), mostBuffs));
    }
    for (std::string& buff : setup.buffs) {
        buff = allSpecies[buffGiver(buff)].name;
    }
    checkRange("The distance", setup.distance, shortestDistance, longestDistance);
    checkRange("The area's radius", setup.areaRadius, 0, widestArea);
    checkRange("The time cap", setup.timeCap, shortestCap, longestCap);
    checkRange("Her pace", setup.pace, 0, 1);
    checkSomethingCanHappen(setup);
    return setup;
}

int headCount(const std::vector<ArenaGroup>& side)
{
    int count = 0;
    for (const ArenaGroup& group : side) {
        count += group.count;
    }
    return count;
}

bool partyFights(const ArenaSetup& setup)
{
    return anyFights(setup.party);
}

const std::vector<ArenaSetup>& examples()
{
    static const std::vector<ArenaSetup> setups{
        {.name = "Wolves against boars",
         .party = {{"wolf", Adult, 4}},
         .enemies = {{"boar", Adult, 3}}},
        {.name = "Among eight boars",
         .enemies = {{"boar", Adult, 8}},
         .layout = ArenaLayout::Ring,
         .timeCap = 60,
         .movement = "stand",
         .endlessHits = true},
        {.name = "A lone young",
         .enemies = {{"wolf", Young, 1}},
         .distance = 3,
         .timeCap = 60,
         .movement = "stand",
         .invites = true},
        {.name = "Outrunning a charge",
         .enemies = {{"boar", Adult, 1}},
         .enraged = true,
         .distance = 20,
         .timeCap = 8,
         .movement = "walk",
         .endlessHits = true,
         .firstMoveOnly = true},
        {.name = "Inviting an area",
         .enemies = {{"stag", Baby, 2}, {"stag", Young, 2}, {"stag", Adult, 1}},
         .layout = ArenaLayout::Scatter,
         .distance = 42,
         .areaRadius = 95,
         .timeCap = 240,
         .movement = "skilled",
         .invites = true},
    };
    return setups;
}

} // namespace soundcheck::arena
