#include "model/games/coven_rush/full/state/buffs.h"

namespace soundcheck::full {
namespace {

/// A number that a buff scales or adds to.
struct Change {
    double Kit::* value = nullptr;
    double scale = 1;
    double add = 0;
};

/// A behaviour, of which each copy gives `each`, up to `most`.
struct Knack {
    int Kit::* count = nullptr;
    int most = 0;
    int each = 1;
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
    {"boar", "Momentum", "a burst of speed after a blink", {&Kit::momentum, 2}},
    {"snail", "Spiral", "letters turn back and can hit again", {&Kit::spiral, 1}},
    {"fox", "Charm", "letters home hard", {&Kit::charm, 1}},
    {"ram", "Steady", "full speed while firing", {&Kit::steady, 1}},
    {"woodlouse", "Rear guard", "a letter backward with each burst", {&Kit::rearGuard, 3}},
    {"hedgehog", "Curl", "untouchable for longer in a blink", {}, {{{&Kit::blinkGone, 1, 0.35}}}},
    {"squirrel", "Cache", "firing leaves letters waiting", {&Kit::cache, 3}},
    {"wolf", "Howl", "a ring of letters on every fifth burst", {&Kit::howl, 3}},
    {"stag", "Pierce", "letters pass through an animal", {&Kit::pierce, 4}},
    {"stoat", "Frenzy", "befriending gives a blink back", {&Kit::frenzy, 1}},
    {"snake", "Strike", "faster letters", {}, {{{&Kit::letterSpeed, 1.4}}}},
    {"hare", "Dash bursts", "two more blinks", {&Kit::spareBlinks, 4, 2}},
    {"owl", "Echo", "each burst repeats", {&Kit::echo, 3}},
    {"bear", "Wind-up", "letting go of fire throws a fan", {&Kit::windUp, 2}},
    {"toad", "Spawn", "a hit yields three more letters", {&Kit::spawn, 2}},
    {"otter", "Skimming stone", "letters rebound to another animal", {&Kit::skimming, 4}},
    {"lynx", "Poise", "sharper starts and turns", {},
     {{{&Kit::groundAcceleration, 2}, {&Kit::turnRate, 1.4}}}},
    {"elk", "Slip past", "the enraged do not block letters", {&Kit::slipPast, 1}},
    {"raven", "Wings", "faster flight", {}, {{{&Kit::treetopSpeed, 1.2}}}},
    {"bat", "Flit", "longer blinks", {}, {{{&Kit::blinkDistance, 1.5}}}},
    {"mole", "Burrow", "quicker rising and landing", {},
     {{{&Kit::riseTime, 0.5}, {&Kit::descendTime, 0.5}}}},
    {"beaver", "Decoy", "a blink leaves a letter waiting", {&Kit::decoy, 2}},
    {"beetle", "Fan", "two more letters a volley", {&Kit::fan, 3}},
    {"moth", "Flutter", "one more volley a burst", {}, {{{&Kit::burst, 1, 1}}}},
    {"marten", "Scamper", "faster on the ground", {}, {{{&Kit::groundSpeed, 1.2}}}},
    {"salamander", "Quick fire", "a shorter cooldown", {}, {{{&Kit::cooldown, 0.6}}}},
    {"glowworm", "Lanterns", "letters leave spots that hit", {&Kit::lanterns, 1}},
    {"spider", "Long thread", "longer range", {}, {{{&Kit::range, 1.5}}}},
    {"dormouse", "Lullaby orbit", "two letters circle her", {&Kit::orbit, 3}},
    {"newt", "Newt's flick", "faster letters that fly farther", {},
     {{{&Kit::letterSpeed, 1.2}, {&Kit::range, 1.2}}}},
    {"heron", "Heron's stride", "faster on the ground, and longer blinks", {},
     {{{&Kit::groundSpeed, 1.1}, {&Kit::blinkDistance, 1.25}}}},
}};
// clang-format on

static_assert(std::ranges::equal(buffKinds, allSpecies, {}, &BuffKind::species, &Species::name));

struct Limit {
    double Kit::* value;
    double least;
    double most;
};

constexpr std::array<Limit, 13> buffLimits{{
    {&Kit::burst, 1, 8},
    {&Kit::cooldown, 0.15, 10},
    {&Kit::letterSpeed, 5, 72},
    {&Kit::range, 5, 75},
    {&Kit::radius, 0.2, 2},
    {&Kit::blinkDistance, 2, 25},
    {&Kit::blinkGone, 0, 0.8},
    {&Kit::groundSpeed, 1, 35},
    {&Kit::groundAcceleration, 1, 80},
    {&Kit::turnRate, 30, 400},
    {&Kit::treetopSpeed, 5, 80},
    {&Kit::riseTime, 0.15, 5},
    {&Kit::descendTime, 0.15, 5},
}};

Kit plainKit(const Rules& rules)
{
    const FlightRules& flight = rules.game.flight;
    const InviteRules& invites = rules.game.invites;
    return {.burst = static_cast<double>(rules.letters.burst),
            .cooldown = rules.letters.cooldown,
            .letterSpeed = invites.speed,
            .range = invites.range,
            .radius = invites.radius,
            .blinkDistance = flight.blinkDistance,
            .blinkGone = flight.blinkGone,
            .groundSpeed = rules.travel.groundSpeed,
            .groundAcceleration = flight.groundAcceleration,
            .turnRate = flight.turnRate,
            .treetopSpeed = rules.travel.treetopSpeed,
            .riseTime = rules.travel.riseTime,
            .descendTime = rules.travel.descendTime};
}

} // namespace

Kit kitOf(const Rules& rules, const std::vector<Buff>& buffs)
{
    const Kit plain = plainKit(rules);
    Kit kit = plain;
    Kit added;
    for (const Buff& buff : buffs) {
        const BuffKind& kind = buffKinds[buff.species];
        const double power = rules.game.quests.buffPower * buff.strength;
        if (const auto count = kind.knack.count) {
            const int gain = static_cast<int>(std::ceil(kind.knack.each * power));
            kit.*count = std::min(kit.*count + gain, kind.knack.most);
        }
        for (const Change& change : kind.changes) {
            if (change.value) {
                kit.*change.value *= std::max(0.0, 1 + (change.scale - 1) * power);
                added.*change.value += change.add * power;
            }
        }
    }
    for (const auto& [value, least, most] : buffLimits) {
        // The limits bind buffs. A designer's own value may lie outside them.
        kit.*value = std::clamp(kit.*value + added.*value, std::min(least, plain.*value),
                                std::max(most, plain.*value));
    }
    kit.burst = std::ceil(kit.burst);
    return kit;
}

std::string_view buffName(int species)
{
    return buffKinds[species].name;
}

std::string_view buffEffect(int species)
{
    return buffKinds[species].effect;
}

} // namespace soundcheck::full
