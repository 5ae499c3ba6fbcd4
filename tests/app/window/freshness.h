#pragma once

#include "tests/app/window/window_rig.h"

namespace soundcheck {

/// Holds whatever a window shows as fresh against what its document calls for.
class FreshnessAudit {
public:
    /// What is wrong at this moment, or nothing.
    QString faultIn(const WindowRig& rig);

    int freshVerdicts = 0; ///< How often there was something to check.
    int freshMaps = 0;
    int runsReplayed = 0;

private:
    QString faultInVerdict(const WindowRig& rig, const Comparison& plan);
    QString faultInMaps(const WindowRig& rig, const Comparison& plan);
    QString faultInRuns(const Comparison& shown);

    std::weak_ptr<const Comparison> m_lastSeen;
    int m_comparisonsSeen = 0;
};

} // namespace soundcheck
