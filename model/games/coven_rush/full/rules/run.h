#pragma once

#include "model/games/coven_rush/full/state/buffs.h"
#include "model/games/coven_rush/rules/purpose.h"

namespace soundcheck::full {

/// A species at a level, with `fight.scale`, `.speed` and `.momentum` applied.
struct Fighter {
    Delivery delivery = Delivery::Melee;
    AttackRules attack;
    double dps = 0; ///< These two are before the world knobs.
    double blow = 0;
    double speed = 0;
    double sprint = 0;
    double accel = 0;
    double body = 0;       ///< Its radius,
    double size = 0;       ///< as a melee blow sees it,
    double shotRadius = 0; ///< and as a shot, lob or beam does.
    double bandNear = 0;   ///< Metres.
    double bandFar = 0;
    double rangedStandOff = 0;

    /// The distance that it closes to.
    double standOff(double targetSize) const;
    /// The distance within which it may begin an attack.
    double strikingDistance(double targetSize) const;
};

/// Something that a run's story tells of. The rules only note these, and never read them.
struct Happening {
    enum class Kind {
        Wave,       ///< `area` wakes; `count` are enraged, worth `value`.
        Fall,       ///< `area` falls to `count`, worth `value`.
        March,      ///< They set out from `other` for `area`, where a siege is worth `joined`.
        Befriended, ///< This and the next six concern `creature`.
        Leashed,
        Parked,
        Evolved,
        Enraged,
        Beaten,
        Mood, ///< The legend in `area` goes from the Mood in `count` to that in `other`.
        Quest,
        RelicFound,
        Knockout, ///< By `creature`, with `count` sigils to drop.
        Hit,      ///< By `creature`.
        Siege,    ///< The species in `other` first strikes the soundsystem in `area`.
    };

    Kind kind = Kind::Wave;
    int area = noArea;
    Handle creature = nobody;
    int other = 0;
    int count = 0;
    double value = 0;
    double joined = 0;
    Tick at = 0; ///< The first frame that shows it.
    int wave = 0;
    Level level = Baby; ///< The creature's, as it happened.
    Handle attacker = nobody;
};

/// What the spacing needs of one creature, so that it can work without touching the rest.
struct Bulk {
    Point position;
    double body = 0;
    int place = 0; ///< In State::fine.
    Handle self = nobody;
    Handle quarry = nobody;
    bool chasing = false;
    bool takesRoom = false;
    Point push;
    Point crowding;
};

/// The latest result of a dear function, whose argument seldom changes.
template <typename Result, typename Argument = double>
class Latest {
public:
    template <typename Function>
    const Result& of(const Argument& argument, Function function) const
    {
        if (argument != m_argument) {
            m_argument = argument;
            m_result = function(argument);
        }
        return m_result;
    }

private:
    mutable std::optional<Argument> m_argument;
    mutable Result m_result = Result();
};

/// A state, with all that is needed to read it or play it on. It holds nothing from step to step
/// that could not be made again from the state.
struct Run {
    Run(const Rules& runRules, const Grounds& runGrounds, State& runState,
        std::vector<Happening>* runJournal = nullptr);

    const Rules& rules;
    const Grounds& grounds;
    State& state;
    std::vector<Happening>* journal;

    FightRules fight; ///< With its lengths scaled. In an arena, everyone sees without limit.
    Kit kit;
    std::array<std::array<Fighter, levelCount>, allSpecies.size()> fighters;

    bool takesShortcuts;
    /// The steps from one glance to the next. Bodies move at every step, but what changes slowly
    /// is decided only at a glance: whom to attack, where to stroll, and how to make room.
    Tick glance;
    Draw turnOrder;

    /// Those that can be attacked, as they stood when this step's fights first asked: see
    /// listSides().
    PointGrid friends{32};
    PointGrid hostiles{32};
    bool areSidesListed = false;
    /// For any one system to fill and use.
    PointGrid scratch{8};
    std::vector<int> neighbours;
    std::vector<Bulk> bulks;
    std::vector<std::pair<double, int>> line; ///< How far east each of the fine is, and its place.
    std::vector<Handle> awake;

    Latest<Step, WaveClock> nextWaveBeat;
    Latest<double> witchEasing;
    Latest<Turn> witchTurn;
    Latest<Point> boostCone;
    Latest<Turn> letterTurn;
    Latest<Point> letterCone;

