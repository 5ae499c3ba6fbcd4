#pragma once

#include "model/lab/roster/roster.h"

// Playing a roster's pairs, and what came of each fight.
namespace soundcheck {

/// The fights of one entry on the first side against another on the second.
struct Pairing {
    SeedPlan seeds{0};
    std::vector<double> scores; ///< The first side's. `missing` for a fight that failed.
    int draws = 0;
    int stalemates = 0; ///< Stopped by the cap with no winner.
    int failed = 0;
};

struct FightCounts {
    std::int64_t fights = 0;
    std::int64_t draws = 0;
    std::int64_t stalemates = 0;
    std::int64_t failed = 0;

    void add(const Pairing& pairing);
};

/// Every pairing of a roster under one set of knobs.
class FightTable {
public:
    explicit FightTable(int size = 0)
        : m_size(size),
          m_pairings(static_cast<std::size_t>(size) * size)
    {
    }

    int size() const { return m_size; }
    const Pairing& at(int first, int second) const { return m_pairings[first * m_size + second]; }
    Pairing& at(int first, int second) { return m_pairings[first * m_size + second]; }

    FightCounts counts() const;
    /// Of two entries, from both sides.
    FightCounts counts(int one, int other) const;

private:
    int m_size;
    std::vector<Pairing> m_pairings;
};

/// One table to play.
struct TablePlan {
    KnobValues knobs;
    /// Each pairing has so many seeds to itself, so that no two share their luck. Plans whose
    /// ranges do not overlap share no seed, and equal plans pair their fights.
    SeedPlan seeds;
    /// How many of its seeds a pair plays from each side, which may be none. Unset, it plays all.
    std::function<int(int one, int other)> seedsOfPair;
};

/// Plays the tables together. Throws InputError and Cancelled.
std::vector<FightTable> playTables(const Lab& lab, const Roster& roster,
                                   const std::vector<TablePlan>& plans);

/// The fights of one pairing, on seeds of the caller's choice.
BatchRequest pairingRequest(const Roster& roster, const KnobValues& knobs, int first, int second,
                            const SeedPlan& seeds);

} // namespace soundcheck
