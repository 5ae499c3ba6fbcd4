#include "model/base/text.h"
#include "model/games/coven_rush/knobs/full_table.h"
#include "model/games/coven_rush/rules/buff_kinds.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr const char* buffsFile = "legend-buffs.json";
constexpr Span letterCount{1, 30, 1, 1, 100};
constexpr Span angleSpan{0, 360, 5, 0, 360};

/// The number's id and label are those within its buff.
void addBuffNumber(KnobTable& table, const full::BuffKind& kind, std::string_view column,
                   std::string gameKey, NumberRow number)
{
    number.id = fmt::format("buffs.{}.{}", kind.species, number.id);
    number.label = fmt::format("{} ({}): {}", kind.name, kind.species, number.label);
    number.help = fmt::format("{} The buff: {}.", number.help, kind.effect);
    addNumber(table, Source::Code, number)
        .inFile(buffsFile, std::move(gameKey))
        .inTable("Buffs", kind.species, column);
}

void addBuffChange(KnobTable& table, std::size_t species, std::size_t index)
{
    const full::BuffKind& kind = full::buffKinds[species];
    const full::KitNumber& number = kind.changes[index].number();
    const bool adds = number.gain == full::Gain::Adds;
    addBuffNumber(
        table, kind, index == 0 ? "effect" : "second effect",
        fmt::format("species.{}.{}.{}", kind.species, adds ? "add" : "scale", number.gameKey),
        {std::string(number.id), std::string(number.label), kind.changes[index].amount,
         upTo(4, 0.05), std::string(adds ? number.unit : "×"),
         FIELD(game.buffs.bySpecies[species].changes[index]),
         fmt::format("Each copy {} her {}.", adds ? "adds this to" : "multiplies", number.label)});
}

void addBuffKnack(KnobTable& table, std::size_t species)
{
    const full::BuffKind& kind = full::buffKinds[species];
    const full::Knack& knack = kind.knack;
    const double most = knack.isSwitch() ? 1 : 8;
    addBuffNumber(table, kind, "effect",
                  fmt::format("species.{}.mods.{}", kind.species, knack.gameKey),
                  {"gives",
                   "times",
                   static_cast<double>(knack.each),
                   {0, most, 1, 0, 20},
                   "",
                   FIELD(game.buffs.bySpecies[species].gives),
                   "How many times each copy gives its effect. At 0 it does nothing."});
    if (!knack.isSwitch()) {
        addBuffNumber(table, kind, "most", fmt::format("limits.mods.{}[1]", knack.gameKey),
                      {"most",
                       "most",
                       static_cast<double>(knack.most),
                       {0, most, 1, 0, 20},
                       "",
                       FIELD(game.buffs.bySpecies[species].most),
                       "The most times that she can have its effect."});
    }
}

struct BehaviourNumber {
    std::string_view species;
    std::string_view column;
    std::string_view gameKey; ///< Under "how".
    NumberRow number;
};

