#pragma once

#include "model/games/coven_rush/rules/full_rules.h"

#include <algorithm>

// What each attack and species is. The numbers here are the defaults of their knobs.
namespace soundcheck::full {

enum class Delivery : unsigned char { Melee, Shot, Lob, Beam, Pulse };

struct AttackKind {
    std::string_view name;
    Delivery delivery;
    AttackRules defaults;
};

/// In pairs: a young's attack, then an adult's.
// clang-format off
constexpr std::array<AttackKind, attackCount> attackKinds{{
    {"nip", Delivery::Melee, {.range = 2, .windup = 0.45, .cooldown = 1.5, .lunge = 12}},
    {"maul", Delivery::Melee, {.range = 2.5, .windup = 0.55, .cooldown = 2, .lunge = 16,
                               .knockback = 12}},
    {"swipe", Delivery::Melee, {.range = 3.2, .windup = 0.6, .cooldown = 1.8, .lunge = 5,
                                .knockback = 8}},
    {"bigswipe", Delivery::Melee, {.range = 3.6, .windup = 0.7, .cooldown = 2.2, .lunge = 6,
                                   .knockback = 16}},
    {"spit", Delivery::Shot, {.range = 24, .windup = 0.7, .cooldown = 2.2, .speed = 28,
                              .radius = 0.7}},
    {"barb", Delivery::Shot, {.range = 28, .windup = 0.8, .cooldown = 2.6, .speed = 32,
                              .radius = 0.8, .slowTime = 2.5, .slowMult = 0.5}},
    {"longspit", Delivery::Shot, {.range = 36, .windup = 0.9, .cooldown = 2.4, .speed = 28,
                                  .radius = 0.7}},
    {"longbarb", Delivery::Shot, {.range = 40, .windup = 1, .cooldown = 2.8, .speed = 32,
                                  .radius = 0.8, .slowTime = 2.5, .slowMult = 0.5}},
    {"web", Delivery::Shot, {.range = 22, .windup = 0.6, .cooldown = 2.2, .speed = 28,
                             .radius = 0.7}},
    {"bigweb", Delivery::Shot, {.range = 24, .windup = 0.7, .cooldown = 2.6, .speed = 30,
                                .radius = 0.9, .slowTime = 3, .slowMult = 0.4}},
    {"lob", Delivery::Lob, {.range = 30, .windup = 0.8, .cooldown = 2.6, .factor = 1.2,
                            .radius = 4, .flight = 1.2}},
    {"biglob", Delivery::Lob, {.range = 34, .windup = 0.9, .cooldown = 3, .factor = 1.2,
                               .radius = 5, .flight = 1.3, .slowTime = 2, .slowMult = 0.5}},
    {"beam", Delivery::Beam, {.range = 20, .windup = 1, .cooldown = 3, .width = 2,
                              .duration = 0.8, .sweep = 25}},
    {"widebeam", Delivery::Beam, {.range = 24, .windup = 1.1, .cooldown = 3.4, .width = 2.8,
                                  .duration = 1, .sweep = 30, .slowTime = 1.5, .slowMult = 0.6}},
    {"screech", Delivery::Pulse, {.range = 4, .windup = 0.5, .cooldown = 1.8, .factor = 0.8,
                                  .radius = 6}},
    {"bigscreech", Delivery::Pulse, {.range = 5, .windup = 0.55, .cooldown = 2.2, .factor = 0.8,
                                     .radius = 7, .slowTime = 1.5, .slowMult = 0.6}},
    {"upheaval", Delivery::Pulse, {.range = 4, .windup = 0.6, .cooldown = 3, .factor = 0.9,
                                   .radius = 6}},
    {"bigupheaval", Delivery::Pulse, {.range = 5, .windup = 0.6, .cooldown = 3.4, .factor = 0.9,
                                      .radius = 7, .knockback = 12}},
    {"slam", Delivery::Pulse, {.range = 4, .windup = 0.5, .cooldown = 2.6, .factor = 0.9,
                               .radius = 5}},
    {"bigslam", Delivery::Pulse, {.range = 5, .windup = 0.5, .cooldown = 3, .factor = 0.9,
                                  .radius = 6.5, .knockback = 12}},
}};
// clang-format on

/// A pair of attackKinds, by the young's name.
enum class Attack : unsigned char {
    Nip,
    Swipe,
    Spit,
    Longspit,
    Web,
    Lob,
    Beam,
    Screech,
    Upheaval,
    Slam,
};

enum class Archetype : unsigned char { Chaser, Darter, Charger, Shooter, Swarmer, Leaper };
constexpr std::array<std::string_view, 6> archetypeNames{"chaser",  "darter",  "charger",
                                                         "shooter", "swarmer", "leaper"};

/// Bits. The first five are the game's counters, and the rest are habits of movement.
enum Trait : unsigned {
    Flier = 1U << 0U,
    Armoured = 1U << 1U,
    Swarm = 1U << 2U,
    Heavy = 1U << 3U,
    Nimble = 1U << 4U,
    Pack = 1U << 5U,
    FromBehind = 1U << 6U,
    Strafes = 1U << 7U,
    Circles = 1U << 8U,
    Curls = 1U << 9U, ///< It takes less damage while it charges.
};

/// The move that a species has besides its attack.
enum class Move : unsigned char {
    None,
    Charge,
    LongCharge, ///< The elk's.
    HerdCharge, ///< The stag's.
    RamCharge,
    Hop,
    Pounce,
    Slime,
    DigIn,
    Brace,
    Tunnel,
    Ambush,
    Strike, ///< An ambush whose first shot has no wind-up.
    Flash,
};

enum class LegendAttack : unsigned char { Lob, Beam, Charge };

struct SpeciesKind {
    std::string_view name;
    Archetype archetype;
    SpeciesRules defaults;
    Attack attack = Attack::Nip;
    unsigned traits = 0;
    Move move = Move::None;
    LegendAttack legend = LegendAttack::Lob;
    double sprint = 0;            ///< Metres a second, if it is not combat.pursuitRun.
    std::array<double, 2> band{}; ///< The shares of its range that it keeps between, if listed.

