#pragma once

#include "model/lab/surveys/versions.h"

namespace soundcheck {

/// One rule version's change from the version before it.
struct VersionStep {
    int version = 0;
    int player = 0;
    Difference change;
};

/// Over every player, among the steps that are more than noise once their number is allowed for.
std::optional<VersionStep> largestStep(const Versions& versions, int metric);

/// "+31.1 minutes for good play", for a step in this metric.
std::string stepText(const Versions& versions, const VersionStep& step, int metric);

} // namespace soundcheck
