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

/// Runs every condition with an idle player, and answers in the same order.
std::vector<BatchPtr> runIdle(const StudyContext& context, const std::vector<Condition>& conditions,
                              bool withDetail);

/// The places of the conditions, by interval: those that can share a chart.
std::map<double, std::vector<int>> byInterval(const std::vector<Condition>& conditions);

/// "60 s waves"
std::string intervalLabel(double interval);

} // namespace soundcheck
