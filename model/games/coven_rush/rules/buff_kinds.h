#pragma once

#include "model/games/coven_rush/rules/buff_rules.h"

#include <algorithm>

// What each legend's buff is. The numbers here are the defaults of their knobs.
namespace soundcheck::full {

/// Her letters and movement, with her buffs applied.
struct Kit {
    double burst = 0;
    double cooldown = 0;
    double letterSpeed = 0;
    double range = 0;
    double radius = 0;
    double blinkDistance = 0;
    double blinkGone = 0;
    double groundSpeed = 0;
    double groundAcceleration = 0;
    double turnRate = 0;
    double treetopSpeed = 0;
    double riseTime = 0;
    double descendTime = 0;

    // How many she has of each behaviour.
    int fan = 0;
    int rearGuard = 0;
    int howl = 0;
    int windUp = 0;
    int echo = 0;
    int charm = 0;
    int pierce = 0;
    int skimming = 0;
    int spawn = 0;
    int spiral = 0;
    int slipPast = 0;
    int lanterns = 0;
    int cache = 0;
    int orbit = 0;
    int spareBlinks = 0;
    int momentum = 0;
    int frenzy = 0;
    int decoy = 0;
    int steady = 0;
};

/// How buffs improve one of her numbers.
enum class Gain : unsigned char { Multiplies, Shortens, Adds };

/// One of her numbers that buffs change.
struct KitNumber {
    double Kit::* value;
    std::string_view id;
    std::string_view label;
    std::string_view unit;
    std::string_view gameKey; ///< In legend-buffs.json.
    Gain gain;
    double least; ///< Buffs keep it between these.
    double most;
};

// clang-format off
constexpr std::array<KitNumber, kitNumberCount> kitNumbers{{
    {&Kit::burst, "burst", "volleys in a burst", "", "invites.burst", Gain::Adds, 1, 8},
    {&Kit::cooldown, "cooldown", "wait between bursts", "s", "invites.cooldown", Gain::Shortens,
     0.15, 10},
    {&Kit::letterSpeed, "letterSpeed", "letter speed", "m/s", "invites.speed", Gain::Multiplies,
     5, 72},
    {&Kit::range, "letterRange", "letter range", "m", "invites.range", Gain::Multiplies, 5, 75},
    {&Kit::radius, "letterSize", "letter size", "m", "invites.radius", Gain::Multiplies, 0.2, 2},
    {&Kit::blinkDistance, "blink", "blink length", "m", "dash.distance", Gain::Multiplies, 2, 25},
    {&Kit::blinkGone, "untouchable", "untouchable time", "s", "dash.gone", Gain::Adds, 0, 0.8},
    {&Kit::groundSpeed, "groundSpeed", "ground speed", "m/s", "groundSpeed", Gain::Multiplies,
     1, 35},
    {&Kit::groundAcceleration, "accel", "ground acceleration", "m/s²", "groundAcceleration",
     Gain::Multiplies, 1, 80},
    {&Kit::turnRate, "turnRate", "turning in flight", "°/s", "treetop.turnRate", Gain::Multiplies,
     30, 400},
    {&Kit::treetopSpeed, "flightSpeed", "flight speed", "m/s", "treetopSpeed", Gain::Multiplies,
     5, 80},
    {&Kit::riseTime, "riseTime", "rising time", "s", "riseTime", Gain::Shortens, 0.15, 5},
    {&Kit::descendTime, "descendTime", "landing time", "s", "descendTime", Gain::Shortens, 0.15, 5},
}};
// clang-format on

/// A factor for one of her numbers, or what is added to it.
struct Change {
    double Kit::* value = nullptr;
    double amount = 0;

    constexpr const KitNumber& number() const
    {
        return *std::ranges::find(kitNumbers, value, &KitNumber::value);
    }
};

/// A behaviour, of which each copy gives `each`, up to `most`.
struct Knack {
    int Kit::* count = nullptr;
    std::string_view gameKey;
    int most = 0;
    int each = 1;

