#pragma once

#include "model/api/description.h"

namespace soundcheck {

/// The values that an experiment may give one knob: those listed, or any number between two ends.
struct KnobRange {
    std::string id;
    std::vector<KnobValue> values; ///< Empty for an interval.
    double from = 0;               ///< A slider's lowest and highest, listed or not.
    double to = 0;
    double step = 0; ///< If the values were made by steps.

    bool isInterval() const { return values.empty(); }
    bool operator==(const KnobRange&) const = default;
};

// Each of these five throws an InputError that names the knob and the way out.

/// Both ends and every step between, worked out in decimal: 0.1 to 0.4 by 0.1 is four values.
KnobRange steppedRange(const Knob& knob, double from, double to, double step);
KnobRange intervalRange(const Knob& knob, double from, double to);
KnobRange listedRange(const Knob& knob, const std::vector<KnobValue>& values);
/// A slider from end to end, as an interval, or every option of a toggle or a dropdown.
KnobRange wholeRange(const Knob& knob);
/// Reads "ID=FROM:TO:STEP", "ID=FROM:TO", "ID=A,B,C", or "ID" alone for its whole range.
KnobRange parseKnobRange(const Registry& registry, std::string_view text);

/// Each of several. A knob that is named twice is refused.
std::vector<KnobRange> parseKnobRanges(const Registry& registry,
                                       const std::vector<std::string>& texts);
/// As it would be typed after `--vary`.
std::string rangeText(const KnobRange& range);

/// A step of 1, 2 or 5 times a power of ten that cuts a span into at most `parts`. It is whole for
/// a count.
double roundStep(const Knob& knob, double span, int parts);
/// The number without the dust of binary arithmetic: 0.3 for 0.1 + 0.2.
double tidied(double value);

/// Sentences about varied knobs that the model does not read, or that one of the players sets.
std::vector<std::string> warningsAboutRanges(const ModelDescription& model,
                                             const std::vector<KnobRange>& ranges,
                                             const std::vector<Player>& players);

} // namespace soundcheck