    Creature& creature(Handle handle) { return state.creatures[handle]; }
    const Creature& creature(Handle handle) const { return state.creatures[handle]; }
    Handle handleOf(const Creature& one) const
    {
        return static_cast<Handle>(&one - state.creatures.data());
    }
    const Fighter& fighterOf(const Creature& one) const { return fighters[one.species][one.level]; }
    /// A fight length, speed or acceleration as the spec gives it, after the `fight.*` knobs.
    double metres(double length) const { return length * fight.scale; }
    double pace(double speed) const { return speed * fight.speed; }
    double thrust(double accel) const { return accel / fight.momentum; }
    bool isGlancing() const { return state.glancedAt == state.world; }
    /// A moment on the world's clock.
    Tick after(double seconds) const { return state.world + ticks(seconds); }
    Draw draw(Purpose purpose, const Creature& one) const
    {
        return Draw(grounds.seed(), purpose).of(one.key);
    }
    void note(Happening happening);
};

constexpr double witchSize = 0.5;       ///< Against melee,
constexpr double witchShotRadius = 0.3; ///< against shots, lobs and beams,
constexpr double witchBody = 0.4;       ///< and against a charge.

Point positionOf(const Run& run, Target target);
Point velocityOf(const Run& run, Target target);
double sizeOf(const Run& run, Target target);

/// Whether those of two standings fight, given that they are of different species.
constexpr bool areOpposed(Standing a, Standing b)
{
    const auto fights = [](Standing hostile, Standing other) {
        return (hostile == Standing::Wild && other == Standing::Leashed) ||
               (hostile == Standing::Enraged &&
                (other == Standing::Leashed || other == Standing::Happy));
    };
    return fights(a, b) || fights(b, a);
}

inline bool areFoes(const Creature& a, const Creature& b)
{
    return a.species != b.species && areOpposed(a.standing, b.standing);
}

/// Whether it can attack and be attacked just now.
inline bool takesPart(const Run& run, const Creature& one)
{
    if (one.level == Baby || one.phase == Phase::Tunnelling) {
        return false;
    }
    const AreaLife& area = run.state.areas[one.area];
    switch (one.standing) {
    case Standing::Wild:
        return one.level != Legend && !one.napping && !area.friendly;
    case Standing::Happy:
        return one.level == Legend || !run.fight.happyNeedCompany || one.target.moves() ||
               area.isAttended;
    case Standing::Leashed:
        return !one.travelling;
    case Standing::Enraged:
        return true;
    case Standing::Dazed:
    case Standing::Gone:
        break;
    }
    return false;
}

/// Whether a letter would fill its meter.
inline bool takesLetters(const Run& run, const Creature& one)
{
    const bool hasMeter =
        one.standing == Standing::Wild || one.standing == Standing::Dazed ||
        (one.standing == Standing::Happy && run.rules.game.leash.by == Leashing::SecondMeter);
    return hasMeter && one.level != Legend && !one.napping && one.phase != Phase::Tunnelling;
}

/// Its meter now, from 0 to 1, after any drain.
double affectionOf(const Run& run, const Creature& one);
/// The witch, or its parked sigil.
Point leashPointOf(const Run& run, const Creature& one);
/// Up to this share of its length, a leash is slack.
constexpr double slackShare = 0.85;
/// How taut a leash of this length is, from 0.
double tensionAt(const Rules& rules, double distance);
/// Whether a happy creature's rune can be picked up.
bool hasRune(const Run& run, const Creature& one);
bool canBlink(const Run& run);
inline bool isStaggered(const State& state)
{
    return state.now < state.witch.staggeredUntil;
}

/// F, from its present health.
double valueOf(const Run& run, const Creature& one);
double valueOf(const Run& run, const std::vector<Handle>& handles);
/// Carried and parked.
double partyValue(const Run& run);
/// Of all the besiegers.
double siegeValue(const Run& run);
std::array<int, levelCount> partyByLevel(const State& state);

/// All that are marching on or striking one soundsystem.
struct Siege {
    int soundsystem = 0;
    int count = 0;
    double value = 0;
};

/// In the order in which their soundsystems were raised.
std::vector<Siege> siegesOf(const Run& run);
int legendsIn(const State& state, Mood mood);
/// A place in State::soundsystems, or -1 if none stands.
int nearestSoundsystem(const State& state, Point point);
/// On the world's clock, like `State::world`. The areas that it will wake begin
/// `state.order.upcoming()`.
Tick nextWaveAt(const Run& run);

} // namespace soundcheck::full
