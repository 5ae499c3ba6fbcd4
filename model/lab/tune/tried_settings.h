#pragma once

#include "model/lab/tune/surface.h"
#include "model/lab/tune/tuning.h"

namespace soundcheck {

/// What a search is after.
struct Aim {
    std::vector<double> weights; ///< By goal. One of 0 is ignored.
    /// Each interval is stretched this much about its figure, and must still lie inside its bounds.
    /// 0 asks only for the figure itself, and more than 1 for room to spare.
    double stretch = 1;
    /// Each figure is taken to be better than believed, by up to so many standard deviations. Below
    /// 0, it is taken to be worse.
    double hope = 0;
};

/// Settings to play, each with the multiple of the goals' seeds that it is to have in all.
using Wishes = std::map<KnobValues, double>;

/// Plays the settings of one search, keeps them in its Tuning, and fits a surface to each goal.
class TriedSettings {
public:
    /// Judges the start.
    TriedSettings(Lab lab, std::vector<PlannedGoal> plans, std::vector<Dial> dials, Tuning& tuning);

    const std::vector<Dial>& dials() const { return m_dials; }
    const std::vector<Trial>& trials() const { return m_tuning.trials; }
    double sizeOf(const KnobValues& changes) const;

    /// In one round. They all begin on the same seeds.
    void play(const Wishes& wishes);
    /// On seeds that nothing has used. A goal that they leave unclear gets twice as many more.
    std::vector<GoalVerdict> judgeAfresh(const KnobValues& changes);

    /// The multiple of the seeds that a setting has had, and that all of them have.
    double playedAt(const KnobValues& changes) const;
    double played() const { return m_played; }
    /// The runs that it takes to judge one setting.
    std::int64_t runsToJudge() const;

    /// How far any setting seems from the aim, by the surfaces. 0 if it meets it.
    double shortfallAt(const KnobValues& changes, const Aim& aim) const;
    /// What the surfaces know of a setting, as the multiple of the seeds that would tell as much.
    double knowledgeOf(const KnobValues& changes, const Aim& aim) const;

    /// Intervals are judged as on so many times the goals' own seeds.
    int seedFactor() const { return m_seedFactor; }
    void setSeedFactor(int factor);

private:
    /// The readings of one setting on one set of seeds.
    struct Record {
        Place place;
        std::vector<Reading> readings;
    };
    struct Outlook {
        std::vector<Belief> beliefs; ///< By goal.
        const Record* nearest = nullptr;
    };

    Place placeOf(const KnobValues& changes) const;
    std::vector<PlannedGoal> plansOn(double multiple) const;
    void playTogether(const Wishes& wishes);
    std::vector<GoalVerdict> judge(const KnobValues& changes,
                                   const std::vector<PlannedGoal>& plans);
    void record(const KnobValues& changes, double multiple, std::vector<Reading> readings);
    void refit();
    const Outlook& outlookAt(const KnobValues& changes) const;
    double overhangOf(std::size_t goal, const Outlook& outlook, const Aim& aim) const;

    Lab m_lab;
    std::vector<PlannedGoal> m_plans;
    std::vector<Dial> m_dials;
    Tuning& m_tuning;
    std::vector<double> m_scales;         ///< By goal: how far outside its bounds counts as one.
    std::vector<double> m_criticalValues; ///< By goal, on the present seeds.
    std::map<KnobValues, std::pair<std::size_t, double>>
        m_known;                              ///< Each one's trial and multiple.
    std::map<std::size_t, int> m_seedsPlayed; ///< By the hash of a batch's key.
    std::vector<Record> m_confirmations;
    std::vector<Record> m_records; ///< Those, and the trials.
    std::vector<Surface> m_surfaces;
    mutable std::map<KnobValues, Outlook> m_outlooks;
    double m_played = 0;
    int m_seedFactor = 1;
    int m_firstFreshSeed = 0;
};

/// A search multiplies its seeds by no more than this.
constexpr int largestSeedFactor = 16;
/// Whether runs cost so little that there is no call to spare them.
bool areCheap(const std::vector<PlannedGoal>& plans);

} // namespace soundcheck
