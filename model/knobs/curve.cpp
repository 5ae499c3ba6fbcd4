#include "model/knobs/curve.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

Knob pointKnobOf(Knob curveKnob)
{
    curveKnob.control = curveKnob.pointControl;
    curveKnob.defaultValue = curveKnob.min;
    return curveKnob;
}

int waveIn(std::string_view text, int ifEmpty)
{
    const double wave = text.empty() ? ifEmpty : parseNumber(text).value_or(-1);
    return wave >= 0 && wave <= limits::curveWaves && wave == std::floor(wave)
               ? static_cast<int>(wave)
               : -1;
}

CurveSpan spanOf(const Knob& pointKnob, std::string_view text)
{
    const std::size_t colon = text.find(':');
    const std::string_view waves = text.substr(0, colon);
    const std::size_t dots = waves.find("..");
    const bool isRange = dots != std::string_view::npos;
    const int from = waveIn(waves.substr(0, dots), isRange ? 0 : -1);
    const int to = isRange ? waveIn(waves.substr(dots + 2), limits::curveWaves) : from;
    if (colon == std::string_view::npos || from < 0 || to < from) {
        throw InputError(fmt::format("{}: {} is no part of a curve. Write WAVE:VALUE or "
                                     "FROM..TO:VALUE, with waves from 0 to {}, and spaces between "
                                     "the parts, as in \"4..6:1.5 9..:2\".",
                                     pointKnob.id, inQuotes(text), limits::curveWaves));
    }
    return {from, to, checkedValue(pointKnob, std::string(text.substr(colon + 1)))};
}

/// Puts the spans in order, and joins neighbours that have one value.
Curve tidiedCurve(Curve spans)
{
    std::ranges::sort(spans, {}, &CurveSpan::from);
    Curve curve;
    for (CurveSpan& span : spans) {
        if (!curve.empty() && curve.back().to + 1 == span.from &&
            curve.back().value == span.value) {
            curve.back().to = span.to;
        } else {
            curve.push_back(std::move(span));
        }
    }
    return curve;
}

} // namespace

bool canFollowCurve(const Knob& knob)
{
    return knob.midRun && knob.role != Role::Display;
}

Knob curveKnobFor(const Knob& knob)
{
    return {.id = curveIdOf(knob.id),
            .label = knob.label + " by wave",
            .category = knob.category,
            .control = Control::Curve,
            .defaultValue = std::string(),
            .min = knob.min,
            .max = knob.max,
            .lowLimit = knob.lowLimit,
            .highLimit = knob.highLimit,
            .whole = knob.whole,
            .options = knob.options,
            .unit = knob.unit,
            .help = "Other values for some waves, such as 4..6:1.5. Drag them in the Pacing tab.",
            .applyGroup = knob.applyGroup,
            .role = knob.role,
            .models = knob.models,
            .pointControl = knob.control};
}

std::string curveIdOf(const std::string& knobId)
{
    return knobId + std::string(curveSuffix);
}

std::string plainIdOf(const Knob& curveKnob)
{
    return curveKnob.id.substr(0, curveKnob.id.size() - curveSuffix.size());
}

Curve parseCurve(const Knob& curveKnob, std::string_view text)
{
    const Knob pointKnob = pointKnobOf(curveKnob);
    Curve spans;
    for (std::string& part : split(text, ' ')) {
        if (part.ends_with(',') || part.ends_with(';')) {
            part.pop_back();
        }
        if (!part.empty()) {
            spans.push_back(spanOf(pointKnob, part));
        }
    }
    Curve curve = tidiedCurve(std::move(spans));
    const auto overlap = std::ranges::adjacent_find(
        curve, [](const CurveSpan& one, const CurveSpan& next) { return next.from <= one.to; });
    if (overlap != curve.end()) {
        throw InputError(fmt::format("{}: wave {} is given two values. Keep one.", curveKnob.id,
                                     std::next(overlap)->from));
    }
    return curve;
}

std::string curveText(const Curve& curve)
{
    std::vector<std::string> parts;
    for (const CurveSpan& span : curve) {
        const std::string end = span.to == span.from            ? ""
                                : span.to == limits::curveWaves ? ".."
                                                                : fmt::format("..{}", span.to);
        parts.push_back(fmt::format("{}{}:{}", span.from, end, valueText(span.value)));
    }
    return join(parts, " ");
}

std::string curveInWords(const Knob& curveKnob, const Curve& curve)
{
    const Knob pointKnob = pointKnobOf(curveKnob);
    std::vector<std::string> parts;
    for (const CurveSpan& span : curve) {
        const std::string waves = span.to == span.from ? fmt::format("in wave {}", span.from)
                                  : span.to == limits::curveWaves
                                      ? fmt::format("from wave {}", span.from)
                                      : fmt::format("in waves {} to {}", span.from, span.to);
        parts.push_back(valueWithUnit(pointKnob, span.value) + " " + waves);
    }
    return parts.empty() ? "none" : join(parts, ", ");
}

const KnobValue* valueInWave(const Curve& curve, int wave)
{
    const auto span =
        std::ranges::lower_bound(curve, std::min(wave, limits::curveWaves), {}, &CurveSpan::to);
    return span != curve.end() && span->from <= wave ? &span->value : nullptr;
}

Curve withValueInWave(const Curve& curve, int wave, const std::optional<KnobValue>& value)
{
    Curve spans;
    for (const CurveSpan& span : curve) {
        if (span.from < wave) {
            spans.push_back({span.from, std::min(span.to, wave - 1), span.value});
        }
        if (span.to > wave) {
            spans.push_back({std::max(span.from, wave + 1), span.to, span.value});
        }
    }
    if (value) {
        spans.push_back({wave, wave, *value});
    }
    return tidiedCurve(std::move(spans));
}

} // namespace soundcheck
