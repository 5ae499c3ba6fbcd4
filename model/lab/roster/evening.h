#pragma once

#include "model/lab/roster/win_rates.h"
#include "model/lab/running/failures.h"

// Bringing every entry of a roster into a band of win rates, by one knob each.
namespace soundcheck {

struct EveningRequest {
    Roster roster;
    Preset preset;
    std::string vary; ///< As entryDials() reads it.
    Band band;
    /// For each pairing in the search's largest step. A confirmation plays twice as many. More
    /// seeds let an entry stop closer to the band's end, and so give smaller changes.
    std::optional<int> seeds;
    KnobValues overrides; ///< They hold in every fight, and are no part of the answer.
};

enum class EveningOutcome {
    AlreadyMet,
    Found,
    Unconfirmed, ///< No entry is clearly outside the band, but not every one is clearly inside.
    Unreachable,
};

std::string_view nameOf(EveningOutcome outcome);

/// Why the knob cannot bring an entry in.
enum class EveningObstacle { None, NoEffect, EndOfRange, NoValueFits };

struct EvenedEntry {
    const Knob* knob = nullptr;
    double from = 0;
    double to = 0;
    Summary before;
    Summary after; ///< On seeds that the search never saw.
    bool isInside = false;
    EveningObstacle obstacle = EveningObstacle::None;
    /// With an obstacle: the value that the search ended on, and the win rate there.
    double tried = missing;
    double reached = missing;
};

/// A win that was clearer than the two entries' ratings explain.
struct RosterCounter {
    int winner = 0;
    int loser = 0;
    bool stays = false;      ///< It is still a clear win,
    bool isReversed = false; ///< or is now a clear loss.
};

struct Evening {
    EveningOutcome outcome = EveningOutcome::Unconfirmed;
    Preset preset; ///< The answer, or else the nearest.
    KnobValues changes;
    std::vector<EvenedEntry> entries; ///< In the roster's order.
    std::vector<RosterCounter> counters;
    FightTable before;
    FightTable after;
    std::int64_t fights = 0;
    Failures failures;
    std::vector<std::string> warnings;

    bool succeeded() const
    {
        return outcome == EveningOutcome::AlreadyMet || outcome == EveningOutcome::Found;
    }
};

/// What the notes of an answer begin with.
constexpr std::string_view evenedMark = "Evened out from ";

/// About how many fights it takes. Throws an InputError if the request is bad.
std::int64_t usualFightsOf(const EveningRequest& request);
/// The result depends on nothing but the request. Throws InputError and Cancelled.
Evening evenOut(const Lab& lab, const EveningRequest& request);

/// "45 to 55%"
std::string bandText(const Band& band);

} // namespace soundcheck
