#pragma once

#include "model/games/coven_rush/full/rules/run.h"
#include "model/games/coven_rush/full/state/controls.h"

namespace soundcheck::full {

/// What a bot is up to, as a plain value that is cheap to compare at every step.
struct Doing {
    enum class Kind : unsigned char {
        Waiting,
        Hovering,
        KnockedOut,
        Healing,
        FlyingToDefend,
        Defending,
        PostingGuards,
        Dodging,
        QuestOnTheSpot,
        FetchingRelic,
        DeliveringRelic,
        FetchingDream,
        DeliveringDream,
        Feeding,
        CollectingRune,
        PuttingBack,
        FlyingTo,
        Inviting,
        Searching,
    };

    Kind kind = Kind::Waiting;
    int species = 0; ///< Of the creature concerned,
    int legend = 0;  ///< and of the legend.
    int wave = 0;

    bool operator==(const Doing&) const = default;
};

/// The broad ways in which her time can go.
enum class Pursuit : unsigned char {
    Waiting,
    Travelling,
    Inviting,
    Defending,
    Healing,
    Feeding,
    Quests,
    Relics,
    KnockedOut,
};
constexpr int pursuitCount = 9;

/// A trip that is tried, given up and tried again later.
struct Errand {
    bool underWay = false;
    Tick endsAt = 0; ///< When she gives it up.
    Tick nextTryAt = 0;
    int attempts = 0;
    int lair = noLair;
    Handle creature = nobody;
    Point place;
    bool reached = false; ///< She has what she went for, or is where she was going.
    int doneBefore = 0;   ///< The tally of such errands as it began.
};

/// The soundsystem that she is holding.
struct Post {
    int area = noArea;
    int wave = 0;
    Tick endsAt = farOff;       ///< Known once the wave has come.
    std::optional<int> toPlace; ///< The guards still to post. Known once she is there.
};

struct Recruitment {
    struct Shunned {
        int area = noArea;
        Tick until = 0;
    };

    int area = noArea;
    bool arrived = false;
    Tick chooseAt = 0;
    Tick lastAt = longAgo; ///< When she last attended to it.
    std::vector<Shunned> shunned;
    int visited = 0;  ///< By the opening bot,
    Tick leaveAt = 0; ///< which moves on at this time.
};

/// Her attempt to win one creature.
struct Courtship {
    Handle creature = nobody;
    Tick spent = 0;
    Tick blockedFor = 0; ///< Firing without landing a letter on it.
    int retreats = 0;    ///< How often she has had to leave it and heal.
};

/// Judges her play from outside, by what she does rather than by what she means to do.
struct Conduct {
    int stuck = 0;   ///< Spells of being busy in one place and getting nothing done.
    int dithers = 0; ///< Spells of hopping up and down, or of changing her mind.
    std::array<Tick, pursuitCount> timeOn{};

    Point anchor;
    int achieved = 0;
    Tick busyFor = 0;
    Tick windowEndsAt = 0;
    int takeOffs = 0;
    int switches = 0;
    Mode mode = Mode::Landed;
    Pursuit pursuit = Pursuit::Waiting;
};

/// All that a bot remembers from one step to the next. Its times are on her clock.
struct BotMemory {
    Doing doing;
    bool healing = false;
    Tick threatSince = farOff;
    Tick dodgingUntil = 0; ///< Keeps the caption steady enough to read.
    Tick pressAt = 0;
    Handle rune = nobody;
    std::optional<Point> inland; ///< Where she is heading to get round a bay,
    Tick inlandUntil = 0;        ///< and when she gives that up.
    Post post;
    Errand relic;
    Errand quest;
    Errand meal;
    Recruitment recruitment;
    Courtship courtship;
    Conduct conduct;
};

/// The controls of `bot.kind` for this step. It uses no clock but the game's, and no randomness.
Controls decide(const Run& run, BotMemory& memory);

/// "flying to the stags"
std::string captionOf(const Doing& doing);
/// The name of each Pursuit, and the one that a doing counts toward.
std::vector<std::string> pursuitNames();
int pursuitOf(const Doing& doing);

} // namespace soundcheck::full
