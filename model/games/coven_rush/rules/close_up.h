#pragma once

#include "model/base/geometry.h"

#include <vector>

// The parts of a frame that only a model with bodies has, and that show when the map is zoomed in.
namespace soundcheck {

enum class Pose : unsigned char {
    Plain,
    Napping,
    WindingUp,
    Lunging,
    Charging,
    Airborne,
    Underground,
    Braced,
    Helpless, ///< Stunned, or winded after a miss.
    Eating,
    Evolving,
    Travelling,
};

struct BodyMark {
    float radius = 0; ///< Metres. 0 in a model that has no bodies.
    Point facing;     ///< A unit vector, or nothing.
    float affection = 0;
    Pose pose = Pose::Plain;
    bool slowed = false;

    bool operator==(const BodyMark&) const = default;
};

/// An attack that is coming or under way.
struct ThreatMark {
    enum class Kind : unsigned char {
        Aim,   ///< A wind-up, from the attacker to the point that it fixed on.
        Lane,  ///< A charge's path.
        Zone,  ///< The disc round `to` that a lob, leap or pulse will hit.
        Shot,  ///< In flight at `from`, heading for `to`.
        Lob,   ///< In the air at `from`, landing on the disc round `to`.
        Beam,  ///< Burning along the line.
        Burst, ///< The disc round `to` has just been hit.
        Trail, ///< A patch of slime round `to`.
    };

    Kind kind = Kind::Aim;
    Point from;
    Point to;
    float radius = 0;   ///< Of the disc, or half the width of the line.
    float progress = 0; ///< From 0 as it begins to 1 as it lands or fades.
    bool friendly = false;

    bool operator==(const ThreatMark&) const = default;
};

struct LetterMark {
    Point position;
    Point velocity;
    float radius = 0;

    bool operator==(const LetterMark&) const = default;
};

struct LeashMark {
    Point animal;
    Point anchor; ///< The witch, or a parked sigil.
    float tension = 0;

    bool operator==(const LeashMark&) const = default;
};

struct ItemMark {
    enum class Kind : unsigned char { Berry, Rune, Sigil, Relic };

    Kind kind = Kind::Berry;
    Point position;

    bool operator==(const ItemMark&) const = default;
};

/// The witch, where she can be hit.
struct WitchBodyMark {
    Point velocity;
    float height = 0; ///< 0 on the ground, 1 at the treetops.
    int hits = 0;     ///< Those left. 0 while she is knocked out.
    int mostHits = 0; ///< 0 if they are endless.
    float hurt = 0;   ///< 1 as a blow lands, fading to 0.
    bool staggered = false;
    bool untouchable = false;

    bool operator==(const WitchBodyMark&) const = default;
};

struct CloseUp {
    std::vector<ThreatMark> threats;
    std::vector<LetterMark> letters;
    std::vector<LeashMark> leashes;
    std::vector<ItemMark> items;

    bool operator==(const CloseUp&) const = default;
};

} // namespace soundcheck
