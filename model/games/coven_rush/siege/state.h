#pragma once

#include "model/games/coven_rush/world/forest_replay.h"
#include "model/games/coven_rush/world/march.h"
#include "model/games/coven_rush/world/run_words.h"
#include "model/games/coven_rush/world/wave_clock.h"
#include "model/games/coven_rush/world/wave_order.h"

#include <map>
#include <ranges>

namespace soundcheck::siege {

/// Besiegers that began on one point with one level. They move, fight and stall as one. Their
/// numbers are fixed when they wake, so a branch changes only those that wake after it.
struct Pack {
    Pack();

    std::int64_t id = 0; ///< The first member's. The others follow it.
    int origin = 0;      ///< The area that they woke in.
    int count = 0;
    Level level = Young;
    bool stalls = false;
    bool isHeld = false; ///< They stand and fight a happy legend.
    double dps = 0;
    double reach = 0;
    Millionths fullHealth = 0; ///< These four are each member's.
    Millionths health = 0;
    Millionths blow = 0; ///< Damage a step.
    Millionths value = 0;

    Draw stallLuck{0, Purpose::Stall}; ///< The part of the draw that is the same on every walk.
    Walk walk;
    Step walkStart = 0;  ///< As if the walk had never been interrupted.
    Step stopsAfter = 0; ///< Steps into the walk: all of them, unless they are held.
    Step firstBlow = 0;  ///< `never` or later for one that will not strike as things stand.

    Millionths hurt = 0;         ///< What each takes a step while held.
    Step nextGuardCheck = never; ///< They cannot meet a happy legend before this.

    Step walkedBy(Step now) const { return std::min(now - walkStart, stopsAfter); }
    Point positionAt(Step now) const { return walk.after(walkedBy(now)); }

    /// Starts them on `walk`, to the soundsystem in an area.
    void setOut(Step now, std::uint64_t areaKey, double stallChance)
    {
        // This is stallsAfter(). It is a coin toss, so arithmetic is far cheaper than a branch.
        stalls = (int{stallLuck.of(areaKey).chance(stallChance)} & int{walk.steps > 0}) != 0;
        walkFrom(now);
        hurt = 0;
        nextGuardCheck = now;
    }
    void hold(Step now)
    {
        stopsAfter = walkedBy(now);
        isHeld = true;
        firstBlow = never;
    }
    void release(Step now) { walkFrom(now - walkedBy(now)); }

private:
    void walkFrom(Step start)
    {
        isHeld = false;
        walkStart = start;
        stopsAfter = walk.steps;
        firstBlow = start + walk.steps + static_cast<Step>(stalls) * never;
    }
};

/// Defaulted out here, it spares each new pack being wiped first.
inline Pack::Pack() = default;

/// Its health is only brought up to date when its siege changes. Between changes, the health at any
/// step and the step of its fall follow from when each pack arrives.
struct Soundsystem {
    Soundsystem(const Forest& forest, int inArea, int byWave, Step now, const CombatRules& combat);

    int area = 0;
    int wave = 0; ///< The one that woke it: 0 for home.
    std::uint64_t areaKey = 0;
    Point position;
    double radius = 0;
    Step wokeAt = 0;
    Millionths fullHealth = 0;
    Millionths health = 0; ///< At settledAt.
    Step settledAt = 0;
    Step struckAt = never;      ///< The first blow, if it came before settledAt.
    Step fallsAt = never;       ///< As its siege stands; once fallen, when it did.
    double penalty = 0;         ///< Seconds that its fall took off the countdown.
    std::vector<int> besiegers; ///< Places in State::packs, in order of setting out.
    Millionths siegeValue = 0;
    Millionths garrison = 0; ///< The F of the animals that she has posted here.

    bool hasFallenBy(Step now) const { return fallsAt <= now; }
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
    std::vector<Pack> packs; ///< All that have woken, so that a march moves only their numbers.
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

    auto packsAt(const Soundsystem& soundsystem)
    {
        return soundsystem.besiegers |
               std::views::transform([all = packs.data()](int pack) -> Pack& { return all[pack]; });
    }
    auto packsAt(const Soundsystem& soundsystem) const
    {
        return soundsystem.besiegers |
               std::views::transform(
                   [all = packs.data()](int pack) -> const Pack& { return all[pack]; });
    }
    int countAt(const Soundsystem& soundsystem) const;
    Millionths healthOf(const Soundsystem& soundsystem) const;
    /// `never` if it is still to come.
    Step firstBlowOn(const Soundsystem& soundsystem) const;

    /// Call before changing its besiegers,
    void settle(Soundsystem& soundsystem) const;
    /// and this after.
    void forecast(Soundsystem& soundsystem) const;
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
