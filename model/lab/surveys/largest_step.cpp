#include "model/lab/surveys/largest_step.h"

#include "model/base/text.h"
#include "model/lab/wording.h"

#include <cmath>

namespace soundcheck {

std::optional<VersionStep> largestStep(const Versions& versions, int metric)
{
    std::optional<VersionStep> largest;
    for (int player = 0; player < std::ssize(versions.players); ++player) {
        const std::vector<BatchPtr>& batches = versions.batches[player];
        for (int version = 1; version < versions.versionCount; ++version) {
            const Difference change =
                pairedDifference(*batches[version - 1], *batches[version], versions.model, metric,
                                 versions.versionCount - 1);
            const bool isClear =
                change.verdict == Verdict::Higher || change.verdict == Verdict::Lower;
            if (isClear && (!largest || std::abs(change.mean) > std::abs(largest->change.mean))) {
                largest = {version, player, change};
            }
        }
    }
    return largest;
}

std::string stepText(const Versions& versions, const VersionStep& step, int metric)
{
    const std::string& unit = versions.model.metrics[metric].unit;
    const std::string& play = versions.players[step.player].play;
    return changeText(step.change, unit) + (play.empty() ? "" : " for " + play);
}

} // namespace soundcheck
