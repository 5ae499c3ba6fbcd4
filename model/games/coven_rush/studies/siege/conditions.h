#pragma once

#include "model/studies/study.h"

namespace soundcheck {

/// Seconds between waves in the published studies.
constexpr double publishedInterval = 60;

/// One preset at one time between waves: what a table of a siege study is made for.
struct Condition {
    Preset preset;
    double interval = 0;
    KnobValues knobs; ///< The preset under the study's settings, at this interval.

    /// "current at 60 s waves"
    std::string label() const;
    /// The growth that gains as much F in a wave here as `publishedGrowth` does in a 60 s wave.
    double growthLike(double publishedGrowth) const;
};

/// Each preset at the interval that the settings fix. If they fix none, each at 60 s and then each
/// at its own.
std::vector<Condition> conditionsOf(const StudyContext& context);

/// "60 s waves"
std::string intervalLabel(double interval);

} // namespace soundcheck
