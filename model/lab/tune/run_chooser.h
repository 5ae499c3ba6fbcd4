#pragma once

#include "model/lab/tune/search.h"

namespace soundcheck {

/// Chooses which runs a search plays, a round at a time: few seeds on many settings while little is
/// known, and then more on those that could still be the answer.
class RunChooser {
public:
    /// `onRound` is called after each round.
    RunChooser(TriedSettings& tried, int tries, double firstMultiple,
               std::function<void()> onRound);

    /// Each knob alone at its ends, and then settings spread evenly over all the ranges.
    void spreadOut();
    /// Plays until up to `most` settings are known to meet the aim, and no smaller change is likely
    /// to. It looks for others for about this share of the tries.
    Settings pursue(const Aim& aim, std::size_t most, double share);
    /// For an aim that nothing meets.
    KnobValues nearestTo(const Aim& aim);

private:
    KnobValues nextSpreadSetting();
    Settings likeliest(const Aim& aim, std::size_t most) const;
    bool isSettled(const KnobValues& changes, const Aim& aim) const;
    bool wish(Wishes& wishes, const KnobValues& changes, const Aim& aim) const;
    void wishForSmaller(Wishes& wishes, const Aim& aim, const Settings& found) const;
    void wishForUnseen(Wishes& wishes);
    void wishForStepsBack(Wishes& wishes, const Settings& found) const;

    TriedSettings& m_tried;
    int m_tries;
    double m_firstMultiple; ///< Of the goals' seeds: what a setting gets at least.
    std::function<void()> m_onRound;
    int m_spread = 0;
};

} // namespace soundcheck
