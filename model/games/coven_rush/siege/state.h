#pragma once

#include "model/games/coven_rush/world/forest_replay.h"
#include "model/games/coven_rush/world/march.h"
#include "model/games/coven_rush/world/run_words.h"
#include "model/games/coven_rush/world/wave_clock.h"
#include "model/games/coven_rush/world/wave_order.h"

#include <map>

namespace soundcheck::siege {

struct Context;

/// Besiegers that began on one point with one level. They move, fight and stall as one. Their
/// numbers are fixed when they wake, so a branch changes only those that wake after it.
struct Pack {
    std::int64_t id = 0; ///< The first member's. The others follow it.
    int origin = 0;      ///< The area that they woke in.
    int count = 0;
    Level level = Young;
    double dps = 0;
    double reach = 0;
    Millionths fullHealth = 0; ///< These four are each member's.
    Millionths health = 0;
    Millionths blow = 0; ///< Damage a step.
    Millionths value = 0;

    Walk walk;
    Step walkStart = 0; ///< As if the walk had never been interrupted.
    bool stalls = false;

    /// Set while they stand and fight a happy legend: the steps that they had walked.
    std::optional<Step> heldAfter;
    Millionths hurt = 0;         ///< What each takes a step while held.
    Step nextGuardCheck = never; ///< They cannot meet a happy legend before this.

    Step walkedBy(Step now) const
    {
        return heldAfter.value_or(std::min(now - walkStart, walk.steps));
    }
    Point positionAt(Step now) const { return walk.after(walkedBy(now)); }
    /// `never` or later for one that will not strike as things stand.
    Step firstBlow() const
    {
        // Stalling is a coin toss, so arithmetic is far cheaper than a branch.
        return heldAfter ? never : walkStart + walk.steps + static_cast<Step>(stalls) * never;
    }
};

/// Its health is only brought up to date when its siege changes. Between changes, the health at any
/// step and the step of its fall follow from when each pack arrives.
struct Soundsystem {
    int area = 0;
    int wave = 0; ///< The one that woke it: 0 for home.
    Point position;
    double radius = 0;
    Step wokeAt = 0;
    Millionths fullHealth = 0;
    Millionths health = 0; ///< At settledAt.
    Step settledAt = 0;
    Step struckAt = never; ///< The first blow, if it came before settledAt.
    Step fallsAt = never;  ///< As its siege stands; once fallen, when it did.
    double penalty = 0;    ///< Seconds that its fall took off the countdown.
    std::vector<Pack> besiegers;
    Millionths siegeValue = 0;
    Millionths garrison = 0; ///< The F of the animals that she has posted here.

    Millionths healthAt(Step now) const;
    Step firstBlowBefore(Step now) const;
    bool hasFallenBy(Step now) const { return fallsAt <= now; }
    int besiegerCount() const;

    /// Call before changing the besiegers,
    void settle(Step now);
    /// and this after.
    void forecast();
    /// Starts the besiegers from `firstNew` on their walks here, from wherever they stand.
    void admit(std::size_t firstNew, Step now, const Context& context);
};

/// A happy legend.
struct Guard {
    int area = 0;
    Point position;
    Millionths fullHealth = 0;
    Millionths health = 0;
    Millionths blow = 0;
    Millionths healing = 0; ///< A step.
    Millionths hurt = 0;    ///< What it takes a step from those that it holds.
    bool fighting = false;
};

struct PretendPlayer {
    Millionths value = 0;
    Step busyUntil = 0;
    int siegesBeaten = 0;
    /// Under logistics: where she and her posse are, and the soundsystem they reach at busyUntil.
    Point position;
    std::optional<int> boundFor;
};

/// What the pretend player needs besides, if she plays as the skilled bot does.
struct Recruiter {
    enum class Task { Resting, Travelling, Inviting, Answering, Holding };

    Task task = Task::Resting;
    int area = noArea; ///< Where her task is.
    Point from;        ///< Where she was when it began,
    Step since = 0;    ///< and when that was.
    int waveAnswered = 0;
    Millionths posse = 0;
    int recruits = 0;
    int fighters = 0;                      ///< Of those,
    Millionths fightersValue = 0;          ///< and their F when they were won.
    std::map<int, std::array<int, 3>> won; ///< By area, then by level.

    std::array<int, 3> wonFrom(int place) const
    {
        const auto found = won.find(place);
        return found == won.end() ? std::array<int, 3>{} : found->second;
    }
};

/// The field at one moment.
struct Tally {
    Millionths biggestSiege = 0;
    Millionths allSieges = 0;
    Millionths player = 0;
    int sieges = 0;
    int standing = 0;

    bool operator==(const Tally&) const = default;
};

/// The whole of a run at one step. It holds no pointers, so a keyframe is a copy.
struct State {
    Step now = 0;
    Ending ending = Ending::None;
    WaveClock clock;
    WaveOrder order;
    std::vector<GrowthRules> growthByWave; ///< The rule in force at each wave so far.
    std::vector<Soundsystem> soundsystems; ///< In order of waking, from home.
    std::vector<int> standing;             ///< Indices of those that stand, in that order.
    std::vector<Guard> guards;
    bool guardJustFell = false; ///< Those that it held are released at the next step.
    PretendPlayer player;
    Recruiter recruiter;
    double directorBudget = 0;
    int directorAdults = 0; ///< Bought for the next area to wake.

    std::vector<Tally> waveTallies; ///< At the end of each wave.
    int peakStanding = 1;
    Millionths peakSiege = 0;
    Step quietSteps = 0; ///< With no soundsystem struck. Counted only while events are told.

    Tally tally() const;
};

/// What the engine reads as it changes a State.
struct Context {
    const Rules& rules;
    const Forest& forest;
    Seed seed = 0;
    std::vector<ForestEvent>* events = nullptr; ///< Null in a batch.

    double secondsAt(Step step) const
    {
        return fromMillionths(step * toMillionths(rules.siege.step));
    }
};

} // namespace soundcheck::siege
