#pragma once

#include "model/games/coven_rush/full/state/motion.h"
#include "model/games/coven_rush/rules/bestiary.h"

namespace soundcheck::full {

/// A creature's place in State::creatures, which it keeps for the whole run.
using Handle = int;
constexpr Handle nobody = -1;

/// A legend is Wild while asleep or restless, Enraged while angry, and Happy while happy.
enum class Standing : unsigned char { Wild, Dazed, Happy, Leashed, Enraged, Gone };

/// What a fighter is in the middle of. Most end at Creature::phaseEnds.
enum class Phase : unsigned char {
    Free,
    Reacting,
    WindingUp,
    Lunging,
    Beaming,
    Pawing, ///< The wind-up of a charge.
    Charging,
    Braking,
    Winded, ///< After a charge that touched nothing.
    Stunned,
    Leaping,
    Tunnelling,
    Bracing,
    Sidestepping,
};

/// How closely a creature is played. A distant one is played with its whole area, or not at all.
enum class Detail : unsigned char { Distant, Coarse, Fine };

struct Target {
    enum Kind : unsigned char { None, Witch, Creature, Soundsystem };

    Kind kind = None;
    int index = 0; ///< A handle, or a place in State::soundsystems.

    bool operator==(const Target&) const = default;
    /// The witch or a creature.
    bool moves() const { return kind == Witch || kind == Creature; }
};

/// Its times are on the world's clock. What every step reads comes first.
struct Creature {
    Point position;
    Point velocity;
    Standing standing = Standing::Wild;
    Level level = Baby;
    unsigned char species = 0;
    Detail detail = Detail::Distant;
    Phase phase = Phase::Free;
    bool napping = false;
    bool parked = false;     ///< Leashed to a sigil on the ground, rather than to her.
    bool travelling = false; ///< Leashed, and out of the posse.
    Target target;
    int area = 0; ///< The one that it belongs to.
    Tick shovedUntil = 0;
    Point glide;  ///< What it moves at each step until the next glance, if it is at ease,
    Point easing; ///< and what the bodies round it push it by, whatever it is doing.
    Tick phaseEnds = 0;
    Tick readyAt = 0;     ///< For its attack,
    Tick moveReadyAt = 0; ///< and for its special move.

    double health = 0;
    double fullHealth = 0;
    Point crowding;    ///< Away from the bodies round it.
    Point aim;         ///< The place that its wind-up, charge or leap is fixed on.
    Point heading;     ///< The direction of a charge or sidestep.
    Point place;       ///< In a pack, the side of the target that it takes.
    Point shove;       ///< Its velocity while it is knocked back.
    double stride = 0; ///< What is left of a lunge, or the speed of a charge.
    Tick phaseBegan = 0;
    Tick placedAt = longAgo;
    Tick slowedUntil = 0;
    Tick dugInUntil = 0;
    Tick engagedAt = longAgo; ///< When it last had a target or was hit.
    float slowMult = 1;
    bool sprung = false;     ///< An ambusher that has broken cover.
    bool retreating = false; ///< Wild, and running home.
    bool keepsToLair = false;
    int siege = -1; ///< The soundsystem that it counts against, while it is enraged.

    std::uint64_t key = 0; ///< Its subject in random draws.
    double pace = 1;
    Point goal; ///< Where it is ambling.
    Tick restUntil = 0;
    int strolls = 0;

    double affection = 0; ///< Its meter as of `letterAt`: see affectionOf().
    Tick letterAt = longAgo;
    Tick standingSince = 0;

    Point sigil; ///< While it is parked.
    int sigilArea = 0;
    int bush = -1; ///< Whose berry it has claimed.
    Tick eatenAt = farOff;
    Tick hungryAt = 0;
    Tick evolvesAt = farOff;
    double berries = 0; ///< Toward its next level.

    const SpeciesKind& kind() const { return bestiary[species]; }
    bool isHostile() const { return standing == Standing::Wild || standing == Standing::Enraged; }
    bool isCarried() const { return standing == Standing::Leashed && !parked; }
    /// Young or adult.
    bool isFighter() const { return level == Young || level == Adult; }
    /// It has no target, and is in the middle of nothing.
    bool isAtEase() const
    {
        return target.kind == Target::None && phase == Phase::Free && level != Legend;
    }
};

} // namespace soundcheck::full