// These two lists are in the order of the table's columns.
// clang-format off
std::vector<BehaviourNumber> behaviourShapes()
{
    return {
        {"squirrel", "letters", "cache.max",
         {"letters", "letters", 3, letterCount, "", FIELD(game.buffs.cacheLetters),
          "How many letters may be waiting, for each copy."}},
        {"wolf", "letters", "ring.letters",
         {"letters", "letters", 12, letterCount, "", FIELD(game.buffs.howlLetters),
          "How many letters are in the ring, for each copy."}},
        {"bear", "letters", "charge.letters",
         {"letters", "letters", 14, letterCount, "", FIELD(game.buffs.windUpLetters),
          "How many letters a full wind-up throws, for each copy."}},
        {"toad", "letters", "split.letters",
         {"letters", "letters", 3, letterCount, "", FIELD(game.buffs.spawnLetters),
          "How many small letters a hit yields, for each copy."}},
        {"beetle", "letters", "fan.per",
         {"letters", "letters", 2, letterCount, "", FIELD(game.buffs.fanLetters),
          "How many letters each copy adds to a volley."}},
        {"dormouse", "letters", "orbit.letters",
         {"letters", "letters", 2, letterCount, "", FIELD(game.buffs.orbitLetters),
          "How many letters circle her, for each copy."}},
        {"fox", "spread", "charm.cone",
         {"cone", "cone", 80, {0, 180, 5, 0, 180}, "°", FIELD(game.buffs.charmCone),
          "A letter homes on an animal within this angle of its course."}},
        {"woodlouse", "spread", "rear.spread",
         {"spread", "spread", 18, upTo(90, 1), "°", FIELD(game.buffs.rearGuardGap),
          "The angle between backward letters, if she has several."}},
        {"bear", "spread", "charge.spread",
         {"spread", "spread", 70, angleSpan, "°", FIELD(game.buffs.windUpSpread),
          "The width of the fan that she lets go."}},
        {"toad", "spread", "split.spread",
         {"spread", "spread", 60, angleSpan, "°", FIELD(game.buffs.spawnSpread),
          "The width of the fan of small letters."}},
        {"beetle", "spread", "fan.spread",
         {"spread", "spread", 24, upTo(90, 1), "°", FIELD(game.buffs.fanSpread),
          "How much each copy widens a volley."}},
        {"fox", "reach", "charm.range",
         {"reach", "reach", 18, upTo(50, 1), "m", FIELD(game.buffs.charmReach),
          "A letter homes on an animal within this distance."}},
        {"squirrel", "reach", "cache.reach",
         {"reach", "reach", 7, upTo(30, 1), "m", FIELD(game.buffs.waitingReach),
          "A waiting letter flies at an animal this near. So does a Decoy's."}},
        {"toad", "reach", "split.range",
         {"reach", "reach", 9, upTo(30, 1), "m", FIELD(game.buffs.spawnReach),
          "How far the small letters fly."}},
        {"otter", "reach", "ricochet.range",
         {"reach", "reach", 14, upTo(40, 1), "m", FIELD(game.buffs.skimmingReach),
          "A letter rebounds to an animal within this distance."}},
        {"dormouse", "reach", "orbit.reach",
         {"reach", "reach", 9, upTo(30, 1), "m", FIELD(game.buffs.orbitReach),
          "A circling letter flies at an animal this near her."}},
        {"snail", "radius", "boomerang.catch",
         {"catch", "catch", 1.2, aboveZero(10, 0.1), "m", FIELD(game.buffs.spiralCatch),
          "A returning letter ends this near her."}},
        {"glowworm", "radius", "trail.radius",
         {"radius", "radius", 0.7, upTo(4, 0.1), "m", FIELD(game.buffs.lanternRadius),
          "The size of each spot that a letter leaves."}},
        {"dormouse", "radius", "orbit.radius",
         {"radius", "radius", 2.6, upTo(10, 0.1), "m", FIELD(game.buffs.orbitRadius),
          "How far from her the letters circle."}},
    };
}

