#pragma once

#include "model/knobs/knob.h"

#include <optional>

// A knob that may change mid-run can take other values in some waves. Its curve is a knob of its
// own, whose id ends in "@waves" and whose value is text: "4..6:1.5 9:2 12..:1". In the waves that
// it leaves out, the plain value holds.
namespace soundcheck {

constexpr std::string_view curveSuffix = "@waves";

/// Waves that have one value. Wave 0 is the time before the first.
struct CurveSpan {
    int from = 0;
    int to = 0; ///< limits::curveWaves if it has no end.
    KnobValue value;
};

/// In order of wave, and never overlapping.
using Curve = std::vector<CurveSpan>;

bool canFollowCurve(const Knob& knob);
Knob curveKnobFor(const Knob& knob);
std::string curveIdOf(const std::string& knobId);
std::string plainIdOf(const Knob& curveKnob);

/// Throws an InputError that names the knob and the span at fault.
Curve parseCurve(const Knob& curveKnob, std::string_view text);
std::string curveText(const Curve& curve);
/// "1.5 in waves 4 to 6, 2 from wave 9", or "none".
std::string curveInWords(const Knob& curveKnob, const Curve& curve);

/// Null where the plain value holds.
const KnobValue* valueInWave(const Curve& curve, int wave);
/// The curve with another value in one wave, or with the plain value there.
Curve withValueInWave(const Curve& curve, int wave, const std::optional<KnobValue>& value);

} // namespace soundcheck
