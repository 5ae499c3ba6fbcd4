#pragma once

#include "model/games/coven_rush/rules/arena_setup.h"

#include <span>

// Reading, checking and describing the set-up of a fight.
namespace soundcheck::arena {

constexpr int mostOnASide = 500;
constexpr int mostBuffs = 100;
constexpr double shortestDistance = 1;
constexpr double longestDistance = 500;
constexpr double widestArea = 5000;
constexpr double shortestCap = 1;
constexpr double longestCap = 3600;

enum class Movement : unsigned char {
    Stand,
    Circle,
    Walk, ///< This and the next four are escapes, which begin with a charge or a leap.
    Side,
    Blink,
    BlinkSide,
    BlinkThrough,
    Greedy,
    Kiter,
    Skilled,
};

struct MovementInfo {
    std::string_view id;    ///< As ArenaSetup::movement holds it.
    std::string_view label; ///< For a menu.
    std::string_view verb;  ///< Follows "she".
    std::string_view help;
};

/// In the order of Movement.
std::span<const MovementInfo> movements();
/// In the order of ArenaLayout.
constexpr std::array<std::string_view, 3> layoutNames{"lines", "ring", "scatter"};

// These ignore letter case, and throw an InputError that offers the nearest name.
Movement movementNamed(std::string_view id);
ArenaLayout layoutNamed(std::string_view name);
/// A plural will do.
int speciesIndex(std::string_view name);
/// The species that gives a buff, from that species' name or the buff's own.
int buffGiver(std::string_view name);
const ArenaSetup& setupNamed(std::span<const ArenaSetup> setups, std::string_view name);

/// Reads "8 adult boars, young wolf". The count is 1 and the level adult unless they are given.
std::vector<ArenaGroup> parseSide(std::string_view text);
/// The set-up with its names in their proper spelling. Throws an InputError if it cannot be fought.
ArenaSetup checked(ArenaSetup setup);

int headCount(const std::vector<ArenaGroup>& side);
inline bool hasWitch(const ArenaSetup& setup)
{
    return !setup.movement.empty();
}
/// Whether any of her party is young or adult.
bool partyFights(const ArenaSetup& setup);

/// "wolves"
std::string pluralOf(std::string_view species);
/// "8 adult boars, 1 young wolf", which parseSide() reads back.
std::string sideText(const std::vector<ArenaGroup>& side);
/// "The witch among 8 adult boars". The set-up's name, if it has one.
std::string titleOf(const ArenaSetup& setup);
/// All of a checked set-up, in a few sentences.
std::string inWords(const ArenaSetup& setup);
/// Sentences about a checked set-up that can be fought, but probably not as was meant.
std::vector<std::string> warningsAbout(const ArenaSetup& setup);

/// Fights to start from, one of each kind.
const std::vector<ArenaSetup>& examples();

} // namespace soundcheck::arena