std::vector<BehaviourNumber> behaviourTimings()
{
    return {
        {"boar", "time", "momentum.time",
         {"time", "time", 2, upTo(6, 0.1), "s", FIELD(game.buffs.momentumTime),
          "How long the burst of speed lasts."}},
        {"squirrel", "time", "cache.life",
         {"life", "life", 25, upTo(60, 1), "s", FIELD(game.buffs.waitingLife),
          "How long a letter waits. So does a Decoy's."}},
        {"bear", "time", "charge.time",
         {"time", "time", 1.2, aboveZero(5, 0.1), "s", FIELD(game.buffs.windUpTime),
          "How long a full wind-up takes."}},
        {"glowworm", "time", "trail.life",
         {"life", "life", 0.6, upTo(3, 0.05), "s", FIELD(game.buffs.lanternLife),
          "How long each spot lasts."}},
        {"squirrel", "interval", "cache.every",
         {"every", "interval", 2.5, aboveZero(10, 0.1), "s", FIELD(game.buffs.cacheEvery),
          "How long she must fire to leave a letter."}},
        {"wolf", "interval", "ring.every",
         {"every", "interval", 5, countSpan(1, 12), "bursts", FIELD(game.buffs.howlEvery),
          "She throws the ring once in this many bursts."}},
        {"owl", "interval", "echo.delay",
         {"delay", "delay", 0.5, upTo(2, 0.05), "s", FIELD(game.buffs.echoDelay),
          "How long after a volley its echo comes."}},
        {"bear", "interval", "charge.after",
         {"after", "delay", 0.25, upTo(2, 0.05), "s", FIELD(game.buffs.windUpAfter),
          "How long she must hold fire before the wind-up begins."}},
        {"glowworm", "interval", "trail.every",
         {"every", "interval", 0.05, aboveZero(1, 0.05), "s", FIELD(game.buffs.lanternEvery),
          "The time between spots."}},
        {"dormouse", "interval", "orbit.respawn",
         {"respawn", "return", 2, aboveZero(10, 0.1), "s", FIELD(game.buffs.orbitReturn),
          "How long until a letter that has flown is back."}},
        {"fox", "turning", "charm.homing",
         {"turning", "turning", 420, upTo(900, 10), "°/s", FIELD(game.buffs.charmTurning),
          "How fast a letter turns towards an animal."}},
        {"dormouse", "turning", "orbit.spin",
         {"turning", "turning", 220, upTo(720, 10), "°/s", FIELD(game.buffs.orbitTurning),
          "How fast the letters circle her."}},
        {"snail", "share", "boomerang.turn",
         {"turn", "turning point", 0.6, {0.05, 0.95, 0.05, 0.01, 0.99}, "", FIELD(game.buffs.spiralTurn),
          "The share of its range at which a letter turns back."}},
        {"bear", "share", "charge.min",
         {"least", "least", 0.25, shareSpan, "", FIELD(game.buffs.windUpLeast),
          "With no more than this share of a full wind-up, she throws nothing."}},
        {"toad", "share", "split.radius",
         {"size", "size", 0.6, shareSpan, "", FIELD(game.buffs.spawnSize),
          "A small letter's size, as a share of its parent's."}},
        {"boar", "speed", "momentum.speed",
         {"speed", "speed", 1.35, {1, 3, 0.05, 1, 10}, "×", FIELD(game.buffs.momentumSpeed),
          "Multiplies her ground speed after a blink."}},
    };
}
// clang-format on

void addBuffLimit(KnobTable& table, std::size_t index)
{
    const full::KitNumber& number = full::kitNumbers[index];
    const bool shortens = number.gain == full::Gain::Shortens;
    const double step = number.most <= 10 ? 0.05 : 1;
    addNumber(
        table, Source::Code,
        {fmt::format("buffLimits.{}", number.id),
         fmt::format("{} {}", shortens ? "Least" : "Greatest", number.label),
         shortens ? number.least : number.most, aboveZero(shortens ? 2 : 2 * number.most, step),
         std::string(number.unit), FIELD(game.buffs.limits[index]),
         fmt::format("No buff takes her {} {} this.", number.label, shortens ? "below" : "above")})
        .inFile(buffsFile, fmt::format("limits.{}[{}]", number.gameKey, shortens ? 0 : 1));
}

} // namespace

void addBuffKnobs(KnobTable& table)
{
    table.category("Legends' buffs", ApplyGroup::PlayerStats);
    for (std::size_t species = 0; species < full::buffKinds.size(); ++species) {
        const full::BuffKind& kind = full::buffKinds[species];
        if (kind.knack.count != nullptr) {
            addBuffKnack(table, species);
        }
        for (std::size_t index = 0; index < kind.changes.size(); ++index) {
            if (kind.changes[index].value != nullptr) {
                addBuffChange(table, species, index);
            }
        }
    }
    for (const auto& numbers : {behaviourShapes(), behaviourTimings()}) {
        for (const auto& [species, column, gameKey, number] : numbers) {
            addBuffNumber(table,
                          *std::ranges::find(full::buffKinds, species, &full::BuffKind::species),
                          column, fmt::format("how.{}", gameKey), number);
        }
    }
    for (std::size_t index = 0; index < full::kitNumbers.size(); ++index) {
        addBuffLimit(table, index);
    }
}

} // namespace soundcheck
