#pragma once

#include "model/lab/roster/entry_dial.h"
#include "model/lab/roster/win_rates.h"

#include <algorithm>

namespace soundcheck {

/// The chance, on both sides together, that one of the up to four confirmations misleads.
constexpr double confirmingRisk = 0.025;

/// Moves each entry's dial by its own win rate, all at once, until the rates are in the band.
/// An entry is brought only just inside, and one that is inside is moved back toward its start.
class EvenSearch {
public:
    /// The roster must outlive it. `seeds` are those of its largest step, for each pairing.
    EvenSearch(Lab lab, const Roster& roster, KnobValues start, const std::vector<EntryDial>& dials,
               Band band, int seeds);

    /// The present setting on seeds that it has never played, with every entry. A pair whose recent
    /// fights have all ended alike plays fewer of them.
    FightTable playAll(int seeds);
    /// Finds which way each dial makes its entry stronger, and about how fast.
    void probe();
    /// One step from a table of the present setting. `weight` is more for a table with more seeds.
    /// Returns whether any entry that can move was far off its aim.
    bool step(const FightTable& table, double weight = 1);
    /// In rough steps and then in fine ones.
    void converge();
    /// Moves only the entries that the table leaves outside the band, or close to its ends.
    void mend(const FightTable& table);
    /// Puts every dial back, and leaves these entries out of the steps to come.
    void restartWithout(const std::vector<int>& entries);

    const EntryDial& dial(int entry) const { return m_courses[entry].dial; }
    double valueOf(int entry) const;
    KnobValues changes() const;
    bool hasEffect(int entry) const { return m_courses[entry].direction != 0; }
    /// Whether its dial can go no further the way that this rate calls for.
    bool isStuck(int entry, double rate) const;
    std::int64_t fights() const { return m_fights; }
    /// About how many fights a search takes, with one confirmation.
    static std::int64_t usualFights(const Roster& roster, int seeds);

private:
    /// One entry's way through the search.
    struct Course {
        EntryDial dial;
        double position = 0;
        int direction = 0;    ///< 1 if a higher value is stronger, -1 if weaker, or 0 if neither.
        double gain = 0;      ///< Position for each unit of log odds.
        double longest = 0;   ///< Of one step.
        double boldness = 1;  ///< Scales both, by how the last steps went.
        double lastError = 0; ///< In log odds.
        bool isLeftOut = false;

        /// How much stronger to make the entry, for an error in log odds.
        double moveFor(double error, double weight) const
        {
            return std::min(weight * boldness, std::max(1.0, boldness)) *
                   std::clamp(gain * error, -longest, longest);
        }
    };

    std::vector<FightTable> play(std::vector<TablePlan> plans, int seeds);
    FightTable playPresent(int seeds, bool withLeftOut);
    int seedsOfPair(int one, int other, int seeds) const;
    bool probeAt(int entry, double low, double high, int seeds);
    std::vector<Band> aimsFor(const FightTable& table, double mostOfRoom) const;
    static void adapt(Course& course, double error, bool isClear);

    Lab m_lab;
    const Roster& m_roster;
    KnobValues m_start;
    Band m_band;
    int m_seeds;
    std::vector<Course> m_courses;
    std::vector<FightTable> m_recent;
    int m_firstFreshSeed = 0;
    std::int64_t m_fights = 0;
};

} // namespace soundcheck
