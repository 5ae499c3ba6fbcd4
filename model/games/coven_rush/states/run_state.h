#pragma once

#include "model/games/coven_rush/states/lookout.h"
#include "model/games/coven_rush/states/signals.h"
#include "model/games/coven_rush/world/forest_frame.h"
#include "model/games/coven_rush/world/run_words.h"
#include "model/games/coven_rush/world/wave_clock.h"
#include "model/games/coven_rush/world/wave_order.h"

#include <queue>

namespace soundcheck::states {

constexpr int noSoundsystem = -1;

/// How an area's happy fighters fared against its own enraged.
enum class LocalFight : unsigned char { None, Open, Won, Lost };

struct AreaLife {
    std::vector<Birth> wild;         ///< Oldest first. They stand still, so this is all they need.
    int soundsystem = noSoundsystem; ///< Set once it has woken.
    int kin = 0;                     ///< Born here, and neither leashed nor gone.
    int enraged = 0;                 ///< Born here, wherever they have marched.
    int happyFighters = 0;
    double invitedValue = 0; ///< The F invited before it woke,
    double wokenValue = 0;   ///< and the F that was left to turn enraged.
    LocalFight localFight = LocalFight::None;
    Mood mood = Mood::Asleep; ///< Its legend's.
    Step restlessSince = 0;
    bool menaced = false; ///< Its site is in an angry legend's range.
    bool grazed = false;

    bool hasWoken() const { return soundsystem != noSoundsystem; }
};

struct Soundsystem {
    int area = 0;
    int wave = 0;
    Point position;
    double radius = 0;
    Millionths health = 0;
    Millionths fullHealth = 0;
    Millionths damage = 0; ///< A step, from all that strike it,
    Millionths spared = 0; ///< less what fights keep from it in this step.
    Millionths siegeValue = 0;
    int siegeCount = 0;
    Step raisedAt = 0;
    std::optional<Step> fellAt; ///< The first frame in which it is down.
};

/// An area's happy creatures.
struct Guard {
    int area = 0;
    Band band;
    Lookout lookout; ///< Round the place where they gather.
};

struct HappyLegend {
    int area = 0;
    Point lair;
    Millionths health = 0;
    Millionths fullHealth = 0;
    Step readyAt = 0;
    Lookout near;
    Lookout inRange;
};

struct AngryLegend {
    int area = 0;
    Point lair;
    Step readyAt = 0;
    Step lookAt = 0; ///< The army cannot be in range before this.
};

enum class Errand : unsigned char { Idle, Leash, InviteDazed, Hold, ToSiege, Fly, Relic, Invite };

struct Task {
    Errand errand = Errand::Idle;
    Step startedAt = 0;
    Step endsAt = 0;
    int place = 0;            ///< A soundsystem for a siege, otherwise an area.
    Handle creature = 0;      ///< For leashing, and for inviting a dazed one.
    std::vector<Birth> crowd; ///< The wild ones that she is inviting.
};

struct Witch {
    Point position; ///< It changes as a flight ends, like every task's effect.
    Task task;
    int area = noArea;         ///< The one that she flew to, to recruit.
    int siege = noSoundsystem; ///< The one that she is bound for or holding.
    Lookout siegeLookout;
    std::vector<Handle> toLeash;
    int relicsHeld = 0;
    int relicsToFind = 0;
};

struct Army {
    Band band;
    Point position;
    Point post; ///< Under the mass policy.
    Step choosePostAt = 0;
    double berries = 0;
    Lookout lookout; ///< Wider than its fights, and moved only when the army strays.
};

struct Dazed {
    Handle creature = 0;
    Step until = 0;
};

/// When a marcher will reach its target, unless a fight holds it up.
struct Arrival {
    Step at = 0;
    Handle creature = 0;
    int leg = 0;

    bool operator>(const Arrival& other) const { return at > other.at; }
};

/// Running totals.
struct Tally {
    int born = 0;
    int invites = 0;
    int leashed = 0;
    int evolved = 0;
    int relicsPlaced = 0;
    int angered = 0;
    int wornDown = 0;
    int enragedBeaten = 0;
    int shotDown = 0;    ///< Enraged creatures that happy legends finished off.
    int lostToAnger = 0; ///< Leashed ones that angry legends did.
    double hazardSeconds = 0;
    int peakStanding = 1;
    Millionths peakArmy = 0;
    Step idleSteps = 0; ///< In this wave.
    std::optional<int> starvedIn;
    std::array<std::optional<Step>, signalCount> signalAt;
};

/// Everything that changes during a run. A plain value, so a keyframe is a copy.
struct RunState {
    Step now = 0;
    Ending ending = Ending::None;
    WaveClock clock;
    Step waveLookAt = 0; ///< No wave is due before this. Whatever hastens one sets it back.
    const Rules* rules = nullptr; ///< The schedule's, by which the last step was played.
    WaveOrder order;
    std::vector<AreaLife> areas;
    int recruitsLeft = 0; ///< Wild creatures in areas that have not woken.

    std::vector<Creature> creatures; ///< All that were ever anything but wild.
    std::vector<Handle> enraged;
    std::vector<Dazed> dazed;
    std::vector<Handle> fighting; ///< The enraged that this step's fights hold,
    std::vector<Point> fights;    ///< and where those are.
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;

    std::vector<Soundsystem> soundsystems; ///< Home first, then in order of waking.
    std::vector<int> standing;
    bool lastStand = false;

    Witch witch;
    Army army;
    std::vector<Guard> guards; ///< In order of area.
    Step guardsQuietUntil = never;

    std::vector<HappyLegend> happyLegends; ///< These two are in order of area.
    std::vector<AngryLegend> angryLegends;
    Step angryLookAt = never;
    std::vector<int> lonely; ///< Areas whose legend is asleep or restless, and may have no kin.
    Step checkMoodsAt = 0;

    Lookout homeLookout;
    Step traceAt = 0;
    Tally tally;
};

} // namespace soundcheck::states
