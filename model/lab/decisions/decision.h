#pragma once

#include "model/api/description.h"

#include <map>

namespace soundcheck {

enum class Standing { Open, Shortlisted, Rejected, Chosen };

/// "open", "shortlisted", "rejected" or "chosen".
std::string_view nameOf(Standing standing);

/// What the designer has made of a candidate.
struct Decision {
    Standing standing = Standing::Open;
    std::string reason;
    std::string date; ///< As 2026-10-07.
    KnobValues knobs; ///< The candidate's at the time.

    bool operator==(const Decision&) const = default;
};

/// By the preset's id. One that is not listed is open.
using Decisions = std::map<int, Decision>;

struct Preset;

Decision decisionOn(const Decisions& decisions, const Preset& preset);
/// "rejected on 2026-10-07", and then ", and edited since" if that is so.
std::string standingText(const Decision& decision, const Preset& preset);

/// A figure that the designer wants on the scorecard.
struct ScoredMeasure {
    std::string metric;
    std::string player;               ///< Empty for each preset's own.
    bool isGap = false;               ///< The player's figure less that of the gap's weaker player.
    Better better = Better::Unstated; ///< If it is not the metric's own.

    bool operator==(const ScoredMeasure&) const = default;
};

} // namespace soundcheck
