#pragma once

#include "model/games/coven_rush/full/state/creature.h"
#include "model/games/coven_rush/full/state/grounds.h"
#include "model/games/coven_rush/world/run_words.h"
#include "model/games/coven_rush/world/wave_clock.h"
#include "model/games/coven_rush/world/wave_order.h"

#include <span>

// Everything that changes during a run of the full rules, as one copyable value.
namespace soundcheck::full {

enum class Mode : unsigned char { Landed, Rising, Aloft, Landing, KnockedOut };

/// The state of her throwing arm.
struct Arm {
    Tick readyAt = 0;
    int volleysLeft = 0; ///< Of the burst under way.
    int bursts = 0;
    Point direction{1, 0};
    Tick heldFor = 0;
    Tick firedFor = 0;        ///< Toward the next letter that Cache leaves.
    std::vector<Tick> echoes; ///< When each echoed volley is due.
    std::vector<Tick> orbitBackAt;
};

/// Her times are on her own clock, State::now.
struct Witch {
    bool present = true; ///< An arena may leave her out.
    bool endlessHits = false;
    Point position = treehouse;
    Point velocity;
    Mode mode = Mode::Landed;
    double height = 0; ///< 1 at the treetops.
    int area = noArea;
    int circle = noLair; ///< The sleeping legend's circle that she has landed in.
    Point course;        ///< Aloft, the direction that she has been holding.
    double boost = 0;    ///< From 0 to 1.
    double load = 0;     ///< Of the sigils that she carries,
    Point pull;          ///< and the direction in which they pull her.

    Tick weighedAt = longAgo;
    Tick spellEndsAt = longAgo;
    int blinksSpent = 0;
    Tick blinkRefillAt = 0;
    Tick blinkedAt = longAgo;
    Tick slowedUntil = 0;
    double slowMult = 1;

    int hits = 0; ///< Those left.
    Tick hitAt = longAgo;
    Tick repairAt = 0;
    Point thrown; ///< What is left of a throw.
    Tick staggeredUntil = longAgo;
    Tick nextDropAt = 0; ///< While she is knocked out.
    Tick backAt = 0;

    int relics = 0; ///< Those that she carries.
    Arm arm;

    /// She can fire, use sigils and be hit.
    bool isLanded() const { return present && mode == Mode::Landed; }
};

struct Letter {
    enum class Kind : unsigned char { Thrown, Spot, Waiting };

    Kind kind = Kind::Thrown;
    Point position;
    Point direction;
    double radius = 0;
    double left = 0;   ///< Metres.
    double turnAt = 0; ///< With Spiral, what is `left` when it turns back.
    bool returning = false;
    bool spawns = false;
    bool lights = false; ///< It leaves lanterns.
    int pierces = 0;
    int rebounds = 0;
    int circle = noLair; ///< It vanishes on leaving the circle that it was thrown in.
    Tick fadesAt = farOff;
    std::vector<Handle> touched;
};

struct Blow {
    Handle from = nobody;
    Standing side = Standing::Wild; ///< The attacker's, when it struck.
    int species = 0;
    Delivery delivery = Delivery::Melee;
    double damage = 0;
    double knockback = 0;
    double slowTime = 0;
    double slowMult = 1;
    bool ramming = false; ///< From a charge or a pounce.
};

/// A shot, lob or beam under way.
struct Missile {
    Blow blow;  ///< For a beam, that of one tick.
    Point from; ///< A shot moves it.
    Point direction;
    double length = 0; ///< What is left to fly, the way to a lob's landing, or a beam's reach.
    double radius = 0;
    double speed = 0; ///< Metres a second for a shot, and radians a second for a beam's sweep.
    Target target;
    double siegeDamage = 0; ///< What it does to a soundsystem that is its target.
    Tick beganAt = 0;
    Tick endsAt = 0;

    Point end() const { return from + direction * length; }
};

/// A disc of ground that a snail has slimed, or that was hit a moment ago.
struct Patch {
    Point position;
    double radius = 0;
    Standing side = Standing::Wild;
    int species = 0;
    Tick beganAt = 0;
    Tick endsAt = 0;
};

/// A charge or pounce strikes each victim once.
struct Contact {
    Handle attacker = nobody;
    Target victim;

    bool operator==(const Contact&) const = default;
};

struct Soundsystem {
    int area = 0;
    int wave = 0;
    Point position;
    double radius = 0;
    double health = 0;
    double fullHealth = 0;
    Tick fellAt = farOff; ///< On her clock.
    double penalty = 0;   ///< The seconds that its fall took off the countdown.
    std::array<float, allSpecies.size()> damageBy{};