    constexpr bool is(Trait trait) const { return (traits & trait) != 0; }
};

/// In the order of allSpecies.
constexpr std::array<SpeciesKind, allSpecies.size()> bestiary = [] {
    using enum Archetype;
    constexpr LegendAttack beams = LegendAttack::Beam;
    constexpr LegendAttack charges = LegendAttack::Charge;
    constexpr LegendAttack lobs = LegendAttack::Lob;
    // clang-format off
    return std::array<SpeciesKind, allSpecies.size()>{{
        {"badger", Chaser, {12, 40, 0.8}, Attack::Nip, 0, Move::DigIn},
        {"boar", Charger, {14, 25, 1}, Attack::Nip, Heavy, Move::Charge, charges},
        {"snail", Chaser, {6, 10, 0.45}, Attack::Nip, Armoured, Move::Slime, lobs, 8},
        {"fox", Chaser, {18, 90, 0.7}, Attack::Nip, Pack | FromBehind},
        {"ram", Charger, {14, 35, 0.9}, Attack::Nip, 0, Move::RamCharge, charges},
        {"woodlouse", Charger, {9, 25, 0.4}, Attack::Spit, Armoured | Curls, Move::Charge,
         charges, 12},
        {"hedgehog", Charger, {10, 30, 0.4}, Attack::Nip, Armoured | Curls, Move::Charge,
         charges, 14},
        {"squirrel", Darter, {18, 170, 0.4}, Attack::Nip, Nimble},
        {"wolf", Chaser, {17, 70, 0.9}, Attack::Nip, Pack},
        {"stag", Charger, {16, 30, 1.2}, Attack::Nip, Heavy, Move::HerdCharge, charges},
        {"stoat", Darter, {19, 160, 0.45}, Attack::Nip, Nimble},
        {"snake", Shooter, {14, 80, 0.6}, Attack::Spit, Strafes, Move::Strike, beams},
        {"hare", Darter, {20, 150, 0.55}, Attack::Nip, Nimble},
        {"owl", Shooter, {16, 40, 0.6}, Attack::Lob, Flier | Circles, Move::None, beams, 0,
         {0.6, 1}},
        {"bear", Chaser, {13, 20, 1.4}, Attack::Swipe, Heavy},
        {"toad", Leaper, {12, 40, 0.45}, Attack::Slam, 0, Move::Hop, beams},
        {"otter", Chaser, {17, 130, 0.7}, Attack::Nip, Nimble},
        {"lynx", Leaper, {16, 70, 0.8}, Attack::Nip, 0, Move::Pounce},
        {"elk", Charger, {15, 18, 1.4}, Attack::Nip, Heavy, Move::LongCharge, charges},
        {"raven", Shooter, {19, 80, 0.6}, Attack::Longspit, Flier | Strafes, Move::None, beams, 0,
         {0.55, 0.9}},
        {"bat", Swarmer, {19, 110, 0.5}, Attack::Screech, Flier | Swarm, Move::None, beams},
        {"mole", Chaser, {13, 50, 0.4}, Attack::Upheaval, 0, Move::Tunnel},
        {"beaver", Chaser, {12, 40, 0.7}, Attack::Nip, 0, Move::Brace},
        {"beetle", Chaser, {12, 15, 0.5}, Attack::Nip, Armoured},
        {"moth", Swarmer, {15, 90, 0.45}, Attack::Spit, Flier | Swarm, Move::None, beams},
        {"marten", Chaser, {17, 100, 0.55}, Attack::Nip, Pack | FromBehind},
        {"salamander", Shooter, {12, 30, 0.5}, Attack::Beam, 0, Move::None, beams, 0, {0.5, 0.85}},
        {"glowworm", Shooter, {9, 30, 0.35}, Attack::Spit, 0, Move::Flash, beams, 10},
        {"spider", Shooter, {15, 90, 0.5}, Attack::Web, Strafes, Move::Ambush, beams, 0,
         {0.4, 0.8}},
        {"dormouse", Darter, {13, 180, 0.3}, Attack::Nip, Nimble},
        {"newt", Chaser, {14, 60, 0.6}},
        {"heron", Chaser, {14, 60, 0.6}},
    }};
    // clang-format on
}();

static_assert(std::ranges::equal(bestiary, allSpecies, {}, &SpeciesKind::name, &Species::name));

/// The index in attackKinds of a young's or an adult's attack.
constexpr int attackOf(int species, Level level)
{
    return 2 * static_cast<int>(bestiary[species].attack) + (level >= Adult ? 1 : 0);
}

/// -1 if there is none.
constexpr int speciesNamed(std::string_view name)
{
    const auto* found = std::ranges::find(bestiary, name, &SpeciesKind::name);
    return found == bestiary.end() ? -1 : static_cast<int>(found - bestiary.begin());
}

} // namespace soundcheck::full
