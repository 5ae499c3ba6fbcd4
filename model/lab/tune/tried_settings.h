#pragma once

#include "model/lab/tune/dial.h"
#include "model/lab/tune/tuning.h"

namespace soundcheck {

/// What a search is after.
struct Aim {
    std::vector<double> weights; ///< By goal. One of 0 is ignored.
    /// Each interval is stretched this much about its figure, and must still lie inside its bounds.
    /// 0 asks only for the figure itself, and more than 1 for room to spare.
    double stretch = 1;
};

/// Runs the settings of one search on paired seeds, each only once, and keeps them in its Tuning.
class TriedSettings {
public:
    /// Judges the start. `onTrial` is called after each new trial.
    TriedSettings(Lab lab, std::vector<PlannedGoal> plans, std::vector<Dial> dials, Tuning& tuning,
                  std::function<void()> onTrial);

    const std::vector<Dial>& dials() const { return m_dials; }
    const std::vector<Trial>& trials() const { return m_tuning.trials; }
    double sizeOf(const KnobValues& changes) const;

    /// 0 if the trial meets the aim.
    double shortfallOf(const Trial& trial, const Aim& aim) const;
    /// The same for a setting, which is tried unless it has been on the present seeds.
    double shortfallAt(const KnobValues& changes, const Aim& aim);

    /// How many times their first number of seeds the trials are run on.
    int seedFactor() const { return m_seedFactor; }
    void setSeedFactor(int factor);
    /// On a multiple of the present number of seeds, all of them never used before.
    std::vector<GoalVerdict> judgeAfresh(const KnobValues& changes, int multiple);

private:
    std::vector<GoalVerdict> judge(const KnobValues& changes,
                                   const std::vector<PlannedGoal>& plans);
    std::vector<Reading> readingsAt(const KnobValues& changes, const Aim& aim);

    Lab m_lab;
    std::vector<PlannedGoal> m_plans;
    std::vector<Dial> m_dials;
    Tuning& m_tuning;
    std::function<void()> m_onTrial;
    std::vector<double> m_scales; ///< By goal: how far outside its bounds counts as one.
    std::map<KnobValues, std::size_t> m_known; ///< Trials on the present seeds.
    int m_seedFactor = 1;
    int m_firstFreshSeed;
};

/// A search multiplies its seeds by no more than this.
constexpr int largestSeedFactor = 16;

} // namespace soundcheck