    bool stands() const { return health > 0; }
};

struct AreaLife {
    std::vector<Handle> wild; ///< Its own that are wild or dazed, its legend aside.
    int soundsystem = -1;
    int befriended = 0;
    bool friendly = false;   ///< Its legend's quest was done before its wave.
    bool isAttended = false; ///< She or a leashed animal is in or next to it.
    Tick idledAt = 0; ///< While it is live, the moment up to which its distant idlers were played.
    bool isGuarded = false; ///< A guard at its post can see into it.
    bool isLive = false;    ///< Its idlers move.
    int grown = 0;          ///< The creatures that it has gained.

    bool hasWoken() const { return soundsystem >= 0; }
};

/// The legend of the lair with the same index.
struct LegendLife {
    enum class Act : unsigned char { Waiting, WindingUp, Pawing, Charging, Braking, Returning };
    struct Aim {
        Target target;
        Point point;
    };

    Handle body = nobody;
    Mood mood = Mood::Asleep;
    Tick moodSince = 0;
    Act act = Act::Waiting;
    Tick actEnds = 0;
    std::vector<Aim> aims;
    bool questDone = false;
    bool gaveBuff = false;

    bool isAwake() const { return mood == Mood::Angry || mood == Mood::Happy; }
};

struct Buff {
    int species = 0; ///< Of the legend that gave it.
    double strength = 1;
};

enum class Fruit : unsigned char { None, Berry, Claimed };

/// How things stood as a wave landed.
struct WaveRecord {
    Tick at = 0;
    int area = noArea;
    int wild = 0;       ///< The area's unleashed creatures.
    int befriended = 0; ///< Those that she had won from it.
    double partyValue = 0;
    double siegeValue = 0;
    int marching = 0;
    bool friendly = false;
    std::optional<Mood> legend;
};

/// Its times are on her clock.
struct Tally {
    int hitsTaken = 0;
    int knockouts = 0;
    Tick firstKnockout = farOff;
    int lettersThrown = 0;
    int lettersLanded = 0;
    int befriended = 0;
    int leashed = 0; ///< By rune or by letter.
    int partyLost = 0;
    int berries = 0;
    int evolutions = 0;
    int quests = 0;
    int questsInTime = 0; ///< Done before the area's wave.
    Tick firstQuest = farOff;
    int relicsSpent = 0;
    Tick firstRelic = farOff;
    int legendsAngered = 0;
    Tick firstAnger = farOff;
    Tick firstLoss = farOff;
    std::vector<WaveRecord> waves;
    std::int64_t work = 0; ///< Steps of single bodies, by which keyframes are spaced.
};

struct State {
    Tick now = 0;   ///< Her clock, and the run's: one tick is one frame.
    Tick world = 0; ///< Everything else's, which falls behind while she stands in a circle.
    double worldOwed = 0;
    Ending ending = Ending::None;
    WaveClock clock;
    WaveOrder order;

    Witch witch;
    std::vector<Buff> buffs;
    std::vector<Letter> letters;

    std::vector<Creature> creatures;
    std::vector<Handle> stack; ///< Carried sigils, newest last.
    std::vector<Handle> parked;
    std::vector<Handle> happy; ///< No legend is in these three.
    std::vector<Handle> enraged;
    std::vector<Handle> dazed;
    std::vector<Handle> fine;   ///< Played at every step. Some may have gone since it was listed.
    std::vector<Handle> coarse; ///< Played once in `simLod.every` steps.
    Tick sortedAt = longAgo;    ///< When those two were listed.
    int ownFine = 0;            ///< How many of the fine were leashed then. They come first.
    Tick glancedAt = longAgo;   ///< When the fine last looked about them.
    Tick unseenFor = 0;         ///< How long what they saw then had been there, on average.
    std::vector<Handle> busy;   ///< The fine that have something to do before the next glance.

    std::vector<int> liveAreas;
    std::vector<int> watchedAreas; ///< Those whose wild are among the fine and the coarse.
    Tick surveyedAt = longAgo;     ///< When the live areas were listed,
    Point surveyedFrom;            ///< and where she was then.
    std::vector<Missile> missiles;
    std::vector<Patch> slime;
    std::vector<Patch> bursts;
    std::vector<Contact> contacts;

    std::vector<AreaLife> areas;
    std::vector<Soundsystem> soundsystems;
    std::vector<int> standing; ///< Places in `soundsystems`.
    std::vector<LegendLife> legends;
    std::vector<int> stirring; ///< The legends that are not asleep.
    Tick moodsCheckedAt = longAgo;
    std::vector<Point> relics; ///< Those still lying.
    std::vector<Fruit> bushes;
    Tally tally;

    /// The fine, less most of her own animals.
    std::span<const Handle> strangers() const { return std::span(fine).subspan(ownFine); }
};

} // namespace soundcheck::full