    /// She has it or lacks it, and a second does nothing.
    constexpr bool isSwitch() const { return most == 1; }
};

struct BuffKind {
    std::string_view species;
    std::string_view name;
    std::string_view effect;
    Knack knack;
    std::array<Change, 2> changes{};
};

// clang-format off
constexpr std::array<BuffKind, allSpecies.size()> buffKinds{{
    {"badger", "Big heart", "larger letters", {}, {{{&Kit::radius, 2.2}}}},
    {"boar", "Momentum", "a burst of speed after a blink", {&Kit::momentum, "momentum", 2}},
    {"snail", "Spiral", "letters turn back and can hit again", {&Kit::spiral, "boomerang", 1}},
    {"fox", "Charm", "letters home hard", {&Kit::charm, "charm", 1}},
    {"ram", "Steady", "full speed while firing", {&Kit::steady, "steady", 1}},
    {"woodlouse", "Rear guard", "a letter backward with each burst", {&Kit::rearGuard, "rear", 3}},
    {"hedgehog", "Curl", "untouchable for longer in a blink", {}, {{{&Kit::blinkGone, 0.35}}}},
    {"squirrel", "Cache", "firing leaves letters waiting", {&Kit::cache, "cache", 3}},
    {"wolf", "Howl", "a ring of letters on every fifth burst", {&Kit::howl, "ring", 3}},
    {"stag", "Pierce", "letters pass through an animal", {&Kit::pierce, "pierce", 4}},
    {"stoat", "Frenzy", "befriending gives a blink back", {&Kit::frenzy, "frenzy", 1}},
    {"snake", "Strike", "faster letters", {}, {{{&Kit::letterSpeed, 1.4}}}},
    {"hare", "Dash bursts", "two more blinks", {&Kit::spareBlinks, "charges", 4, 2}},
    {"owl", "Echo", "each burst repeats", {&Kit::echo, "echo", 3}},
    {"bear", "Wind-up", "letting go of fire throws a fan", {&Kit::windUp, "charge", 2}},
    {"toad", "Spawn", "a hit yields three more letters", {&Kit::spawn, "split", 2}},
    {"otter", "Skimming stone", "letters rebound to another animal",
     {&Kit::skimming, "ricochet", 4}},
    {"lynx", "Poise", "sharper starts and turns", {},
     {{{&Kit::groundAcceleration, 2}, {&Kit::turnRate, 1.4}}}},
    {"elk", "Slip past", "the enraged do not block letters", {&Kit::slipPast, "slip", 1}},
    {"raven", "Wings", "faster flight", {}, {{{&Kit::treetopSpeed, 1.2}}}},
    {"bat", "Flit", "longer blinks", {}, {{{&Kit::blinkDistance, 1.5}}}},
    {"mole", "Burrow", "quicker rising and landing", {},
     {{{&Kit::riseTime, 0.5}, {&Kit::descendTime, 0.5}}}},
    {"beaver", "Decoy", "a blink leaves a letter waiting", {&Kit::decoy, "decoy", 2}},
    {"beetle", "Fan", "two more letters a volley", {&Kit::fan, "fan", 3}},
    {"moth", "Flutter", "one more volley a burst", {}, {{{&Kit::burst, 1}}}},
    {"marten", "Scamper", "faster on the ground", {}, {{{&Kit::groundSpeed, 1.2}}}},
    {"salamander", "Quick fire", "a shorter cooldown", {}, {{{&Kit::cooldown, 0.6}}}},
    {"glowworm", "Lanterns", "letters leave spots that hit", {&Kit::lanterns, "trail", 1}},
    {"spider", "Long thread", "longer range", {}, {{{&Kit::range, 1.5}}}},
    {"dormouse", "Lullaby orbit", "two letters circle her", {&Kit::orbit, "orbit", 3}},
    {"newt", "Newt's flick", "faster letters that fly farther", {},
     {{{&Kit::letterSpeed, 1.2}, {&Kit::range, 1.2}}}},
    {"heron", "Heron's stride", "faster on the ground, and longer blinks", {},
     {{{&Kit::groundSpeed, 1.1}, {&Kit::blinkDistance, 1.25}}}},
}};
// clang-format on

static_assert(std::ranges::equal(buffKinds, allSpecies, {}, &BuffKind::species, &Species::name));

} // namespace soundcheck::full
