#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// A piece of a sentence. It is always plain text.
struct Phrase {
    std::string text;
    std::optional<int> colour; ///< Set where it names a preset.
};

/// One interval of the small plot beside a verdict.
struct FindingRow {
    std::string label; ///< "Idle", "Gap"
    Difference difference;
    std::string text; ///< "+5.7 min"
};

/// A comparison's verdict on one preset, in a designer's words.
struct Finding {
    std::vector<Phrase> headline;
    std::string detail;             ///< The skill gap or the interval, the seeds and the model.
    std::vector<std::string> notes; ///< What could be hiding, the cap, why it is identical.
    std::vector<FindingRow> rows;
    int colour = 0;
    std::optional<int> seedsToSettle;
    std::string costToSettle; ///< "about 2 hours", if those seeds would take long.
    bool isForecast = false;  ///< A more faithful model could judge it.

    std::string headlineText() const;
};

/// For a candidate, how it differs from the baseline. For the baseline, its own figure.
Finding findingFor(const Comparison& comparison, int preset);

/// "widens" or "narrows", for a candidate's clear change in a gap.
std::string gapVerb(const Comparison& comparison, const SkillGap& gap);

/// "higher", "lower within the cap", "unclear" or "identical", for a table.
std::string verdictText(const Difference& difference);

} // namespace soundcheck
